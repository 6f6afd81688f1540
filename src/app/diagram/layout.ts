import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from '@dagrejs/dagre';
import type { WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { isFlow } from '../../workflow/reading.js';
import { boundsOf, CAPTION_WIDTH, type Point, sizeOf, snap, STEP } from './geometry.js';
import { drawingOf } from './kinds.js';
import type { Links } from './links.js';
import { edgeLabel } from './words.js';

export type Positions = ReadonlyMap<string, Point>;

const ROW_GAP = 56;
const COLUMN_GAP = 48;
const LABEL_ROOM = 96;
/** A label with more characters than this, such as a condition of several tests, is set wider. */
export const LONG_LABEL = 56;
/** Dagre recurses and slows sharply with the columns that edges span; past this many, rows are packed instead. */
const DAGRE_LIMIT = 250;
const LONGEST_RESERVED = 100;

export function positionOf({ position }: WorkflowNode): Point | undefined {
  return position && Number.isFinite(position.x) && Number.isFinite(position.y) ? position : undefined;
}

/** Where each node is drawn: where its author put it, or else by automatic layout. */
export function positionsOf(links: Links): Positions {
  const placed = new Map<string, Point>();
  for (const [id, { node }] of links.nodes) {
    const position = positionOf(node);
    if (position) placed.set(id, position);
  }
  if (placed.size === 0) return arrange(links);
  // The rest go in a row underneath, where they hide nothing.
  const bounds = boundsOf([...placed.values()].map((position) => ({ ...position, ...STEP })));
  let x = bounds.x;
  for (const id of links.nodes.keys()) {
    if (placed.has(id)) continue;
    placed.set(id, { x, y: bounds.y + bounds.height + ROW_GAP });
    x += STEP.width + COLUMN_GAP;
  }
  return placed;
}

let last: { readonly shape: string; readonly positions: Positions } | undefined;

/** Lays a workflow out from left to right. Loops are left out, since they are routed around afterwards. */
function arrange(links: Links): Positions {
  const edges = [...links.nodes.values()].flatMap(({ outgoing }) => outgoing.filter(({ id }) => !links.loops.has(id)));
  // Typing in a property makes a new definition of the same shape at every key.
  const shape = JSON.stringify([
    [...links.nodes].map(([id, { node }]) => [id, node.type]),
    edges.map((edge) => [edge.source, edge.target, isFlow(edge), labelRoom(links, edge)]),
  ]);
  if (last?.shape !== shape) {
    const columns = columnsOf(edges);
    const span = (edge: WorkflowEdge) => (columns.get(edge.target) ?? 0) - (columns.get(edge.source) ?? 0);
    const work = edges.reduce((sum, edge) => sum + span(edge), links.nodes.size);
    const centres = work <= DAGRE_LIMIT ? straightened(links, withDagre(links, edges)) : inRows(links, columns);
    last = { shape, positions: cornersOf(links, centres) };
  }
  return last.positions;
}

function labelRoom(links: Links, edge: WorkflowEdge): number {
  const { length } = edgeLabel(links, edge);
  if (length === 0) return 0;
  if (length > LONG_LABEL && !links.loops.has(edge.id)) return 2 * LABEL_ROOM;
  return length <= 6 ? LABEL_ROOM / 2 : LABEL_ROOM;
}

function cornersOf(links: Links, centres: Positions): Positions {
  const corners = new Map<string, Point>();
  for (const [id, { node }] of links.nodes) {
    const { x, y } = centres.get(id) ?? { x: 0, y: 0 };
    const { width, height } = sizeOf(node);
    corners.set(id, { x: snap(x - width / 2), y: snap(y - height / 2) });
  }
  return corners;
}

/** Each node's longest distance from the left. The edges come in reading order, so one sweep does it. */
function columnsOf(edges: readonly WorkflowEdge[]): ReadonlyMap<string, number> {
  const columns = new Map<string, number>();
  for (const { source, target } of edges) {
    columns.set(target, Math.max(columns.get(target) ?? 0, (columns.get(source) ?? 0) + 1));
  }
  return columns;
}

function withDagre(links: Links, edges: readonly WorkflowEdge[]): Positions {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', align: 'UL', nodesep: ROW_GAP, ranksep: COLUMN_GAP, edgesep: ROW_GAP });
  // Dagre keeps nodes in plain objects, where an id such as `__proto__` would not be safe.
  const keys = new Map([...links.nodes.keys()].map((id, index) => [id, `n${index}`]));
  const key = (id: string) => keys.get(id) ?? '';
  for (const [id, { node }] of links.nodes) {
    const width = drawingOf(node).shape === 'diamond' ? CAPTION_WIDTH : sizeOf(node).width;
    graph.setNode(key(id), { width, height: STEP.height });
  }
  for (const [index, edge] of edges.entries()) {
    // A short branch then stays by its split, and does not drift towards its join.
    const weight = (links.nodes.get(edge.source)?.outgoing.length ?? 0) > 1 ? 2 : 1;
    const label = { width: labelRoom(links, edge), height: 8, labelpos: 'c', weight } as const;
    graph.setEdge(key(edge.source), key(edge.target), { ...label }, `e${index}`);
  }
  // Branches stay in the order that they are tried, first on top, and so do not swap places after an edit.
  layout(graph, { useDynamic: false, disableOptimalOrderHeuristic: true });
  return new Map(
    [...links.nodes.keys()].map((id) => {
      const { x = 0, y = 0 } = graph.node(key(id));
      return [id, { x, y }];
    }),
  );
}

/**
 * Dagre puts a join level with its middle branch, so each fork would drop the main line a little.
 * This lifts a node to the row of the highest one that it continues, and what hangs below it along with it.
 */
function straightened(links: Links, centres: Positions): Positions {
  const lifted = new Map(centres);
  for (const [id, { incoming }] of links.nodes) {
    const centre = centres.get(id);
    if (!centre) continue;
    const rows = incoming.flatMap((edge) => {
      const [was, now] = [centres.get(edge.source), lifted.get(edge.source)];
      if (!was || !now || links.loops.has(edge.id)) return [];
      const first = links.nodes.get(edge.source)?.outgoing.find((other) => !links.loops.has(other.id));
      return first === edge ? now.y : centre.y + now.y - was.y;
    });
    const y = Math.min(centre.y, ...rows);
    const isInTheWay = ([otherId, other]: [string, Point]) =>
      otherId !== id && other.x === centre.x && other.y > y - STEP.height - ROW_GAP / 2 && other.y < centre.y;
    if (![...lifted].some(isInTheWay)) lifted.set(id, { x: centre.x, y });
  }
  return lifted;
}

/** A linear-time layout: each node takes the highest row that leads to it, or the next free one below. */
function inRows(links: Links, columns: ReadonlyMap<string, number>): Positions {
  const rows = new Map<string, number>();
  const nextFree: number[] = [];
  const centres = new Map<string, Point>();
  for (const [id, { incoming, flows }] of links.nodes) {
    const column = columns.get(id) ?? 0;
    const wanted = incoming.reduce((row, { source }) => Math.min(row, rows.get(source) ?? row), Infinity);
    const row = Math.max(Number.isFinite(wanted) ? wanted : 0, nextFree[column] ?? 0);
    rows.set(id, row);
    // The row stays taken for as long as the node's first edge runs along it.
    const until = Math.min(columns.get(flows[0]?.target ?? id) ?? 0, column + LONGEST_RESERVED);
    for (let passed = column; passed === column || passed < until; passed++)
      nextFree[passed] = Math.max(nextFree[passed] ?? 0, row + 1);
    centres.set(id, { x: column * (STEP.width + COLUMN_GAP + LABEL_ROOM / 2), y: row * (STEP.height + ROW_GAP) });
  }
  return centres;
}
