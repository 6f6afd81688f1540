import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Attachment } from '../../workflow/fields/attachment.js';
import '../ui/dialog.js';
import { download } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import { formatSize } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { type AttachmentSource, inertBlob, inertName, isPicture } from './attachments.js';

const missing = () => t('This file is not on this device.');

/** A picture that opens larger, or any other file as a download. */
@customElement('ab-attachment')
export class AttachmentView extends AppElement {
  static override styles = css`
    :host { --dialog-width: 60rem; }
    .picture { display: block; padding: 0; border-color: var(--line); overflow: hidden; cursor: zoom-in; }
    img { display: block; max-width: 100%; background: white; }
    .picture img { min-width: var(--target); min-height: var(--target); max-height: var(--picture-height, 9rem); object-fit: contain; }
    ab-dialog img { margin-inline: auto; }
    .file { max-width: 100%; font-weight: 500; text-align: var(--start); overflow-wrap: anywhere; }
    .file .muted { flex: none; }
    @media print { .picture { break-inside: avoid; } .picture img { max-height: 7cm; } }
  `;

  @property({ attribute: false }) attachment!: Attachment;
  @property({ attribute: false }) source!: AttachmentSource;
  /** What the picture shows, such as its field's label. */
  @property() label = '';

  @state() private url = '';
  @state() private missing = false;
  @state() private enlarged = false;
  private loadedHash = '';
  private loading: Promise<void> | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.release();
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.loading;
    return super.getUpdateComplete();
  }

  protected override willUpdate(): void {
    if (!this.isConnected || this.loadedHash === this.attachment.hash) return;
    this.release();
    this.loadedHash = this.attachment.hash;
    if (isPicture(this.attachment.type)) this.loading = this.load(this.attachment).catch(this.app.toastError);
  }

  private release(): void {
    URL.revokeObjectURL(this.url);
    this.url = this.loadedHash = '';
    this.missing = false;
  }

  private async load(attachment: Attachment): Promise<void> {
    const bytes = await this.source.get(attachment.hash);
    if (this.loadedHash !== attachment.hash || this.url) return;
    this.missing = !bytes;
    if (bytes) this.url = URL.createObjectURL(inertBlob(bytes, attachment));
  }

  private async save(): Promise<void> {
    const bytes = await this.source.get(this.attachment.hash);
    if (bytes) download(inertBlob(bytes, this.attachment), inertName(this.attachment));
    else this.missing = true;
  }

  private undecodable(): void {
    URL.revokeObjectURL(this.url);
    this.url = '';
  }

  protected override render() {
    const { name, size } = this.attachment;
    const save = () => this.save().catch(this.app.toastError);
    if (!this.url) {
      return html`<button type="button" class="file" @click=${save}>
          ${icon('download')}<span><span class="visually-hidden">${t('Download')} </span>${name}</span>
          <span class="muted small">${formatSize(size)}</span>
        </button>
        ${this.missing ? html`<p class="help" role="status">${missing()}</p>` : nothing}`;
    }
    const alt = this.label ? `${this.label}: ${name}` : name;
    return html`<button type="button" class="picture" aria-haspopup="dialog" @click=${() => {
      this.enlarged = true;
    }}>
        <img src=${this.url} alt=${alt} @error=${this.undecodable}>
      </button>
      ${
        this.enlarged
          ? html`<dialog><ab-dialog .heading=${name} open @close=${() => {
              this.enlarged = false;
            }}>
              <img src=${this.url} alt=${alt}>
              <button type="button" slot="actions" @click=${save}>${icon('download')}${t('Download ({size})', { size: formatSize(size) })}</button>
            </ab-dialog></dialog>`
          : nothing
      }`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-attachment': AttachmentView;
  }
}
