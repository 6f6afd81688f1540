import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import '../ui/dialog.js';
import type { Profile } from '../people.js';
import { AppElement } from '../ui/element.js';
import { preferences, randomId } from './preferences.js';
import { switchProfile } from './profiles.js';
import './profile-form.js';

@customElement('ab-profile-dialog')
class ProfileDialog extends AppElement {
  @property({ attribute: false }) profile: Profile | undefined;
  @state() private open = true;
  private readonly blank: Profile = { id: randomId(), name: '', groups: [] };

  private readonly preferences = preferences.follow(this);

  /** Another tab may change or remove the profile while this is open. */
  protected override willUpdate(): void {
    if (!this.profile) return;
    const stored = this.preferences.value.profiles.find(({ id }) => id === this.profile?.id);
    if (stored) this.profile = stored;
    else this.open = false;
  }

  private async saved(): Promise<void> {
    if (!this.profile) await switchProfile(this.blank.id);
    this.open = false;
  }

  protected override render() {
    return html`<dialog><ab-dialog heading=${this.profile ? t('Edit the profile of {name}', { name: this.profile.name }) : t('Add a profile')} .open=${this.open} @close=${() => this.remove()}>
      <ab-profile-form .profile=${this.profile ?? this.blank} @saved=${this.saved}></ab-profile-form>
    </ab-dialog></dialog>`;
  }
}

/** A new profile becomes the current one: whoever adds it is about to work. */
export function openProfileDialog(profile?: Profile): void {
  document.body.append(Object.assign(new ProfileDialog(), { profile }));
}
