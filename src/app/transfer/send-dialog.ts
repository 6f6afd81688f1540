import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { ExportedFile, ExportOptions, OnProgress, Progress } from '../../protocol/exchange.js';
import type { AppContext } from '../context.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import type { MenuItem } from '../ui/menu.js';
import { canShare, type Deliver, downloadFile, notesOn, shareFile, type Tell } from './deliver.js';
import { progressBar } from './progress.js';

export type Write = (options: ExportOptions, onProgress: OnProgress) => Promise<ExportedFile>;

export interface OfferedFile {
  /** Names its receiver. */
  readonly label: string;
  readonly contents?: string;
  readonly write: Write;
}

export interface Sending {
  readonly heading: string;
  readonly paragraphs: readonly string[];
  readonly needsPassphrase?: boolean;
  /** The dialog stays open until each of several files has left. */
  readonly write: Write | readonly OfferedFile[];
}

@customElement('ab-send-dialog')
class SendDialog extends AppElement {
  static override styles = css`
    ul { padding: 0; list-style: none; }
    li { padding: var(--space-2) var(--space-3); border-radius: var(--radius); background: var(--ground); }
  `;

  @property({ attribute: false }) sending!: Sending;
  @state() private open = true;
  @state() private passphrase = '';
  @state() private fault: 'passphrase' | 'again' | undefined;
  @state() private progress: Progress | undefined;
  @state() private error: unknown;
  @state() private exported: ReadonlySet<Write> = new Set();

  @query('#again') private again!: HTMLInputElement | null;

  private readonly notes: Parameters<Tell>[] = [];

  /** A note waits until the dialog has closed, or it would move the other files' buttons under a finger. */
  private readonly tell: Tell = (...note) => {
    if (this.isConnected) this.notes.push(note);
    else notesOn(this.app)(...note);
  };

  private get writes(): readonly Write[] {
    const { write } = this.sending;
    return typeof write === 'function' ? [write] : write.map((file) => file.write);
  }

  /** The file that the dialog's own buttons send. With several, each has buttons of its own. */
  private get only(): Write | undefined {
    return this.writes.length === 1 ? this.writes[0] : undefined;
  }

  /** A mistyped passphrase would lock the file for good, so it is typed twice. */
  private check(): boolean {
    const { passphrase } = this;
    if (!passphrase) this.fault = this.sending.needsPassphrase ? 'passphrase' : undefined;
    else this.fault = this.again?.value === passphrase ? undefined : 'again';
    if (this.fault) this.shadowRoot?.getElementById(this.fault)?.focus();
    return !this.fault;
  }

  private async send(write: Write, deliver: Deliver): Promise<void> {
    if (this.progress || !this.open || !this.check()) return;
    this.error = undefined;
    this.progress = { stage: 'exporting', fraction: 0 };
    try {
      const file = await write({ by: this.app.actor, passphrase: this.passphrase || undefined }, (progress) => {
        this.progress &&= progress;
      });
      // Also when the dialog was closed meanwhile: after a move, this file is all that leads on.
      if (this.writes.every((other) => other === write || this.exported.has(other))) this.open = false;
      if (await deliver(this.app, file, this.tell)) this.exported = new Set([...this.exported, write]);
    } catch (error) {
      this.error = error;
      if (!this.open) this.app.toastError(error);
    }
    this.progress = undefined;
  }

  private submit(event: Event): void {
    event.preventDefault();
    if (this.only) void this.send(this.only, downloadFile);
  }

  private typed(event: Event & { target: HTMLInputElement }): void {
    this.passphrase = event.target.value;
    this.corrected();
  }

  private corrected(): void {
    this.fault = undefined;
    this.error = undefined;
  }

  private closed(): void {
    this.open = false;
    this.remove();
    for (const note of this.notes.splice(0)) notesOn(this.app)(...note);
  }

  private renderPassphrase() {
    const { fault } = this;
    const again = html`<div class="field">
      <label for="again">${t('Type it again')}</label>
      <input id="again" type="password" autocomplete="new-password" aria-invalid=${fault === 'again'} aria-describedby="fault" @input=${this.corrected} />
    </div>`;
    return html`<div class="field">
        <label for="passphrase">${this.sending.needsPassphrase ? t('Passphrase') : t('Passphrase (optional)')}</label>
        <p class="help" id="advice">
          ${t('It encrypts the file, and cannot be recovered. Choose several words, and pass them on by another route than the file.')}
        </p>
        <input id="passphrase" type="password" autocomplete="new-password"
          aria-invalid=${fault === 'passphrase'} aria-describedby="advice fault" @input=${this.typed} />
      </div>
      ${this.passphrase ? again : nothing}
      ${fault ? html`<p class="error" id="fault" role="alert">${fault === 'again' ? t('The two passphrases differ.') : t('Enter a passphrase.')}</p>` : nothing}`;
  }

  private renderFile({ label, contents, write }: OfferedFile, at: number) {
    const id = `file-${at}`;
    const button = (name: string, symbol: 'share' | 'download', deliver: Deliver) =>
      html`<button type="button" class="small" aria-describedby=${id} aria-disabled=${this.progress !== undefined}
        @click=${() => this.send(write, deliver)}>${icon(symbol)}${name}</button>`;
    const buttons = html`<div class="row">
      ${button(t('Download'), 'download', downloadFile)} ${canShare() ? button(t('Share'), 'share', shareFile) : nothing}
    </div>`;
    return html`<li class="stack tight">
      <div id=${id}>
        <div class="row spread"><strong>${label}</strong> ${this.exported.has(write) ? badge(t('Exported'), 'neutral', 'check') : nothing}</div>
        ${contents === undefined ? nothing : html`<p class="small muted">${contents}</p>`}
      </div>
      ${this.only ? nothing : buttons}
    </li>`;
  }

  private renderActions(write: Write) {
    const busy = this.progress !== undefined;
    return html`${canShare() ? html`<button slot="actions" aria-disabled=${busy} @click=${() => this.send(write, shareFile)}>${icon('share')}${t('Share')}</button>` : nothing}
      <button slot="actions" class="primary" form="form" aria-disabled=${busy}>${icon('download')}${t('Download')}</button>`;
  }

  /** The first paragraph takes the focus, so that it is read out, and no keyboard comes up for an optional field. */
  protected override render() {
    const { sending, progress, error, only } = this;
    const files =
      typeof sending.write === 'function'
        ? nothing
        : html`<ul class="stack tight" aria-label=${t('Files')}>${sending.write.map((file, at) => this.renderFile(file, at))}</ul>`;
    return html`<dialog><ab-dialog .heading=${sending.heading} .open=${this.open} @close=${this.closed}>
      <form id="form" class="stack" @submit=${this.submit}>
        ${sending.paragraphs.map((words, at) => html`<p tabindex=${at === 0 ? 0 : nothing}>${words}</p>`)}
        ${only ? files : nothing} ${this.renderPassphrase()} ${only ? nothing : files}
        ${error ? errorBanner(error) : nothing} ${progress ? progressBar(progress) : nothing}
      </form>
      ${only ? this.renderActions(only) : nothing}
    </ab-dialog></dialog>`;
  }
}

/** Explains a file, takes a passphrase for it, and shows the progress of writing it. */
export function askToSend(app: AppContext, sending: Sending): void {
  app.overlay.append(Object.assign(new SendDialog(), { sending }));
}

export const withPassphrase = () => ({ label: t('Send with a passphrase'), icon: 'lock' }) as const;

export function askForPassphrase(
  app: AppContext,
  subject: string | undefined,
  write: Sending['write'],
  paragraphs: string[] = [],
): void {
  const heading = subject === undefined ? withPassphrase().label : t('Send “{subject}” with a passphrase', { subject });
  askToSend(app, { heading, paragraphs, needsPassphrase: true, write });
}

/** The menu item that encrypts what a plain Export would write. */
export function passphraseItem(app: AppContext, write: Write, subject?: string): MenuItem {
  return { ...withPassphrase(), run: () => askForPassphrase(app, subject, write) };
}
