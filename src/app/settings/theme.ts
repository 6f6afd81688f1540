import { css, html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { changePreferences, preferences, type Theme } from '../preferences/preferences.js';
import { AppElement } from '../ui/element.js';
import { toastError } from '../ui/toast.js';

const themes = (): readonly (readonly [Theme, string])[] => [
  ['system', t('System')],
  ['light', t('Light')],
  ['dark', t('Dark')],
];

@customElement('ab-theme-settings')
export class ThemeSettings extends AppElement {
  static override styles = css`
    .row { gap: 0 var(--space-5); }
    .choice { gap: var(--space-2); }
  `;

  private readonly preferences = preferences.follow(this);

  protected override render() {
    return html`<fieldset>
      <legend>${t('Theme')}</legend>
      <div class="row">
        ${themes().map(
          ([theme, name]) => html`<label class="choice">
            <input type="radio" name="theme" .checked=${theme === this.preferences.value.theme}
              @change=${() => changePreferences(() => ({ theme })).catch(toastError)} />${name}
          </label>`,
        )}
      </div>
    </fieldset>`;
  }
}
