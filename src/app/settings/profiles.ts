import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { t } from '../../messages/t.js';
import type { Profile } from '../people.js';
import { preferences } from '../preferences/preferences.js';
import { currentProfile, removeProfile, switchProfile } from '../preferences/profiles.js';
import { confirmAbout } from '../ui/confirm.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import type { MenuItem } from '../ui/menu.js';
import { toast, toastError } from '../ui/toast.js';
import '../preferences/profile-form.js';
import { editProfile } from '../stock-app.js';
import '../ui/menu.js';

async function remove({ id, name }: Profile): Promise<void> {
  const body = t('Answers given under this name keep it, and tasks assigned to it stay assigned.');
  const agreed = await confirmAbout([], async () => {
    const now = preferences.value.profiles.find((profile) => profile.id === id);
    return now
      ? { heading: t('Remove {name}?', { name: now.name }), body, action: t('Remove'), danger: true }
      : t('{name} is removed already.', { name });
  });
  if (agreed) await removeProfile(id);
}

@customElement('ab-profile-settings')
export class ProfileSettings extends AppElement {
  static override styles = css`
    .list { box-shadow: none; }
    .list > li { gap: var(--space-1); padding-inline-end: var(--space-1); }
  `;

  private readonly preferences = preferences.follow(this);

  private renderOther(profile: Profile) {
    const { id, name, groups } = profile;
    const items: MenuItem[] = [
      { label: t('Edit'), icon: 'edit', run: () => editProfile(profile) },
      { label: t('Remove'), icon: 'trash', danger: true, run: () => remove(profile).catch(toastError) },
    ];
    return html`<li>
      <div class="grow">
        <p><strong>${name}</strong></p>
        <p class="small muted">${groups.join(', ') || t('No groups')}</p>
      </div>
      <button class="small" aria-label=${t('Switch to {name}', { name })} @click=${() => switchProfile(id).catch(toastError)}>${t('Switch')}</button>
      ${profile.member ? nothing : html`<ab-menu label=${t('More for {name}', { name })} .items=${items}></ab-menu>`}
    </li>`;
  }

  protected override render() {
    const current = currentProfile();
    const others = this.preferences.value.profiles.filter(({ id }) => id !== current.id);
    const form = keyed(
      current.id,
      html`<ab-profile-form autosave .profile=${current} @saved=${() => toast(t('Your profile is saved.'))}></ab-profile-form>`,
    );
    if (current.member && others.length === 0) return form;
    return html`<div class="stack">
      ${form}
      <hr />
      <div>
        <h3>${t('Others who share this device')}</h3>
        <p class="help">${t('A profile says who is answering. It is no login: everyone here sees the same work.')}</p>
      </div>
      ${others.length > 0 ? html`<ul class="list">${others.map((profile) => this.renderOther(profile))}</ul>` : nothing}
      ${current.member ? nothing : html`<div class="row"><button @click=${() => editProfile()}>${icon('add')}${t('Add a profile')}</button></div>`}
    </div>`;
  }
}
