import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyLabel } from '../../crypto/key-id.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import type { Query } from '../router.js';
import '../transfer/backup-section.js';
import { AppElement } from '../ui/element.js';
import '../ui/page-header.js';
import './language.js';
import './network.js';
import './notifications.js';
import './profiles.js';
import './storage.js';
import './team.js';
import './theme.js';
import './tools.js';

const sections = () =>
  [
    ['profile', t('Profile'), html`<ab-profile-settings></ab-profile-settings>`],
    ['team', t('Team'), html`<ab-team-settings></ab-team-settings>`],
    [
      'appearance',
      t('Appearance'),
      html`<ab-language-settings></ab-language-settings><ab-theme-settings></ab-theme-settings><ab-tools-settings></ab-tools-settings>`,
    ],
    ['notifications', t('Notifications'), html`<ab-notification-settings></ab-notification-settings>`],
    ['storage', t('Storage'), html`<ab-storage-settings></ab-storage-settings>`],
    ['backup', t('Backup'), html`<ab-backup-section></ab-backup-section>`],
    ['network', t('Network'), html`<ab-network-settings></ab-network-settings>`],
  ] as const;

/** What belongs to this device and the people who share it. */
@customElement('ab-settings-page')
export class SettingsPage extends AppElement {
  static override styles = css`
    footer { text-align: center; }
  `;

  /** `section` names the one to open at. */
  @property({ attribute: false }) query: Query = {};

  private readonly device = new Live(this, { topics: ['storage'], load: () => this.app.engine.describeStorage() });

  protected override firstUpdated(): void {
    const heading = this.shadowRoot?.getElementById(this.query.section ?? '');
    if (!heading) return;
    // The sections grow as they load, so this one is kept in view until the person does something.
    const growth = new ResizeObserver(() => heading.parentElement?.scrollIntoView());
    growth.observe(this);
    const watching = new AbortController();
    const stop = () => {
      growth.disconnect();
      watching.abort();
    };
    for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, stop, { signal: watching.signal });
    this.whileConnected(stop);
    requestAnimationFrame(() => heading.focus({ preventScroll: true }));
  }

  protected override render() {
    const version = document.querySelector<HTMLMetaElement>('meta[name="version"]')?.content;
    const key = this.device.value?.signingKey;
    return html`
      <ab-page-header heading=${t('Settings')}></ab-page-header>
      <div class="stack">
        ${sections().map(([id, heading, content]) => html`<section class="card stack"><h2 id=${id} tabindex="-1">${heading}</h2>${content}</section>`)}
        <footer class="small muted">Anabranch ${version}${key ? html`<br />${t('This device’s key: {keyLabel}', { keyLabel: keyLabel(key) })}` : nothing}</footer>
      </div>
    `;
  }
}
