import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { EngineError } from '../bridge/engine-error.js';
import { Live } from '../bridge/live.js';
import { offline } from '../offline/index.js';
import { isInTeam } from '../people.js';
import { AppElement } from '../ui/element.js';
import { banner } from '../ui/marks.js';
import { bannerStrip } from './banner.styles.js';
import './clock-banner.js';

/** What concerns the whole app, above every screen. Nothing here reloads unasked. */
@customElement('ab-banners')
export class Banners extends AppElement {
  static override styles = bannerStrip;

  /** Why the engine last failed to answer, if it did. */
  @property({ attribute: false }) fault: Error | undefined;
  @state() private putOff = false;

  private readonly offline = offline.follow(this);

  private readonly team = new Live(this, {
    topics: ['team'],
    load: async () => {
      const status = await this.app.engine.getTeamStatus();
      if (status ?? isInTeam(this.app.people.value))
        await (await import('../team/status-line.js')).followRoster(status);
      return status && html`<ab-team-status .status=${status}></ab-team-status>`;
    },
  });

  private reload(): void {
    this.app.stock?.reload();
  }

  private renderFault(fault: Error) {
    const code = fault instanceof EngineError ? fault.code : undefined;
    const reload = html`<button class="small" @click=${this.reload}>${t('Reload')}</button>`;
    if (code === 'OUTDATED') {
      return banner(
        'danger',
        t('A newer version is open in another tab, so this one can no longer save. Reload it to go on.'),
        reload,
      );
    }
    if (code === 'UNAVAILABLE' && isSecureContext) {
      return banner(
        'danger',
        t('Anabranch cannot start its engine, so nothing can be shown or saved. Your stored work is untouched.'),
        reload,
      );
    }
    return banner('danger', fault.message, reload);
  }

  private renderNews() {
    const { updateReady, files } = this.offline.value;
    if (this.putOff) return nothing;
    const putOff = () => {
      this.putOff = true;
    };
    const offer = html`<button class="small primary" @click=${this.reload}>${t('Reload')}</button>
      <button class="small quiet" @click=${putOff}>${t('Not now')}</button>`;
    if (updateReady) return banner('accent', t('A new version of Anabranch is ready.'), offer);
    if (files === 'failed')
      return banner('warning', t('The app was not fully downloaded, so it will not open offline yet.'), offer);
    return nothing;
  }

  protected override render() {
    return html`${this.team.value}${this.fault ? this.renderFault(this.fault) : nothing}<div aria-live="polite">${this.fault ? nothing : this.renderNews()}<ab-clock-banner></ab-clock-banner></div>`;
  }
}
