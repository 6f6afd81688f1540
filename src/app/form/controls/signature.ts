import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../../messages/t.js';
import { isAttachment } from '../../../workflow/fields/attachment.js';
import { labelOf } from '../../../workflow/fields/field.js';
import { messageOf } from '../../ui/errors.js';
import '../attachment-view.js';
import { describedBy, type FieldView, fieldButton, frame, labelId, typedIn } from './frame.js';

const WIDTH = 900;
const HEIGHT = 450;
const INK = '#14213d';

type Point = readonly [x: number, y: number];

/** A signature, drawn or typed. Either way the answer is a PNG, saved after every stroke. */
@customElement('ab-signature')
export class Signature extends LitElement {
  @property({ attribute: false }) view!: FieldView;

  @state() private typing = false;
  @state() private inked = false;
  @query('canvas') private canvas!: HTMLCanvasElement;

  /** The stroke under way: its pointer, its last point, and where its curve has got to. */
  private stroke: { readonly pointer: number; last: Point; reached: Point } | undefined;
  /** Counts changes to the pad, so that a slow save never overwrites a later one. */
  private revision = 0;
  private savedHash: string | undefined;

  // In the form's own tree, where its label and its error can refer to the controls.
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  private get pen(): CanvasRenderingContext2D {
    const pen = this.canvas.getContext('2d');
    if (!pen) throw new Error(t('This browser cannot draw.'));
    return Object.assign(pen, { lineWidth: 5, lineCap: 'round', lineJoin: 'round', strokeStyle: INK, fillStyle: INK });
  }

  private pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) / width) * WIDTH, ((clientY - top) / height) * HEIGHT];
  }

  private begin(event: PointerEvent): void {
    if (this.typing || this.view.readonly || event.button !== 0 || this.stroke) return;
    this.canvas.setPointerCapture(event.pointerId);
    const point = this.pointOf(event);
    this.stroke = { pointer: event.pointerId, last: point, reached: point };
  }

  private move(event: PointerEvent): void {
    if (event.pointerId !== this.stroke?.pointer) return;
    const point = this.pointOf(event);
    const { last } = this.stroke;
    if (Math.hypot(point[0] - last[0], point[1] - last[1]) < 3) return;
    // Curving through the midpoints rounds off the corners between samples.
    this.curveTo([(last[0] + point[0]) / 2, (last[1] + point[1]) / 2]);
    this.stroke.last = point;
    this.inked = true;
  }

  private curveTo(end: Point): void {
    if (!this.stroke) return;
    const { pen } = this;
    pen.beginPath();
    pen.moveTo(...this.stroke.reached);
    pen.quadraticCurveTo(...this.stroke.last, ...end);
    pen.stroke();
    this.stroke.reached = end;
  }

  private end(event: PointerEvent): void {
    if (event.pointerId !== this.stroke?.pointer) return;
    // A tap dots an i, but on a blank pad it is no signature.
    if (this.inked) {
      this.curveTo([this.stroke.last[0] + 0.1, this.stroke.last[1]]);
      this.save();
    }
    this.stroke = undefined;
  }

  private write(name: string): void {
    this.wipe();
    if (name === '') return this.view.set(null);
    const pen = Object.assign(this.pen, {
      font: 'italic 110px Georgia, serif',
      textAlign: 'center',
      textBaseline: 'middle',
    });
    pen.fillText(name, WIDTH / 2, HEIGHT / 2, WIDTH * 0.9);
    this.inked = true;
    this.save();
  }

  private save(): void {
    const revision = ++this.revision;
    const name = this.typing ? 'typed-signature.png' : 'signature.png';
    const { pen, view } = this;
    // Paper under the ink, so that the image can be read on any ground.
    pen.save();
    Object.assign(pen, { globalCompositeOperation: 'destination-over', fillStyle: 'white' }).fillRect(
      0,
      0,
      WIDTH,
      HEIGHT,
    );
    pen.restore();
    const image = new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve));
    view.run('', async () => {
      const png = await image;
      if (revision !== this.revision) return;
      try {
        if (!png) throw new Error(t('The browser could not make its image.'));
        const saved = await view.attachments.put(new File([png], name, { type: png.type }));
        if (revision !== this.revision) return;
        this.savedHash = saved.hash;
        view.set(saved);
      } catch (error) {
        // What the pad shows must never be more than the answer holds.
        this.clear();
        throw new Error(t('The signature was not saved. {cause}', { cause: messageOf(error) }), { cause: error });
      }
    });
  }

  private wipe(): void {
    this.revision++;
    this.pen.clearRect(0, 0, WIDTH, HEIGHT);
    this.inked = false;
  }

  private clear(): void {
    this.wipe();
    const name = this.querySelector('input');
    if (name) name.value = '';
    this.view.set(null);
  }

  protected override render() {
    const { view, typing, inked } = this;
    const label = labelOf(view.field);
    // A signature from a draft or an earlier answer is a picture, which can be cleared but not added to.
    const earlier = isAttachment(view.value) && view.value.hash !== this.savedHash ? view.value : undefined;
    const clear = () => {
      this.clear();
      view.focus();
    };
    const swap = () => {
      this.typing = !typing;
      clear();
    };
    return html`<div class="stack tight" role="group" aria-labelledby=${labelId(view)} aria-describedby=${describedBy(view, 'mark')}>
      ${
        typing
          ? html`<label class="field help">${t('Full name')}
              <input type="text" autocomplete="name" ?readonly=${view.readonly} @input=${(event: Event) => this.write(typedIn(event).trim())}>
            </label>`
          : nothing
      }
      ${earlier ? html`<ab-attachment .attachment=${earlier} .source=${view.attachments} .label=${label}></ab-attachment>` : nothing}
      <div class="pad ${view.problem ? 'invalid' : ''}" ?hidden=${earlier !== undefined}>
        <canvas width=${WIDTH} height=${HEIGHT} class=${typing || view.readonly ? '' : 'drawable'} role="img" aria-label=${inked ? t('Signed') : t('Blank pad')}
          @pointerdown=${this.begin} @pointermove=${this.move} @pointerup=${this.end} @pointercancel=${this.end}></canvas>
        ${inked || typing || view.readonly ? nothing : html`<span aria-hidden="true">${t('Sign here')}</span>`}
      </div>
      <div class="row spread">
        ${inked || earlier ? nothing : fieldButton(view, typing ? t('Draw instead') : t('Type instead'), swap, 'edit')}
        ${inked || earlier ? fieldButton(view, t('Clear'), clear, 'undo') : nothing}
      </div>
    </div>`;
  }
}

export function signatureControl(view: FieldView): TemplateResult {
  return frame(view, html`<ab-signature .view=${view}></ab-signature>`, true);
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-signature': Signature;
  }
}
