import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { t, texts } from '../../messages/t.js';
import { changePreferences, preferences } from '../preferences/preferences.js';
import { AppElement } from '../ui/element.js';
import { toastError } from '../ui/toast.js';

const OBSTACLES: Partial<Record<NotificationPermission | 'absent', string>> = texts({
  absent: 'This browser shows no notifications here. On an iPhone or iPad, install the app first.',
  denied: 'The browser blocks notifications from this site. Allow them in its site settings first.',
});

@customElement('ab-notification-settings')
export class NotificationSettings extends AppElement {
  private readonly preferences = preferences.follow(this);

  private async choose(wanted: boolean): Promise<void> {
    const notifications = wanted && (await Notification.requestPermission()) === 'granted';
    await changePreferences(() => ({ notifications }));
  }

  protected override render() {
    const permission = 'Notification' in window ? Notification.permission : 'absent';
    const obstacle = OBSTACLES[permission];
    return html`
      <label class="choice">
        <input type="checkbox" aria-describedby="help" ?disabled=${obstacle !== undefined}
          .checked=${live(this.preferences.value.notifications && permission === 'granted')}
          @change=${(event: Event & { target: HTMLInputElement }) => this.choose(event.target.checked).catch(toastError)} />
        ${t('Notify me of new tasks and messages')}
      </label>
      <p class="help" id="help">
        ${t('They come while Anabranch is open in the background. With no server, nothing can wake it once it is closed.')}
        ${obstacle ? html`<strong>${obstacle}</strong>` : nothing}
      </p>
    `;
  }
}
