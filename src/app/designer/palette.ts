import { css, html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { AppElement } from '../ui/element.js';
import { drawIcon, icon } from '../ui/icons.js';
import { APPROVALS, type CatalogueItem } from './catalogue.js';

/** How far a mouse must go for a press to be a drag and no click, in pixels. */
const SLOP = 6;

/**
 * The steps that can be added. A click adds one at the selection; a mouse can also drag it onto the canvas.
 *
 * @fires add-item - The detail is the item.
 * @fires add-approvals
 * @fires add-other - The person wants the whole catalogue.
 */
@customElement('ab-palette')
export class Palette extends AppElement {
  static override styles = css`
    [role='group'] { display: flex; flex-wrap: wrap; }
    @media (width < 30rem) {
      [role='group'] { display: grid; grid-template-columns: repeat(5, 1fr); }
      button.quiet.quiet { max-width: none; }
    }
    button.quiet {
      flex: 1 0 auto; flex-direction: column; gap: 0; max-width: 4.5rem; min-width: min-content; padding: var(--space-1) 2px;
      font-size: 0.6875rem; font-weight: 500; outline-offset: -2px; justify-content: start;
    }
    .icon { width: 1.375rem; height: 1.375rem; margin-inline: 0.3125rem; }
  `;

  @property({ attribute: false }) items: readonly CatalogueItem[] = [];
  /** Starts to carry an item, and returns what follows the pointer from then on. */
  @property({ attribute: false }) carry:
    | ((item: CatalogueItem) => ((event: PointerEvent) => void) | undefined)
    | undefined;

  private press:
    | { readonly x: number; readonly y: number; follow?: ((event: PointerEvent) => void) | undefined }
    | undefined;
  private dragged = false;

  private down(event: PointerEvent): void {
    this.dragged = false;
    if (event.pointerType === 'touch' || event.button !== 0 || !(event.currentTarget instanceof Element)) return;
    this.press = { x: event.clientX, y: event.clientY };
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  private move(event: PointerEvent, item: CatalogueItem): void {
    const { press } = this;
    if (!press || (!press.follow && Math.hypot(event.clientX - press.x, event.clientY - press.y) < SLOP)) return;
    press.follow ??= this.carry?.(item);
    press.follow?.(event);
  }

  private up(event: PointerEvent): void {
    this.dragged = this.press?.follow !== undefined;
    this.press?.follow?.(event);
    this.press = undefined;
  }

  private pick(event: MouseEvent, item: CatalogueItem): void {
    // The release of a drag is a click as well; a click by keyboard has no count.
    if (!this.dragged || event.detail === 0) this.emit('add-item', item);
  }

  protected override render() {
    return html`<div role="group" aria-label=${t('Palette')}>
      ${this.items.map(
        (item) => html`<button class="quiet" aria-label=${t('Add {name}', { name: item.name })} title=${item.about}
          @pointerdown=${this.down} @pointermove=${(event: PointerEvent) => this.move(event, item)}
          @pointerup=${this.up} @pointercancel=${this.up} @click=${(event: MouseEvent) => this.pick(event, item)}>
          ${drawIcon(item.sign)}${item.name}
        </button>`,
      )}
      <button class="quiet" aria-label=${t('Add Approvals')} aria-haspopup="dialog" title=${APPROVALS.about}
        @click=${() => this.emit('add-approvals')}>${drawIcon(APPROVALS.sign)}${APPROVALS.name}</button>
      <button class="quiet" aria-label=${t('Add Pattern')} aria-haspopup="dialog" title=${t('A vote, one task for each item, a group of steps and more')}
        @click=${() => this.emit('add-other')}>${icon('workflows')}${t('Pattern')}</button>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-palette': Palette;
  }
}
