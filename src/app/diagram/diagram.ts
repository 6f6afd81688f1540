import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { hasText } from '../../workflow/optional.js';
import { nameOf } from '../../workflow/reading.js';
import { icon } from '../ui/icons.js';
import { DiagramFrame, READABLE } from './frame.js';
import { frameStyles } from './frame.styles.js';
import { contains, grow, type Point, spanning } from './geometry.js';
import type { GroupPath } from './levels.js';
import { type LinkedNode, type Links, linksOf, nameAt } from './links.js';
import { canOpen, type Opened, openedAt } from './opened.js';
import { type InstanceProgress, NO_OVERLAY, overlayOf } from './overlay.js';
import { type Scene, sceneOf } from './scene.js';
import { renderTrail, trailStyles } from './trail.js';
import { edgeLabel, summaryOf } from './words.js';

const REDRAWS = ['workflow', 'run', 'path'];

/**
 * A workflow's drawing to look at, with an instance's progress laid over it if one is given.
 * It takes the height that the drawing needs, within bounds, and leaves the page free to scroll.
 */
@customElement('ab-diagram')
export class Diagram extends DiagramFrame {
  static override styles = [
    frameStyles,
    trailStyles,
    css`
      .trail { margin-bottom: var(--space-2); }
      .groups { margin-top: var(--space-2); }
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
  /** The groups and calls that have been opened. */
  @state() private path: GroupPath = [];
  private opened!: Opened;

  protected override get scene(): Scene {
    return sceneOf(this.opened.level);
  }

  override tap(_event: PointerEvent, at: Point): void {
    const point = spanning(at, at);
    const node = [...this.scene.nodes.values()].find(({ shape }) => contains(shape, point))?.node;
    if (node && canOpen(this.opened.level, node)) void this.open([...this.path, node.id]);
  }

  /** The button that was pressed goes with the level that it was on. */
  private async open(path: GroupPath): Promise<void> {
    this.path = path;
    await this.updateComplete;
    this.showAfresh();
    this.drawing.focus({ preventScroll: true });
  }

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

  protected override willUpdate(changed: PropertyValues): void {
    if (this.hasUpdated && !REDRAWS.some((name) => changed.has(name))) return;
    this.opened = openedAt(this.workflow, this.path);
    this.overlay = this.run ? overlayOf(this.opened.level, this.run, this.opened.prefix) : NO_OVERLAY;
  }

  protected override updated(changed: PropertyValues): void {
    if (!REDRAWS.some((name) => changed.has(name))) return;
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
    const status = this.run && (this.overlay.nodes.get(linked.node.id)?.text ?? t('Not reached'));
    const parts = [
      summaryOf(links, linked),
      status,
      onward.length > 0 ? t('Leads to {list}', { list: onward.join('; ') }) : undefined,
    ];
    return html`<li><strong>${nameOf(linked.node)}</strong>: ${parts.filter(hasText).join('. ')}</li>`;
  }

  private renderGroups() {
    const { level, trail } = this.opened;
    const groups = [...linksOf(level).nodes.values()].map(({ node }) => node).filter((node) => canOpen(level, node));
    const open = (id: string) => this.open([...trail.map((outer) => outer.id), id]);
    if (groups.length === 0) return nothing;
    return html`<div class="groups row no-print">${groups.map(
      (node) =>
        html`<button class="small" @click=${() => open(node.id)}>${icon('down')}${t('Open {name}', { name: nameOf(node) })}</button>`,
    )}</div>`;
  }

  protected override render() {
    const links = linksOf(this.opened.level);
    const group = this.opened.trail.at(-1);
    return html`
      ${renderTrail(this.workflow, this.opened, (path) => void this.open(path))}
      <div class="frame">
        <svg class="drawing" role="img" tabindex="0" @keydown=${this.viewKey} @wheel=${this.wheel}
          aria-label=${t('Diagram of {name}, with {count, plural, one {# step} other {# steps}}. The same follows in words.', { name: group ? nameOf(group) : this.workflow.name, count: links.nodes.size })}>
          <g class="world">${this.renderScene()}</g>
        </svg>
        ${this.renderZoom()}
      </div>
      ${this.renderGroups()}
      <details class="no-print" @toggle=${(event: ToggleEvent) => {
        this.described = event.newState === 'open';
      }}>
        <summary>${t('The diagram in words')}</summary>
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
