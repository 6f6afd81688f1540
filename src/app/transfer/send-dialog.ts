import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { ExportedFile, ExportOptions, OnProgress, Progress } from '../../protocol/exchange.js';
import { currentActor } from '../preferences/profiles.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import type { MenuItem } from '../ui/menu.js';
import { toastError } from '../ui/toast.js';
import { canShare, type Deliver, downloadFile, shareFile } from './deliver.js';
import { progressBar } from './progress.js';

export type Write = (options: ExportOptions, onProgress: OnProgress) => Promise<ExportedFile>;

export interface Sending {
  readonly heading: string;
  readonly paragraphs: readonly string[];
  readonly needsPassphrase?: boolean;
  readonly write: Write;
}

@customElement('ab-send-dialog')
class SendDialog extends AppElement {
  @property({ attribute: false }) sending!: Sending;
  @state() private open = true;
  @state() private passphrase = '';
  @state() private fault: 'passphrase' | 'again' | undefined;
  @state() private progress: Progress | undefined;
  @state() private error: unknown;

  @query('#again') private again!: HTMLInputElement | null;

  /** A mistyped passphrase would lock the file for good, so it is typed twice. */
  private check(): boolean {
    const { passphrase } = this;
    if (!passphrase) this.fault = this.sending.needsPassphrase ? 'passphrase' : undefined;
    else this.fault = this.again?.value === passphrase ? undefined : 'again';
    if (this.fault) this.shadowRoot?.getElementById(this.fault)?.focus();
    return !this.fault;
  }

  private async send(deliver: Deliver): Promise<void> {
    if (this.progress || !this.open || !this.check()) return;
    this.error = undefined;
    this.progress = { stage: 'exporting', fraction: 0 };
    try {
      const file = await this.sending.write(
        { by: currentActor(), passphrase: this.passphrase || undefined },
        (progress) => {
          this.progress &&= progress;
        },
      );
      // Also when the dialog was closed meanwhile: after a move, this file is all that leads on.
      this.open = false;
      await deliver(file);
    } catch (error) {
      this.error = error;
      if (!this.open) toastError(error);
    }
    this.progress = undefined;
  }

  private submit(event: Event): void {
    event.preventDefault();
    void this.send(downloadFile);
  }

  private typed(event: Event & { target: HTMLInputElement }): void {
    this.passphrase = event.target.value;
    this.fault = undefined;
  }

  private closed(): void {
    this.open = false;
    this.remove();
  }

  private renderPassphrase() {
    const { fault } = this;
    const again = html`<div class="field">
      <label for="again">Type it again</label>
      <input id="again" type="password" autocomplete="new-password" aria-invalid=${fault === 'again'} aria-describedby="fault" />
    </div>`;
    return html`<div class="field">
        <label for="passphrase">Passphrase${this.sending.needsPassphrase ? '' : ' (optional)'}</label>
        <p class="help" id="advice">
          It encrypts the file, and cannot be recovered. Choose several words, and pass them on by another route than the file.
        </p>
        <input id="passphrase" type="password" autocomplete="new-password"
          aria-invalid=${fault === 'passphrase'} aria-describedby="advice fault" @input=${this.typed} />
      </div>
      ${this.passphrase ? again : nothing}
      ${fault ? html`<p class="error" id="fault" role="alert">${fault === 'again' ? 'The two passphrases differ.' : 'Enter a passphrase.'}</p>` : nothing}`;
  }

  /** The first paragraph takes the focus, so that it is read out, and no keyboard comes up for an optional field. */
  protected override render() {
    const { sending, progress, error } = this;
    const busy = progress !== undefined;
    return html`<dialog><ab-dialog .heading=${sending.heading} .open=${this.open} @close=${this.closed}>
      <form id="form" class="stack" @submit=${this.submit}>
        ${sending.paragraphs.map((words, at) => html`<p tabindex=${at === 0 ? 0 : nothing}>${words}</p>`)}
        ${this.renderPassphrase()}
        ${error ? errorBanner(error) : nothing} ${progress ? progressBar(progress) : nothing}
      </form>
      ${canShare() ? html`<button slot="actions" aria-disabled=${busy} @click=${() => this.send(shareFile)}>${icon('share')}Share</button>` : nothing}
      <button slot="actions" class="primary" form="form" aria-disabled=${busy}>${icon('download')}Download</button>
    </ab-dialog></dialog>`;
  }
}

/** Explains a file, takes a passphrase for it, and shows the progress of writing it. */
export function askToSend(sending: Sending): void {
  document.body.append(Object.assign(new SendDialog(), { sending }));
}

/** The menu item that encrypts what a plain Export would write. */
export function passphraseItem(write: Write): MenuItem {
  const label = 'Send with a passphrase';
  return {
    label,
    icon: 'lock',
    run: () => askToSend({ heading: label, paragraphs: [], needsPassphrase: true, write }),
  };
}
