import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t, texts } from '../../messages/t.js';
import type { HandOver, Written } from '../../protocol/links.js';
import { canShare } from '../transfer/deliver.js';
import '../ui/dialog.js';
import { download, fileName } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import { formatSize } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { qrCode } from './qr-code.js';
import { copyText, hasShareSheet, openShareSheet } from './share-text.js';

/** A longer link makes a code that is too fine for one phone to read from another. */
const LONGEST_CODE = 2000;

export const WAYS: Record<HandOver['way'], string> = texts({
  share: 'Shared',
  copy: 'Copied',
  code: 'Scanned',
  download: 'Downloaded',
});

/**
 * The ways to get a link, or the file that stands in for one, to a person.
 *
 * @slot - More controls, at the end of the buttons.
 * @fires ab-hand-over - It has been shared, copied, scanned or downloaded. The detail says which.
 */
@customElement('ab-hand-over')
export class HandOverWays extends AppElement {
  static override styles = css`
    input { color: var(--muted); font-size: var(--text-small); text-overflow: ellipsis; direction: ltr; }
    .field > label { color: var(--muted); font-size: var(--text-small); font-weight: 400; }
    :host(:not([prominent])) button:is(.main, .main ~ *) { padding-inline: var(--space-2); font-size: var(--text-small); }
    :host([prominent]) .main { flex-basis: 100%; padding-block: var(--space-3); overflow-wrap: anywhere; }
    :host([prominent]) .main ~ button { flex: 1; }
    svg[role='img'] { display: block; inline-size: 100%; max-block-size: 62vh; forced-color-adjust: none; }
  `;

  @property({ attribute: false }) written!: Written;
  /** Names the field that shows the link. */
  @property() label = '';
  /** Names the main button, which opens the share sheet or, where there is none, copies. */
  @property() action = '';
  /** Goes before the link in a message. */
  @property() message = '';
  /** Who is to get it. */
  @property() receiver = '';
  /** The main button is what the person came for. */
  @property({ type: Boolean }) urgent = false;
  /** The main button has a line of its own. */
  @property({ type: Boolean, reflect: true }) prominent = false;

  @state() private showsCode = false;
  @query('input') private field!: HTMLInputElement | null;

  override focus(): void {
    this.renderRoot.querySelector('button')?.focus();
  }

  private handed(way: HandOver['way']): void {
    this.emit('ab-hand-over', way);
  }

  /** Copies a link, or downloads a file. */
  private async keep(): Promise<void> {
    const { url, file } = this.written;
    if (file) {
      download(file, fileName(this.message, 'txt'));
      this.handed('download');
    } else if (await copyText(this.app, url, this.field)) {
      this.app.toast(t('Copied. Paste it into a message to {receiver}.', { receiver: this.receiver }), {
        tone: 'info',
      });
      this.handed('copy');
    }
  }

  private get canShare(): boolean {
    return this.written.file ? canShare() : hasShareSheet();
  }

  private async send(): Promise<void> {
    const { url, file } = this.written;
    // Some apps take only a share's text, and others only its address, so the link is part of the text.
    const data = file
      ? { files: [new File([file], fileName(this.message, 'txt'), { type: 'text/plain' })] }
      : { text: `${this.message}\n${url}` };
    const outcome = this.canShare ? await openShareSheet(data) : 'failed';
    if (outcome === 'shared') this.handed('share');
    else if (outcome === 'failed') await this.keep();
  }

  private copiedByHand({ target }: Event & { target: HTMLInputElement }): void {
    if (target.selectionStart === 0 && target.selectionEnd === target.value.length) this.handed('copy');
  }

  private renderCode(url: string) {
    const close = () => {
      this.showsCode = false;
    };
    const scanned = () => {
      close();
      this.handed('code');
    };
    return html`<dialog><ab-dialog heading=${t('For {receiver}', { receiver: this.receiver })} .open=${this.showsCode} @close=${close}>
      ${
        this.showsCode
          ? html`<div class="stack tight">${qrCode(url, t('QR code'))}<p class="small muted">${t('Let only {receiver} scan it, with their camera.', { receiver: this.receiver })}</p></div>
              <button slot="actions" class="primary" @click=${scanned}>${t('It has been scanned')}</button>`
          : nothing
      }
    </ab-dialog></dialog>`;
  }

  protected override render() {
    const { url, file } = this.written;
    const hasCode = url !== undefined && url.length <= LONGEST_CODE;
    const showCode = () => {
      this.showsCode = true;
    };
    return html`<div class="stack tight">
        <div class="row">
          <button class="main ${this.urgent ? 'primary' : ''}" @click=${this.send}>${icon('send')}${this.action}</button>
          <button @click=${this.keep}>${file ? t('Download') : t('Copy')}</button>
          ${hasCode ? html`<button @click=${showCode}>${t('QR code')}</button>` : nothing}
          <slot></slot>
        </div>
        ${
          file
            ? html`<p class="small muted">${t('This does not fit into a link, so it goes as a file of {size}. Its receiver opens it with Import file.', { size: formatSize(file.size) })}</p>`
            : html`<div class="field">
                <label for="link">${this.label}</label>
                <input id="link" readonly .value=${url} @focus=${() => this.field?.select()} @copy=${this.copiedByHand}>
              </div>`
        }
      </div>
      ${hasCode ? this.renderCode(url) : nothing}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-hand-over': HandOverWays;
  }
}
