import { css, html } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { t } from '../../../messages/t.js';
import type { AppContext } from '../../context.js';
import '../../ui/dialog.js';
import { AppElement } from '../../ui/element.js';
import { banner } from '../../ui/marks.js';
import { showUntilClosed } from '../../ui/overlay.js';

declare class BarcodeDetector {
  detect(source: HTMLVideoElement): Promise<{ readonly rawValue: string }[]>;
}

const PAUSE = 120;

/** Shows the camera's picture until a barcode or a QR code is in it. The picture goes nowhere. */
@customElement('ab-scan-dialog')
class ScanDialog extends AppElement {
  static override styles = css`
    video { width: 100%; max-height: 55dvh; aspect-ratio: 4 / 3; border-radius: var(--radius); background: black; object-fit: cover; }
  `;

  code: string | undefined;
  @state() private open = true;
  @state() private failure: string | undefined;
  @query('video') private video!: HTMLVideoElement;

  protected override firstUpdated(): void {
    this.scan().catch((error: unknown) => {
      this.failure =
        error instanceof DOMException && error.name === 'NotAllowedError'
          ? t('The browser may not use the camera. Allow it in the site’s settings, or type the code.')
          : t('This device cannot scan just now. Type the code instead.');
    });
  }

  private async scan(): Promise<void> {
    const detector = new BarcodeDetector();
    const stream = await navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment' } });
    try {
      this.video.srcObject = stream;
      if (this.isConnected) await this.video.play();
      while (this.isConnected && this.open) {
        this.code = (await detector.detect(this.video)).find(({ rawValue }) => rawValue.trim() !== '')?.rawValue;
        if (this.code === undefined) await new Promise((resolve) => setTimeout(resolve, PAUSE));
        else this.open = false;
      }
    } finally {
      for (const track of stream.getTracks()) track.stop();
    }
  }

  protected override render() {
    return html`<dialog><ab-dialog heading=${t('Scan a code')} .open=${this.open} @close=${() => this.dispatchEvent(new Event('close'))}>
      <video muted playsinline aria-hidden="true" ?hidden=${this.failure !== undefined}></video>
      <div role="status">${this.failure ? banner('danger', this.failure) : t('Point the camera at the barcode or QR code.')}</div>
      <button slot="actions" @click=${() => (this.open = false)}>${t('Cancel')}</button>
    </ab-dialog></dialog>`;
  }
}

/** Gives nothing if the person closes it first. */
export async function scanCode(app: AppContext): Promise<string | undefined> {
  const dialog = new ScanDialog();
  await showUntilClosed(app, dialog);
  return dialog.code;
}
