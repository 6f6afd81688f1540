import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Progress } from '../../protocol/exchange.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { AppElement } from '../ui/element.js';
import { formatNumber } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { toastError } from '../ui/toast.js';
import { canShare, type Deliver, downloadFile, shareFile } from './deliver.js';
import { moveInstances, saveForApitomy, takeOver } from './instances.js';
import { progressBar } from './progress.js';
import { passphraseItem, type Write } from './send-dialog.js';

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

  @state() private progress: Progress | undefined;

  protected abstract readonly write: Write;
  protected label = 'Export';
  protected disabled = false;

  protected otherWays(): MenuItem[] {
    return [];
  }

  protected async send(deliver: Deliver): Promise<void> {
    if (this.progress) return;
    this.progress = { stage: 'exporting', fraction: 0 };
    const writing = this.write({ by: currentActor() }, (progress) => {
      this.progress &&= progress;
    });
    await writing
      .finally(() => {
        this.progress = undefined;
      })
      .then(deliver)
      .catch(toastError);
  }

  protected override render() {
    const share: MenuItem = { label: 'Share', icon: 'share', run: () => this.send(shareFile) };
    const items: MenuItem[] = [...(canShare() ? [share] : []), passphraseItem(this.write), ...this.otherWays()];
    return html`<button ?disabled=${this.disabled} aria-disabled=${this.disabled || this.progress !== undefined} @click=${() => this.send(downloadFile)}>${icon('download')}${this.label}</button>
      <ab-menu label="Other ways to send" .items=${items} ?inert=${this.disabled}>${icon('down')}</ab-menu>
      ${this.progress ? progressBar(this.progress) : nothing}`;
  }
}

const moveItem = (ids: readonly string[]): MenuItem => ({
  label: 'Move to another device',
  icon: 'device',
  run: () => moveInstances(ids),
});

@customElement('ab-export-workflow')
export class ExportWorkflow extends ExportButtons {
  /** The version to export. */
  @property() hash = '';

  protected readonly write: Write = async (options) => {
    const definition = await engine.getDefinition(this.hash);
    if (!definition) throw new Error('This workflow is no longer on this device.');
    return engine.exportWorkflow(definition.workflow, options);
  };
}

@customElement('ab-export-instance')
export class ExportInstance extends ExportButtons {
  @property({ attribute: false }) instance!: InstanceSummary;

  protected readonly write: Write = (options, onProgress) =>
    engine.exportInstances([this.instance.id], options, onProgress);

  private async forApitomy(): Promise<void> {
    if (await saveForApitomy(this.instance.id)) await this.send(downloadFile);
  }

  protected override otherWays(): MenuItem[] {
    const { id, home } = this.instance;
    return [
      { label: 'Save for Apitomy Flow', icon: 'file', run: () => this.forApitomy().catch(toastError) },
      home ? moveItem([id]) : { label: 'Take over', icon: 'home', run: () => takeOver(id).catch(toastError) },
    ];
  }
}

/** Many instances in one file. */
@customElement('ab-export-selection')
export class ExportSelection extends ExportButtons {
  @property({ attribute: false }) ids: readonly string[] = [];

  protected readonly write: Write = (options, onProgress) => engine.exportInstances(this.ids, options, onProgress);

  protected override willUpdate(): void {
    this.disabled = this.ids.length === 0;
    this.label = this.disabled ? 'Export' : `Export ${formatNumber(this.ids.length)}`;
  }

  protected override otherWays(): MenuItem[] {
    return [moveItem(this.ids)];
  }
}
