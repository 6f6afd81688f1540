import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import type { StorageFacts } from '../../protocol/device.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { offline, promptInstall } from '../offline/index.js';
import { askToPersist, persisted } from '../shell/persistence.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime, formatRelative, formatSize, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { toast, toastError } from '../ui/toast.js';

const FILES = {
  saving: 'Still downloading',
  saved: 'Ready',
  failed: 'The download broke off. Reload while connected.',
  unsupported: 'Not in this browser or at this address',
};

async function protect(): Promise<void> {
  if (!(await askToPersist()))
    toast('The browser said no. It usually agrees once the app is installed.', { tone: 'info' });
}

/** How safe the work on this device is, and how to make it safer. */
@customElement('ab-storage-settings')
export class StorageSettings extends AppElement {
  private readonly offline = offline.follow(this);
  private readonly persisted = persisted.follow(this);
  private readonly facts = new Live(this, { topics: ['storage', 'instances'], load: () => engine.describeStorage() });

  private renderFacts({ usage, quota, instances, attachments, attachmentBytes, lastBackupAt }: StorageFacts) {
    return html`<dl class="facts">
      <dt>Space used</dt>
      <dd>${usage === undefined ? 'Unknown' : formatSize(usage)}${quota === undefined ? '' : ` of ${formatSize(quota)}`}</dd>
      <dt>Stored</dt>
      <dd>${plural(instances, 'instance')}, ${plural(attachments, 'attachment')}${attachments > 0 ? ` (${formatSize(attachmentBytes)})` : ''}</dd>
      <dt>Last backup</dt>
      <dd>${lastBackupAt === undefined ? 'Never' : `${formatRelative(lastBackupAt)}, on ${formatDateTime(lastBackupAt)}`}</dd>
      <dt>Offline use</dt>
      <dd>${FILES[this.offline.value.files]}</dd>
    </dl>`;
  }

  private renderInstall() {
    const { install } = this.offline.value;
    if (install === 'installed') return html`<p class="help">The app is installed.</p>`;
    if (install === 'offered') {
      return html`<div class="row"><button @click=${() => promptInstall().catch(toastError)}>${icon('device')}Install the app</button></div>`;
    }
    return html`<div class="stack tight">
      <h3>Install the app</h3>
      <p class="small">
        In the browser’s menu choose <strong>Install</strong> or <strong>Add to Home screen</strong>. In Safari choose
        <strong>Share</strong>, then <strong>Add to Home Screen</strong> or <strong>Add to Dock</strong>.
      </p>
      <p class="help">
        Safari clears a site that goes unused for seven days, but not an installed app. Its installed app starts empty, so
        carry your work over with a backup.
      </p>
    </div>`;
  }

  protected override render() {
    const { value, error } = this.facts;
    const ask = html`<button class="small" @click=${() => protect().catch(toastError)}>Ask to keep it</button>`;
    return html`<div class="stack">
      ${
        this.persisted.value
          ? banner('success', 'Storage is persistent: the browser will not clear your work unless you tell it to.')
          : banner('warning', 'Storage is not persistent: the browser may clear your work when space runs low.', ask)
      }
      ${error ? errorBanner(error, () => this.facts.refresh()) : nothing} ${value ? this.renderFacts(value) : nothing}
      ${this.renderInstall()}
    </div>`;
  }
}
