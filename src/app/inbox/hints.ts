// Two suggestions that stand in the inbox and block nothing.
import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { offline, promptInstall } from '../offline/index.js';
import { changePreferences, type Preferences, preferences } from '../preferences/preferences.js';
import { currentProfile } from '../preferences/profiles.js';
import { paths } from '../router.js';
import { persisted } from '../shell/persistence.js';
import { editProfile } from '../stock-app.js';
import { AppElement } from '../ui/element.js';
import { type IconName, icon } from '../ui/icons.js';
import { toastError } from '../ui/toast.js';

type HintName = keyof Preferences['dismissed'];

const QUIET_FOR = 30 * 86_400_000;

abstract class Hint extends AppElement {
  static override styles = css`
    :host { display: contents; }
    .banner { flex-wrap: nowrap; padding-block: var(--space-1); padding-inline: var(--space-3) var(--space-1); }
    .banner > .grow { gap: 0 var(--space-3); }
    p { flex: 1 1 8rem; padding-block: var(--space-1); }
    .row > :is(button, .button).quiet { padding-inline: var(--space-1); }
    @media (width < 30rem) {
      .banner { gap: 0; }
      .banner > .icon { display: none; }
      .banner > .grow { gap: 0 var(--space-1); }
    }
  `;

  private readonly preferences = preferences.follow(this);

  protected renderHint(name: HintName, symbol: IconName, words: string, action: unknown) {
    if (Date.now() - (this.preferences.value.dismissed[name] ?? 0) < QUIET_FOR) return nothing;
    const dismiss = () =>
      changePreferences(({ dismissed }) => ({ dismissed: { ...dismissed, [name]: Date.now() } })).catch(toastError);
    return html`<div class="banner accent no-print">
      ${icon(symbol)}
      <div class="grow row"><p class="small" id="words">${words}</p>${action}</div>
      <button class="quiet icon-only" aria-label=${t('Hide this hint')} aria-describedby="words" @click=${dismiss}>${icon('close')}</button>
    </div>`;
  }
}

@customElement('ab-name-hint')
export class NameHint extends Hint {
  protected override render() {
    const profile = currentProfile();
    if (!profile.unnamed) return nothing;
    const action = html`<button class="quiet small" @click=${() => editProfile(profile)}>${t('Set your name')}</button>`;
    return this.renderHint('name', 'person', t('You answer as a guest.'), action);
  }
}

/** Comes from the first visit on: Safari clears a site after a week, and gives an installed app storage of its own. */
@customElement('ab-install-hint')
export class InstallHint extends Hint {
  private readonly offline = offline.follow(this);
  private readonly persisted = persisted.follow(this);

  protected override render() {
    const { install, files, justSaved } = this.offline.value;
    const ready = files === 'saved' ? t('Ready to work offline.') : '';
    if (install === 'offered') {
      const action = html`<button class="quiet small" @click=${() => promptInstall().catch(toastError)}>${t('Install')}</button>`;
      const words = t('{ready} Install the app: it opens in one tap, and your work is safer.', { ready });
      return this.renderHint('install', 'device', words, action);
    }
    if (ready && install === 'manual' && this.persisted.value === false) {
      const action = html`<a class="button quiet small" href=${paths.settings({ section: 'storage' })}>${t('How to install')}</a>`;
      const words = t('{ready} Install the app, as a browser may clear a site that goes unused for a week.', { ready });
      return this.renderHint('install', 'device', words, action);
    }
    return justSaved ? this.renderHint('install', 'done', ready, nothing) : nothing;
  }
}
