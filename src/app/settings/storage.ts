import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { rich, t, texts } from '../../messages/t.js';
import type { StorageFacts } from '../../protocol/device.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { offline, promptInstall } from '../offline/index.js';
import { askToPersist, persisted } from '../shell/persistence.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime, formatRelative, formatSize } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { strong } from '../ui/inline.js';
import { banner } from '../ui/marks.js';
import { toast, toastError } from '../ui/toast.js';

const FILES = texts({
  saving: 'Still downloading',
  saved: 'Ready',
  failed: 'The download broke off. Reload while connected.',
  unsupported: 'Not in this browser or at this address',
});

async function protect(): Promise<void> {
  if (!(await askToPersist()))
    toast(t('The browser said no. It usually agrees once the app is installed.'), { tone: 'info' });
}

/** How safe the work on this device is, and how to make it safer. */
@customElement('ab-storage-settings')
export class StorageSettings extends AppElement {
  private readonly offline = offline.follow(this);
  private readonly persisted = persisted.follow(this);
  private readonly facts = new Live(this, { topics: ['storage', 'instances'], load: () => engine.describeStorage() });

  private renderFacts({ usage, quota, instances, attachments, attachmentBytes, lastBackupAt }: StorageFacts) {
    return html`<dl class="facts">
      <dt>${t('Space used')}</dt>
      <dd>${usage === undefined ? t('Unknown') : quota === undefined ? formatSize(usage) : t('{used} of {quota}', { used: formatSize(usage), quota: formatSize(quota) })}</dd>
      <dt>${t('Stored')}</dt>
      <dd>${t('{count, plural, one {# instance} other {# instances}}', { count: instances })}, ${t('{attachments, plural, one {# attachment} other {# attachments}}', { attachments })}${attachments > 0 ? ` (${formatSize(attachmentBytes)})` : ''}</dd>
      <dt>${t('Last backup')}</dt>
      <dd>${lastBackupAt === undefined ? t('Never') : t('{when}, on {date}', { when: formatRelative(lastBackupAt), date: formatDateTime(lastBackupAt) })}</dd>
      <dt>${t('Offline use')}</dt>
      <dd>${FILES[this.offline.value.files]}</dd>
    </dl>`;
  }

  private renderInstall() {
    const { install } = this.offline.value;
    if (install === 'installed') return html`<p class="help">${t('The app is installed.')}</p>`;
    if (install === 'offered') {
      return html`<div class="row"><button @click=${() => promptInstall().catch(toastError)}>${icon('device')}${t('Install the app')}</button></div>`;
    }
    return html`<div class="stack tight">
      <h3>${t('Install the app')}</h3>
      <p class="small">
        ${rich('In the browser’s menu choose <strong>Install</strong> or <strong>Add to Home screen</strong>. In Safari choose <strong>Share</strong>, then <strong>Add to Home Screen</strong> or <strong>Add to Dock</strong>.', { strong })}
      </p>
      <p class="help">
        ${t('Safari clears a site that goes unused for seven days, but not an installed app. Its installed app starts empty, so carry your work over with a backup.')}
      </p>
    </div>`;
  }

  protected override render() {
    const { value, error } = this.facts;
    const ask = html`<button class="small" @click=${() => protect().catch(toastError)}>${t('Ask to keep it')}</button>`;
    return html`<div class="stack">
      ${
        this.persisted.value
          ? banner('success', t('Storage is persistent: the browser will not clear your work unless you tell it to.'))
          : banner('warning', t('Storage is not persistent: the browser may clear your work when space runs low.'), ask)
      }
      ${error ? errorBanner(error, () => this.facts.refresh()) : nothing} ${value ? this.renderFacts(value) : nothing}
      ${this.renderInstall()}
    </div>`;
  }
}
