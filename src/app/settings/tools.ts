import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { isCrew } from '../people.js';
import { changePreferences } from '../preferences/preferences.js';
import { AppElement } from '../ui/element.js';

/** Turns a device into a crew's phone, and back. */
@customElement('ab-tools-settings')
export class ToolsSettings extends AppElement {
  private choose({ target: { checked: showsTools } }: Event & { target: HTMLInputElement }): void {
    changePreferences(() => ({ showsTools })).catch(this.app.toastError);
  }

  protected override render() {
    return html`<label class="choice">
        <input type="checkbox" aria-describedby="help" .checked=${!isCrew(this.app.people.value)} @change=${this.choose} />${t('Show designing and operating')}
      </label>
      <p id="help" class="help">${t('Without them, this device shows only your tasks and what you can start, as a crew’s phone should.')}</p>`;
  }
}
