// The diagram of one process or subprocess, from left to right.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import { reach } from '../../../workflow/collections.js';
import { type Bounds, type Element, is } from '../model.js';
import { startsOf, structureOf } from '../read/structure.js';
import type { BpmnDocument } from './document.js';

interface Point {
  readonly x: number;
  readonly y: number;
}

const EVENT = 36;
const MARGIN = 80;
/** Dagre recurses, and slows sharply. Past this many elements, they are set in columns. */
const DAGRE_LIMIT = 400;

function sizeOf(node: Element, boundaries: number) {
  if (is(node, 'Activity')) return { width: Math.max(100, boundaries * (EVENT + 12) + 12), height: 80 };
  return is(node, 'Gateway') ? { width: 50, height: 50 } : { width: EVENT, height: EVENT };
}

const hostOf = (source: Element | undefined) => source?.attachedToRef ?? source;
const centreOf = ({ x, y, width, height }: Bounds): Point => ({ x: x + width / 2, y: y + height / 2 });

/** Each node's centre and, for each flow, points by turns between two columns and in one. */
function arrange(container: Element, flows: readonly Element[]) {
  const structure = structureOf(container);
  const { nodes } = structure;
  if (nodes.length + flows.length > DAGRE_LIMIT)
    return { centres: inColumns(container), bends: new Map<Element, Point[]>() };
  const keys = new Map<Element | undefined, string>(nodes.map((node, index) => [node, `n${index}`]));
  const key = (node: Element | undefined) => keys.get(hostOf(node)) ?? '';
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 80, ranksep: 70, edgesep: 40, marginx: MARGIN, marginy: MARGIN });
  for (const node of nodes) graph.setNode(key(node), sizeOf(node, structure.boundaries(node).length));
  const routed = flows.filter(({ sourceRef, targetRef }) => hostOf(sourceRef) !== targetRef);
  for (const flow of routed) {
    const weight = flow.sourceRef?.attachedToRef ? 1 : 3;
    graph.setEdge(
      key(flow.sourceRef),
      key(flow.targetRef),
      { weight, width: flow.name ? 60 : 0, height: 0, labelpos: 'c' },
      flow.id,
    );
  }
  layout(graph);
  return {
    centres: new Map(
      nodes.map((node): [Element, Point] => [
        node,
        { x: graph.node(key(node)).x ?? 0, y: graph.node(key(node)).y ?? 0 },
      ]),
    ),
    bends: new Map(
      routed.map((flow) => [
        flow,
        graph.edge(key(flow.sourceRef), key(flow.targetRef), flow.id).points?.slice(1, -1) ?? [],
      ]),
    ),
  };
}

function inColumns(container: Element): Map<Element, Point> {
  const structure = structureOf(container);
  const columns = new Map<Element, number>();
  const ordered = reach(startsOf(container), (node) => {
    const next = [node, ...structure.boundaries(node)]
      .flatMap((each) => structure.outgoing(each))
      .flatMap(({ targetRef }) => targetRef ?? []);
    for (const target of next) if (!columns.has(target)) columns.set(target, (columns.get(node) ?? 0) + 1);
    return next;
  });
  const rows: number[] = [];
  return new Map(
    [...new Set([...ordered, ...structure.nodes])].map((node) => {
      const column = columns.get(node) ?? 0;
      rows[column] = (rows[column] ?? 0) + 1;
      return [node, { x: 2 * MARGIN + column * 220, y: rows[column] * 160 }];
    }),
  );
}

/** A flow runs level, and changes height only between columns. One that goes back runs above or below. */
function waypoints(from: Bounds, to: Bounds, bends: readonly Point[], isFromBoundary: boolean): Point[] {
  const [start, end] = [centreOf(from), centreOf(to)];
  if (to.x < from.x + from.width) {
    const lane = bends[Math.floor(bends.length / 2)]?.y ?? Infinity;
    const isAbove = !isFromBoundary && lane < Math.min(from.y, to.y) - 10;
    const below = Math.max(from.y + from.height, to.y + to.height) + 40;
    const y = isAbove ? lane : Math.max(below, Number.isFinite(lane) ? lane : below);
    const edgeOf = (box: Bounds) => (isAbove ? box.y : box.y + box.height);
    const x = end.x - (start.x === end.x ? 10 : 0);
    return [
      { x: start.x, y: edgeOf(from) },
      { x: start.x, y },
      { x, y },
      { x, y: edgeOf(to) },
    ];
  }
  const bottom = from.y + from.height;
  const points = isFromBoundary
    ? [
        { x: start.x, y: bottom },
        { x: start.x, y: Math.max(bottom + 20, bends.length < 2 ? end.y : 0) },
      ]
    : [{ x: from.x + from.width, y: start.y }];
  const gaps = bends.length > 0 ? bends : [{ x: to.x - 30, y: 0 }];
  for (let at = 0; at < gaps.length; at += 2) {
    const [x, y, next] = [gaps[at]?.x ?? 0, points.at(-1)?.y ?? 0, gaps[at + 1]?.y ?? end.y];
    if (Math.abs(next - y) > 1) points.push({ x, y }, { x, y: next });
  }
  return [...points, { x: to.x, y: points.at(-1)?.y ?? end.y }];
}

/** A subprocess is drawn collapsed, and has a diagram of its own. */
export function diagramOf(document: BpmnDocument, container: Element): Element {
  const structure = structureOf(container);
  const flows = (container.flowElements ?? []).filter((each) => is(each, 'SequenceFlow'));
  const { centres, bends } = arrange(container, flows);
  const boxes = new Map<Element | undefined, Bounds>();
  for (const [node, centre] of centres) {
    const events = structure.boundaries(node);
    const size = sizeOf(node, events.length);
    const box = { x: Math.round(centre.x - size.width / 2), y: Math.round(centre.y - size.height / 2), ...size };
    boxes.set(node, box);
    for (const [index, event] of events.entries()) {
      boxes.set(event, {
        x: box.x + box.width - (index + 1) * (EVENT + 12),
        y: box.y + box.height - EVENT / 2,
        width: EVENT,
        height: EVENT,
      });
    }
  }
  const drawn = (type: string, bpmnElement: Element | undefined, members: object) =>
    document.create(`bpmndi:${type}`, { id: document.idFor(`${bpmnElement?.id}_di`), bpmnElement, ...members });
  const labelAt = (x: number, y: number) =>
    document.create('bpmndi:BPMNLabel', {
      bounds: document.create('dc:Bounds', { x: Math.round(x), y: Math.round(y), width: 80, height: 14 }),
    });
  const shapes = [...boxes].map(([node, box]) =>
    drawn('BPMNShape', node, {
      bounds: document.create('dc:Bounds', { ...box }),
      isMarkerVisible: is(node, 'ExclusiveGateway') || undefined,
      isExpanded: is(node, 'SubProcess') ? false : undefined,
    }),
  );
  const edges = flows.flatMap((flow) => {
    const [from, to] = [boxes.get(flow.sourceRef), boxes.get(flow.targetRef)];
    if (!from || !to) return [];
    const points = waypoints(from, to, bends.get(flow) ?? [], is(flow.sourceRef, 'BoundaryEvent'));
    const waypoint = points.map(({ x, y }) => document.create('dc:Point', { x: Math.round(x), y: Math.round(y) }));
    // Flows of one gateway share their first stretch, so a forward one has its label by its last.
    const label = flow.name && to.x > from.x + from.width ? labelAt(to.x - 84, centreOf(to).y + 4) : undefined;
    return drawn('BPMNEdge', flow, { waypoint, label });
  });
  const plane = drawn('BPMNPlane', container, { planeElement: [...shapes, ...edges] });
  return document.create('bpmndi:BPMNDiagram', { id: document.idFor(`${container.id}_diagram`), plane });
}
