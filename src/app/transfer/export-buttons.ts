import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { ExportedFile, Progress } from '../../protocol/exchange.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { travelsByTeam } from '../people.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { canShare, type Deliver, downloadFile, shareFile } from './deliver.js';
import { moveInstances, saveForApitomy, takeOver } from './instances.js';
import { progressBar } from './progress.js';
import { askForPassphrase, askToSend, type Sending, withPassphrase, type Write } from './send-dialog.js';
import { filesByHome, oneForEachHome, sendToReceivers, snapshotOf } from './send-instances.js';

/** What Export is about to write: one file, or several that the person takes one by one. */
interface Plan {
  readonly subject?: string | undefined;
  readonly write: Sending['write'];
}

/** Export, which downloads in one press, and a menu of the other ways to send. */
abstract class ExportButtons extends AppElement {
  static override styles = css`
    :host { position: relative; display: inline-flex; }
    button { border-start-end-radius: 0; border-end-end-radius: 0; white-space: nowrap; }
    ab-menu { display: flex; }
    ab-menu::part(button) { border: 1px solid var(--line-strong); border-inline-start: 0; border-start-start-radius: 0; border-end-start-radius: 0; background: var(--surface); }
    ab-menu::part(button):hover { background: var(--sunken); }
    ab-progress { position: absolute; z-index: 3; inset: 100% 0 auto; padding-inline: var(--space-1); background: var(--ground); }
  `;

  @state() private busy = false;
  @state() private progress: Progress | undefined;

  protected label = t('Export');
  protected disabled = false;

  protected abstract plan(): Plan | Promise<Plan>;

  protected otherWays(): MenuItem[] {
    return [];
  }

  /** A second tap does nothing until the first file has left. */
  protected async send(deliver: Deliver, chosen?: Write): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      const write = chosen ?? (await this.plan()).write;
      if (typeof write === 'function') await deliver(this.app, await this.withProgress(write));
      else askToSend(this.app, { heading: t('Export the instances'), paragraphs: [oneForEachHome()], write });
    } catch (error) {
      this.app.toastError(error);
    }
    this.busy = false;
  }

  private withProgress(write: Write): Promise<ExportedFile> {
    this.progress = { stage: 'exporting', fraction: 0 };
    const report = (progress: Progress) => {
      this.progress &&= progress;
    };
    return write({ by: this.app.actor }, report).finally(() => {
      this.progress = undefined;
    });
  }

  private async encrypt(): Promise<void> {
    const { subject, write } = await this.plan();
    askForPassphrase(this.app, subject, write, typeof write === 'function' ? [] : [oneForEachHome()]);
  }

  protected override render() {
    const share: MenuItem = { label: t('Share'), icon: 'share', run: () => this.send(shareFile) };
    const encrypt: MenuItem = { ...withPassphrase(), run: () => this.encrypt().catch(this.app.toastError) };
    const items: MenuItem[] = [...(canShare() ? [share] : []), encrypt, ...this.otherWays()];
    return html`<button ?disabled=${this.disabled} aria-disabled=${this.disabled || this.busy} @click=${() => this.send(downloadFile)}>${icon('download')}${this.label}</button>
      <ab-menu label=${t('Other ways to send')} .items=${items} ?inert=${this.disabled}>${icon('down')}</ab-menu>
      ${this.progress ? progressBar(this.progress) : nothing}`;
  }
}

const moveItem = (app: AppContext, ids: readonly string[], title?: string): MenuItem => ({
  label: t('Move to another device'),
  icon: 'device',
  run: () => moveInstances(app, ids, title),
});

@customElement('ab-export-workflow')
export class ExportWorkflow extends ExportButtons {
  /** The version to export. */
  @property() hash = '';

  protected async plan(): Promise<Plan> {
    const workflow = (await this.app.engine.getDefinition(this.hash))?.workflow;
    if (!workflow) throw new Error(t('This workflow is no longer on this device.'));
    return { subject: workflow.name, write: (options) => this.app.engine.exportWorkflow(workflow, options) };
  }
}

@customElement('ab-export-instance')
export class ExportInstance extends ExportButtons {
  @property({ attribute: false }) instance!: InstanceSummary;

  private readonly receivers = new Live(this, {
    topics: ['instances'],
    args: () => this.instance.id,
    load: (id) => this.app.engine.listReceivers(id),
  });

  protected plan(): Plan {
    return { subject: this.instance.title, write: snapshotOf(this.app, [this.instance.id]) };
  }

  private async forApitomy(): Promise<void> {
    const { id, title } = this.instance;
    if (await saveForApitomy(this.app, id, title)) await this.send(downloadFile, snapshotOf(this.app, [id]));
  }

  /** Home's usual file is for anyone, and a copy's is for home. This is the other choice, where attachments make it matter. */
  private otherReceiver(): MenuItem[] {
    const { id, title, home } = this.instance;
    const receivers = this.receivers.value ?? [];
    if (receivers.length === 0) return [];
    if (home)
      return [
        {
          label: t('Send back a smaller file'),
          icon: 'send',
          run: () => sendToReceivers(this.app, id, title, receivers),
        },
      ];
    const sending = {
      heading: t('Export “{title}” with all attachments', { title }),
      paragraphs: [t('This file is for a device that may have none of them yet. It shows every answer so far.')],
      write: snapshotOf(this.app, [id], { to: 'anyone' }),
    };
    return [{ label: t('Export with all attachments'), icon: 'download', run: () => askToSend(this.app, sending) }];
  }

  protected override otherWays(): MenuItem[] {
    const { id, title, home, status } = this.instance;
    const apitomy: MenuItem = {
      label: t('Save for Apitomy Flow'),
      icon: 'file',
      run: () => this.forApitomy().catch(this.app.toastError),
    };
    const take: MenuItem = {
      label: t('Take over'),
      icon: 'home',
      run: () => takeOver(this.app, id, title).catch(this.app.toastError),
    };
    if (!travelsByTeam(this.app.people.value, this.instance))
      return [...this.otherReceiver(), apitomy, home ? moveItem(this.app, [id], title) : take];
    // In a team the roster says where home is, and only an admin can step in.
    return !home && status === 'waiting' && this.app.profile.member?.role === 'admin' ? [apitomy, take] : [apitomy];
  }
}

/** Many instances, in one file for each home. */
@customElement('ab-export-selection')
export class ExportSelection extends ExportButtons {
  @property({ attribute: false }) ids: readonly string[] = [];

  protected async plan(): Promise<Plan> {
    const { ids } = this;
    const files = await filesByHome(this.app, ids);
    return { write: files.length > 1 ? files : snapshotOf(this.app, ids) };
  }

  protected override willUpdate(): void {
    this.disabled = this.ids.length === 0;
    this.label = this.disabled ? t('Export') : t('Export {count, number}', { count: this.ids.length });
  }

  protected override otherWays(): MenuItem[] {
    return [moveItem(this.app, this.ids)];
  }
}
