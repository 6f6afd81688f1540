import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { paths } from '../paths.js';
import { editProfile } from '../stock-app.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import type { MenuItem } from '../ui/menu.js';
import { toastError } from '../ui/toast.js';
import { preferences } from './preferences.js';
import { currentProfile, switchProfile } from './profiles.js';
import '../ui/menu.js';

/** Shows who is working, and hands the device to someone else without leaving the screen. */
@customElement('ab-profile-switcher')
export class ProfileSwitcher extends AppElement {
  static override styles = css`
    :host { display: inline-block; max-width: 100%; }
    ab-menu, ab-menu::part(button) { width: 100%; }
    .avatar { display: grid; flex: none; place-items: center; width: 1.875rem; height: 1.875rem; border-radius: 50%; background: var(--accent-soft); color: var(--accent); }
    .name { overflow: hidden; line-height: 1.5; text-align: var(--start); text-overflow: ellipsis; white-space: nowrap; }
    @media (width < 26rem) { .avatar { display: none; } }
  `;

  private readonly preferences = preferences.follow(this);

  protected override render() {
    const current = currentProfile();
    const items: MenuItem[] = this.preferences.value.profiles.map(({ id, name }) => ({
      label: name,
      icon: 'person',
      checked: id === current.id,
      run: () => switchProfile(id).catch(toastError),
    }));
    // In a team, the roster says who works here.
    if (current.member)
      items.push({ label: t('See the team'), icon: 'group', run: () => this.app.navigate(paths.team()) });
    else {
      const label = current.unnamed ? t('Set your name') : t('Change name or groups');
      items.push(
        { label, icon: 'edit', run: () => editProfile(current) },
        { label: t('Add a profile'), icon: 'add', run: () => editProfile() },
      );
    }
    return html`<ab-menu label=${t('Profile: {name}', { name: current.name })} .items=${items}>
      <span class="avatar">${icon('person')}</span><span class="name grow small">${current.name}</span>${icon('down')}
    </ab-menu>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-profile-switcher': ProfileSwitcher;
  }
}
