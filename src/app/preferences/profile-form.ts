import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { sameName } from '../../engine/audience.js';
import { rich, t } from '../../messages/t.js';
import { paths } from '../paths.js';
import type { Profile } from '../people.js';
import { AppElement } from '../ui/element.js';
import { messageOf } from '../ui/errors.js';
import { freeName } from './free-name.js';
import { preferences } from './preferences.js';
import { saveProfile } from './profiles.js';
import { groupsIn, tidy } from './typed-names.js';

/**
 * A profile's name and groups.
 *
 * @fires saved - The profile is stored.
 */
@customElement('ab-profile-form')
export class ProfileForm extends AppElement {
  @property({ attribute: false }) profile!: Profile;
  /** Also saves on leaving a field, for a page where nothing else needs a button. */
  @property({ type: Boolean }) autosave = false;
  @state() private problem = '';

  @query('#name') private name!: HTMLInputElement;
  @query('#groups') private groups!: HTMLInputElement;

  private async save(event: Event): Promise<void> {
    event.preventDefault();
    const { id, unnamed } = this.profile;
    const name = tidy(this.name.value);
    const groups = groupsIn(this.groups.value);
    try {
      this.problem = this.whyNot(name);
      if (!this.problem) {
        await freeName(name, id);
        await saveProfile({ id, name, groups, unnamed: Boolean(unnamed) && name === this.profile.name });
      }
    } catch (error) {
      this.problem = t('Not saved: {cause}', { cause: messageOf(error) });
    }
    if (!this.problem) this.emit('saved');
    else if (event.type === 'submit') this.name.focus();
  }

  private whyNot(name: string): string {
    if (!name) return t('Enter a name.');
    const taken = preferences.value.profiles.some(
      (other) => other.id !== this.profile.id && sameName(other.name, name),
    );
    return taken
      ? t('This device already has a profile called {name}. Switch to it, or choose another name.', { name })
      : '';
  }

  protected override render() {
    const { name, groups, member } = this.profile;
    if (member) {
      return html`<p><strong>${name}</strong></p><p class="small muted">${groups.join(', ') || t('No groups')}</p>
        <p class="help">${rich('An admin changes names and groups, on <a>the team’s page</a>.', { a: (text) => html`<a href=${paths.team()}>${text}</a>` })}</p>`;
    }
    return html`<form class="stack" novalidate @submit=${this.save} @change=${this.autosave ? this.save : nothing}>
      <div class="field">
        <label for="name">${t('Name')}</label>
        <input id="name" autocomplete="name" maxlength="100" required aria-describedby="name-help name-problem"
          aria-invalid=${this.problem ? 'true' : nothing} .value=${this.profile.name} />
        <p id="name-help" class="help">${t('Goes on every answer. Use the name that your team assigns tasks to.')}</p>
        <p id="name-problem" class="error" role="alert" ?hidden=${!this.problem}>${this.problem}</p>
      </div>
      <div class="field">
        <label for="groups">${t('Groups')}</label>
        <input id="groups" autocomplete="off" autocapitalize="none" maxlength="1000" aria-describedby="groups-help" .value=${this.profile.groups.join(', ')} />
        <p id="groups-help" class="help">${t('Separated by commas, such as: inspectors, board')}</p>
      </div>
      <div class="row"><button class="primary">${t('Save')}</button></div>
    </form>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-profile-form': ProfileForm;
  }
}
