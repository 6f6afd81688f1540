import { html } from 'lit';
import { property, query } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { AppElement } from '../ui/element.js';
import { drawIcon, icon } from '../ui/icons.js';
import { drawEdge, drawLabel, drawNode, pathOf } from './draw.js';
import { type Box, boundsOf, contains, grow, overlaps, type Point } from './geometry.js';
import { type Drag, Gestures, type Handling } from './gestures.js';
import { NO_OVERLAY, type Overlay } from './overlay.js';
import { type Scene, type SceneEdge, type SceneNode, sceneOf } from './scene.js';
import { Viewport } from './viewport.js';

const FIT_ICON = 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5';
const ZOOM_STEP = 1.3;
const PAN_STEP = 64;
/** The smallest scale at which a drawing first appears. Fit goes smaller. */
export const READABLE = 0.65;
const LEGIBLE = 0.25;
/** Past this many nodes and edges, only those near the frame are in the page. */
const CULL_FROM = 200;
const MOST_EDGES_DRAWN = 2000;

export const ARROWS: ReadonlyMap<string, Point> = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/**
 * A workflow's drawing in a frame that pans and zooms: what the diagram and the designer's canvas share.
 * Panning and zooming change one attribute and render nothing.
 */
export abstract class DiagramFrame extends AppElement implements Handling {
  @property({ attribute: false }) workflow: Workflow = { id: '', name: '', nodes: [], edges: [] };

  @query('.drawing') protected drawing!: SVGSVGElement;
  @query('.world') private world!: SVGGElement;

  overlay: Overlay = NO_OVERLAY;
  protected gestures: Gestures | undefined;
  protected readonly viewport = new Viewport(() => this.viewChanged());
  protected drawsAll = false;
  private drawn: Box | undefined;
  private readonly resizes = new ResizeObserver(([entry]) => {
    if (!entry || entry.contentRect.width === 0) return;
    this.viewport.width = entry.contentRect.width;
    this.viewport.height = entry.contentRect.height;
    this.resized();
  });

  dragFor?(event: PointerEvent, from: Point): Drag | undefined;
  tap?(event: PointerEvent, at: Point): void;

  protected get scene(): Scene {
    return sceneOf(this.workflow);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.resizes.observe(this.drawing.parentElement ?? this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  protected override firstUpdated(): void {
    this.gestures = new Gestures(this.drawing, this.viewport, this);
    this.resizes.observe(this.drawing.parentElement ?? this);
  }

  protected resized(): void {
    if (this.viewport.moved) this.viewChanged();
    else this.showReadably();
  }

  /** Shows the whole drawing, however small that makes it. */
  fit(): void {
    this.viewport.fit(this.scene.bounds, this.focusBox());
    this.viewport.moved = this.viewport.scale < READABLE;
  }

  /** Shows a drawing that has taken another's place. */
  showAfresh(): void {
    this.showReadably();
    this.requestUpdate();
  }

  protected showReadably(): void {
    if (this.viewport.width > 0) this.viewport.fit(this.scene.bounds, this.focusBox(), READABLE);
  }

  /** Where the work is: an incident, else an open step, else the start. */
  protected focusBox(): Box {
    const marks = [...this.overlay.nodes];
    const [id] =
      marks.find(([, { look }]) => look === 'error') ?? marks.find(([, { look }]) => look === 'active') ?? [];
    const [first] = this.scene.nodes.values();
    return ((id === undefined ? undefined : this.scene.nodes.get(id)) ?? first)?.extent ?? boundsOf([]);
  }

  protected viewChanged(): void {
    const { x, y, scale, visible } = this.viewport;
    this.world.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
    this.world.classList.toggle('distant', scale < LEGIBLE && !this.drawsAll);
    if (this.drawn && (!contains(this.drawn, visible) || this.drawn.width > 6 * visible.width)) this.requestUpdate();
  }

  /** Only a pinch on a trackpad, or the wheel with Ctrl, zooms: the wheel alone is left to scroll the page. */
  protected wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    this.viewport.zoomBy(2 ** (-Math.min(Math.max(event.deltaY, -30), 30) / 100), this.gestures?.inFrame(event));
  }

  protected viewKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = ARROWS.get(event.key);
    if (arrow) this.viewport.panBy(-arrow.x * PAN_STEP, -arrow.y * PAN_STEP);
    else if (event.key === '+' || event.key === '=') this.viewport.zoomBy(ZOOM_STEP);
    else if (event.key === '-') this.viewport.zoomBy(1 / ZOOM_STEP);
    else if (event.key === '0') this.fit();
    else return;
    event.preventDefault();
  }

  protected inView(): { readonly nodes: readonly SceneNode[]; readonly edges: readonly SceneEdge[] } {
    const { nodes, edges } = this.scene;
    const { visible } = this.viewport;
    const drawn =
      !this.drawsAll && nodes.size + edges.size > CULL_FROM
        ? grow(visible, Math.max(visible.width, visible.height) / 2)
        : undefined;
    this.drawn = drawn;
    const near = ({ extent }: SceneNode | SceneEdge) => !drawn || overlaps(drawn, extent);
    // Every edge of a wide fork passes the frame, most of them hidden under the others.
    const fromView = ({ middle }: SceneEdge) => Math.hypot(middle.x - visible.x, middle.y - visible.y);
    const passing = [...edges.values()].filter(near);
    if (passing.length > MOST_EDGES_DRAWN) passing.sort((a, b) => fromView(a) - fromView(b));
    return { nodes: [...nodes.values()].filter(near), edges: passing.slice(0, MOST_EDGES_DRAWN) };
  }

  /** Each part is guarded by what it looks like, so that moving one node redraws little else. */
  protected renderScene() {
    const { nodes, edges } = this.inView();
    const { overlay } = this;
    const edgeId = ({ edge }: SceneEdge) => edge.id;
    const marked = ({ edge }: SceneEdge) => overlay.edges.has(edge.id);
    const lines = (items: readonly SceneEdge[]) =>
      repeat(items, edgeId, (item) => {
        const look = overlay.edges.get(item.edge.id);
        return guard([item.edge, pathOf(item.points), look], () => drawEdge(item, look));
      });
    return [
      lines(edges.filter((item) => !marked(item))),
      lines(edges.filter(marked)),
      repeat(
        edges.filter(({ label }) => label),
        edgeId,
        drawLabel,
      ),
      repeat(
        nodes,
        ({ node }) => node.id,
        (item) => {
          const mark = overlay.nodes.get(item.node.id);
          const looks = [
            item.node,
            item.shape.x,
            item.shape.y,
            item.sign,
            item.join,
            item.split,
            item.note.join(),
            mark,
          ];
          return guard(looks, () => drawNode(item, mark));
        },
      ),
    ];
  }

  protected renderZoom() {
    const button = (label: string, symbol: unknown, run: () => void) =>
      html`<button class="quiet small icon-only" aria-label=${label} title=${label} data-repeats @click=${run}>${symbol}</button>`;
    return html`<div class="zoom no-print">
      ${button(t('Zoom out'), icon('remove'), () => this.viewport.zoomBy(1 / ZOOM_STEP))}
      ${button(t('Zoom in'), icon('add'), () => this.viewport.zoomBy(ZOOM_STEP))}
      ${button(t('Fit to view'), drawIcon(FIT_ICON), () => this.fit())}
    </div>`;
  }
}
