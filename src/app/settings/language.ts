import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { t } from '../../messages/t.js';
import { LANGUAGES, pickLanguage } from '../languages/languages.js';
import { preload, spoken } from '../languages/speak.js';
import { changePreferences } from '../preferences/preferences.js';
import { AppElement } from '../ui/element.js';

@customElement('ab-language-settings')
export class LanguageSettings extends AppElement {
  private async choose(event: Event): Promise<void> {
    const tag = (event.target as HTMLSelectElement).value;
    try {
      await preload(tag);
      // Whoever picks the browser's own language goes back to following the browser.
      const isBrowsers = tag === pickLanguage(undefined, navigator.languages).tag;
      await changePreferences(() => ({ language: isBrowsers ? undefined : tag }));
    } catch (error) {
      this.app.toastError(error);
      this.requestUpdate();
    }
  }

  protected override render() {
    return html`<div class="field">
      <label for="language">${t('Language')}</label>
      <select id="language" @change=${this.choose}>
        ${LANGUAGES.map(({ tag, name }) => html`<option value=${tag} lang=${tag} .selected=${live(tag === spoken.value)}>${name}</option>`)}
      </select>
    </div>`;
  }
}
