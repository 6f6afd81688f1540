import { html, nothing, type PropertyValues, svg } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../../messages/t.js';
import type { Region } from '../../../workflow/compile.js';
import { hasText } from '../../../workflow/optional.js';
import { nameOf } from '../../../workflow/reading.js';
import { outline, pathOf } from '../../diagram/draw.js';
import { ARROWS, DiagramFrame } from '../../diagram/frame.js';
import { frameStyles } from '../../diagram/frame.styles.js';
import { boundsOf, type Box, GRID, type Point, spanning } from '../../diagram/geometry.js';
import type { Drag } from '../../diagram/gestures.js';
import { linksOf } from '../../diagram/links.js';
import { NO_OVERLAY, type Overlay } from '../../diagram/overlay.js';
import { type Scene, sceneOf } from '../../diagram/scene.js';
import { edgeLabel, summaryOf } from '../../diagram/words.js';
import { announce } from '../../ui/toast.js';
import type { CatalogueItem } from '../catalogue.js';
import { edgeSubject } from '../changes.js';
import { isPlaced, moveNodes } from '../edits/place.js';
import { EditEvent, SelectEvent } from '../events.js';
import { NOTHING, selectEdge, type Selection, selectNodes, subjectOf, toggled } from '../selection.js';
import { canvasStyles } from './canvas.styles.js';
import { dropDrag, handleDrag, marqueeDrag, moveDrag, type DragPreview } from './drags.js';
import { distance, edgeAt, type Handle, handlesOf, nodeAt } from './hit.js';
import { selectionTowards } from './arrow-keys.js';

const DOTS = 24;

/**
 * The drawing that can be edited, by mouse, touch and keyboard.
 *
 * @slot - Floats over the top of the drawing.
 * @fires workflow-edit
 * @fires workflow-select
 * @fires open-properties - Enter was pressed on the selection.
 * @fires open-step - The selection was double-clicked.
 */
@customElement('ab-canvas')
export class Canvas extends DiagramFrame {
  static override styles = [frameStyles, canvasStyles];

  @property({ attribute: false }) selection: Selection = NOTHING;
  @property({ attribute: false }) override overlay: Overlay = NO_OVERLAY;
  /** The selected join's split and branches. */
  @property({ attribute: false }) region: Region | undefined;
  /** It shows a run: nothing can be moved or connected, and the view follows the work. */
  @property({ type: Boolean }) playing = false;
  @state() preview: DragPreview | undefined;

  protected override get scene(): Scene {
    return this.preview?.scene ?? sceneOf(this.workflow);
  }

  override focus(): void {
    this.drawing.focus();
  }

  /** Follows a pointer that carries an item from the palette. Outside the frame it shows and drops nothing. */
  carry(item: CatalogueItem): (event: PointerEvent) => void {
    const drag = dropDrag(this, item);
    return (event) => {
      const at = this.gestures && this.viewport.toDrawing(this.gestures.inFrame(event));
      if (!at || distance(at, this.viewport.visible) > 0 || event.type === 'pointercancel') drag.cancel();
      else if (event.type === 'pointerup') drag.end(at);
      else drag.move(at);
    };
  }

  private reach(event: PointerEvent): number {
    return (event.pointerType === 'touch' ? 22 : 12) / Math.min(this.viewport.scale, 1);
  }

  private handleAt(event: PointerEvent, at: Point): Handle | undefined {
    const handles = this.playing ? [] : handlesOf(this.scene, this.selection);
    return handles.find((handle) => distance(at, spanning(handle.at, handle.at)) <= this.reach(event));
  }

  override dragFor(event: PointerEvent, from: Point): Drag | undefined {
    if (this.playing) return undefined;
    const handle = this.handleAt(event, from);
    if (handle) return handleDrag(this, handle);
    const held = nodeAt(this.scene, from);
    if (!held) return event.shiftKey ? marqueeDrag(this, from) : undefined;
    const isSelected = this.selection.nodeIds.includes(held.node.id);
    // A finger that lands on a node is more often panning, so it moves only what it has selected first.
    if (!isSelected && event.pointerType === 'touch') return undefined;
    return moveDrag(this, held, isSelected ? this.selection.nodeIds : [held.node.id], from);
  }

  override tap(event: PointerEvent, at: Point): void {
    const node = nodeAt(this.scene, at)?.node;
    const edge = node ? undefined : edgeAt(this.scene, at, this.reach(event))?.edge;
    const picked = node ? selectNodes(node.id) : edge ? selectEdge(edge.id) : NOTHING;
    const adds = event.shiftKey || event.ctrlKey || event.metaKey;
    this.dispatchEvent(new SelectEvent(adds ? toggled(this.selection, picked) : picked));
  }

  /** The canvas has the screen to itself, so here the wheel pans. */
  protected override wheel(event: WheelEvent): void {
    super.wheel(event);
    if (event.defaultPrevented) return;
    event.preventDefault();
    this.viewport.panBy(-event.deltaX, -event.deltaY);
  }

  private key(event: KeyboardEvent): void {
    const arrow = ARROWS.get(event.key);
    if (this.playing || event.altKey) return this.viewKey(event);
    if (arrow && event.shiftKey) this.nudge(arrow);
    else if (arrow) this.selectionTowards(arrow);
    else if (event.key === 'Enter') this.emit('open-properties');
    else if (event.key === 'Escape') this.escape();
    else return this.viewKey(event);
    event.preventDefault();
  }

  private escape(): void {
    if (!this.gestures?.abandon()) this.dispatchEvent(new SelectEvent(NOTHING));
  }

  private nudge({ x, y }: Point): void {
    if (this.selection.nodeIds.length === 0) return this.viewport.panBy(-x * 8 * GRID, -y * 8 * GRID);
    const workflow = moveNodes(this.workflow, this.selection.nodeIds, { x: x * 2 * GRID, y: y * 2 * GRID });
    this.dispatchEvent(new EditEvent({ workflow, label: t('Move'), mergeKey: 'nudge' }));
  }

  private selectionTowards(arrow: Point): void {
    const links = linksOf(this.workflow);
    const next = selectionTowards(links, this.scene, this.selection, arrow);
    this.dispatchEvent(new SelectEvent(next));
    const { nodeId = '', edgeId = '' } = subjectOf(next);
    const [linked, edge] = [links.nodes.get(nodeId), links.edges.get(edgeId)];
    const words = linked ? [nameOf(linked.node), summaryOf(links, linked), this.overlay.nodes.get(nodeId)?.text] : [];
    announce((edge ? [edgeSubject(links, edge), edgeLabel(links, edge)] : words).filter(hasText).join('. '));
  }

  private selectedBox(): Box | undefined {
    const { nodeId = '', edgeId = '' } = subjectOf(this.selection);
    const middle = this.scene.edges.get(edgeId)?.middle;
    return this.scene.nodes.get(nodeId)?.extent ?? (middle && boundsOf([spanning(middle, middle)]));
  }

  protected override focusBox(): Box {
    return (this.playing ? undefined : this.selectedBox()) ?? super.focusBox();
  }

  protected override viewChanged(): void {
    super.viewChanged();
    const { x, y, scale } = this.viewport;
    // The dots thin out as the drawing shrinks.
    const spacing = DOTS * scale * 2 ** Math.max(Math.ceil(Math.log2(0.6 / scale)), 0);
    Object.assign(this.drawing.parentElement?.style ?? {}, {
      backgroundSize: `${spacing}px ${spacing}px`,
      backgroundPosition: `${x}px ${y}px`,
    });
  }

  protected override updated(changed: PropertyValues<this>): void {
    if (this.viewport.width === 0 || this.preview) return;
    const before = changed.get('workflow');
    // Automatic layout may have moved everything; a node that the person placed must stay under their hand.
    const rearranged = before && !isPlaced(this.workflow) && (isPlaced(before) || !this.viewport.moved);
    const resized = before && JSON.stringify(sceneOf(before).bounds) !== JSON.stringify(this.scene.bounds);
    if (rearranged && resized) this.showReadably();
    const follow = this.playing
      ? changed.has('overlay') && this.focusBox()
      : changed.has('selection') && this.selectedBox();
    if (follow) this.viewport.reveal(follow);
  }

  private halos(kind: string, nodeIds: readonly (string | undefined)[], by = 5) {
    return nodeIds.map((id = '') => {
      const item = this.scene.nodes.get(id);
      return item ? outline(`halo ${kind}`, item, by) : nothing; // Not translated: class names.
    });
  }

  private bands(edgeIds: readonly (string | undefined)[]) {
    const paths = edgeIds.map((id = '') => pathOf(this.scene.edges.get(id)?.points ?? []));
    return svg`<path class="band" d=${paths.join('')} />`;
  }

  private renderUnder() {
    const { region, selection, preview } = this;
    return svg`
      ${region ? svg`<g class="region">${this.bands(region.edgeIds)}${this.halos('', region.nodeIds, 7)}${this.halos('origin', [region.splitId], 7)}</g>` : nothing}
      ${this.bands([...selection.edgeIds, preview?.edgeId])}
      ${this.halos('', selection.nodeIds)}${this.halos(preview?.refused ? 'refused' : '', [preview?.nodeId])}
      ${preview?.guides?.map(({ x, y, width, height }) => svg`<path class="preview" d="M${x} ${y}l${width} ${height}" />`)}`;
  }

  private renderOver() {
    const { line, box } = this.preview ?? {};
    if (line) return svg`<path class="preview" d=${pathOf(line)} />`;
    if (box) return svg`<rect class="preview" x=${box.x} y=${box.y} width=${box.width} height=${box.height} rx="8" />`;
    if (this.preview) return nothing;
    return handlesOf(this.scene, this.selection).map(
      ({ does, at }) => svg`<g class="handle ${does}" transform="translate(${at.x} ${at.y})">
        <title>${t('Drag to another step')}</title>
        <circle r=${does === 'connect' ? 10 : 6} />${does === 'connect' ? svg`<path class="sign" d="M-4.5 0h9M1-3.5 4.5 0 1 3.5" />` : nothing}
      </g>`,
    );
  }

  protected override render() {
    return html`<div class="frame">
      <svg class="drawing" role="application" tabindex="0" aria-label=${t('Canvas')} aria-describedby="keys"
        @keydown=${this.key} @wheel=${this.wheel} @dblclick=${() => this.emit('open-step')}>
        <g class="world" aria-hidden="true">
          ${this.playing ? nothing : this.renderUnder()}${this.renderScene()}${this.playing ? nothing : this.renderOver()}
        </g>
      </svg>
      <p id="keys" hidden>${t('The arrow keys go from step to step. Enter opens the properties, A adds a step and C connects one. O opens a group, and F folds it. The outline offers the same as a list.')}</p>
      <slot></slot>
      ${this.renderZoom()}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-canvas': Canvas;
  }
}
