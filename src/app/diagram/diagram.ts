import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { hasText } from '../../workflow/optional.js';
import { nameOf } from '../../workflow/reading.js';
import { plural } from '../ui/format.js';
import { DiagramFrame, READABLE } from './frame.js';
import { frameStyles } from './frame.styles.js';
import { grow } from './geometry.js';
import { type LinkedNode, type Links, linksOf, nameAt } from './links.js';
import { NO_OVERLAY, overlayOf, type InstanceProgress } from './overlay.js';
import { edgeLabel, summaryOf } from './words.js';

/**
 * A workflow's drawing to look at, with an instance's progress laid over it if one is given.
 * It takes the height that the drawing needs, within bounds, and leaves the page free to scroll.
 */
@customElement('ab-diagram')
export class Diagram extends DiagramFrame {
  static override styles = [
    frameStyles,
    css`
      :host { container-type: inline-size; }
      .frame {
        height: clamp(13rem, var(--wanted, 0px), min(30rem, 60dvh));
        border: 1px solid var(--line); border-radius: var(--radius-large);
      }
      .drawing { touch-action: pan-y; }
      summary { color: var(--muted); font-size: var(--text-small); }
      ol { padding-inline-start: var(--space-6); }
      @media print {
        .frame { height: auto; break-inside: avoid; }
        .drawing { position: static; max-height: 60vh; }
        .world { transform: none; }
      }
    `,
  ];

  @property({ attribute: false }) run: InstanceProgress | undefined;
  @state() private described = false;

  /** Paper has no frame to pan, so the whole drawing is scaled to the page. */
  private readonly printing = (event: Event) => {
    const { x, y, width, height } = grow(this.scene.bounds, 32);
    this.drawsAll = event.type === 'beforeprint';
    this.viewChanged();
    this.requestUpdate();
    this.performUpdate();
    if (this.drawsAll) this.drawing.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
    else this.drawing.removeAttribute('viewBox');
  };

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of ['beforeprint', 'afterprint']) addEventListener(type, this.printing);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const type of ['beforeprint', 'afterprint']) removeEventListener(type, this.printing);
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('run') || changed.has('workflow'))
      this.overlay = this.run ? overlayOf(this.workflow, this.run) : NO_OVERLAY;
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (!changed.has('workflow') && !changed.has('run')) return;
    const { width, height } = this.scene.bounds;
    const fitted = `clamp(${height * READABLE}px, ${(100 * height) / width}cqw, ${height}px)`;
    this.style.setProperty('--wanted', `calc(${fitted} + 7 * var(--space-4))`);
    if (!this.viewport.moved) this.showReadably();
  }

  private describe(links: Links, linked: LinkedNode) {
    const onward = linked.outgoing.map((edge) => {
      const when = edgeLabel(links, edge);
      return `${nameAt(links, edge.target)}${hasText(when) ? ` (${when})` : ''}`;
    });
    const status = this.run && (this.overlay.nodes.get(linked.node.id)?.text ?? 'Not reached');
    const parts = [summaryOf(links, linked), status, onward.length > 0 ? `Leads to ${onward.join('; ')}` : undefined];
    return html`<li><strong>${nameOf(linked.node)}</strong>: ${parts.filter(hasText).join('. ')}</li>`;
  }

  protected override render() {
    const links = linksOf(this.workflow);
    return html`
      <div class="frame">
        <svg class="drawing" role="img" tabindex="0" @keydown=${this.viewKey} @wheel=${this.wheel}
          aria-label="Diagram of ${this.workflow.name}, with ${plural(links.nodes.size, 'step')}. The same follows in words.">
          <g class="world">${this.renderScene()}</g>
        </svg>
        ${this.renderZoom()}
      </div>
      <details class="no-print" @toggle=${(event: ToggleEvent) => {
        this.described = event.newState === 'open';
      }}>
        <summary>The diagram in words</summary>
        ${this.described ? html`<ol class="stack tight small">${[...links.nodes.values()].map((linked) => this.describe(links, linked))}</ol>` : nothing}
      </details>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-diagram': Diagram;
  }
}
