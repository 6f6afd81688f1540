import type { Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { hasText } from '../../workflow/optional.js';
import { nameOf } from '../../workflow/reading.js';
import {
  boundsOf,
  type Box,
  boxAround,
  CAPTION_WIDTH,
  centreOf,
  type Point,
  sizeOf,
  spanning,
  STEP,
} from './geometry.js';
import { drawingOf } from './kinds.js';
import { LONG_LABEL, positionsOf } from './layout.js';
import { type LinkedNode, type Links, linksOf } from './links.js';
import { type Anchor, directRoute, type Route, Router } from './route.js';
import { signOf } from './signs.js';
import { NAME_FONT, NOTE_FONT, wrap } from './text.js';
import { eachWords, edgeLabel, joinWords, noteOf, splitWords } from './words.js';

export interface SceneNode extends Anchor {
  readonly node: WorkflowNode;
  readonly position: Point;
  readonly name: readonly string[];
  /** Smaller lines under the name: who does a step, or a gateway's rule. */
  readonly note: readonly string[];
  /** What the node's join and split do, in a word or two. */
  readonly join: string | undefined;
  readonly split: string | undefined;
  readonly sign: string;
  /** It is run once for each item of a list, and is drawn as a stack. */
  readonly repeats: boolean;
}

export interface SceneEdge {
  readonly edge: WorkflowEdge;
  readonly points: readonly Point[];
  readonly middle: Point;
  readonly label: { readonly text: string; readonly lines: readonly string[]; readonly box: Box } | undefined;
  readonly extent: Box;
}

/** A workflow with everything measured and placed, ready to draw. */
export interface Scene {
  readonly nodes: ReadonlyMap<string, SceneNode>;
  readonly edges: ReadonlyMap<string, SceneEdge>;
  readonly bounds: Box;
}

export const LINE_HEIGHT = { name: 16, note: 14 };
/** The search for a clear route costs nodes times edges, so it stops at this many of both together. */
const SEARCH_LIMIT = 1500;

export const sceneOf = oncePer((workflow: Workflow) => build(linksOf(workflow)));

function build(links: Links): Scene {
  const positions = positionsOf(links);
  const nodes = new Map<string, SceneNode>();
  for (const [id, linked] of links.nodes) nodes.set(id, placeNode(links, linked, positions.get(id) ?? { x: 0, y: 0 }));
  return connected(links, nodes, links.edges.values(), new Map());
}

/** The scene in the middle of a drag. Only the edges of the nodes that move are routed again, to keep a frame short. */
export function sceneWhileMoving(workflow: Workflow, nodeIds: readonly string[], by: Point): Scene {
  const [links, scene] = [linksOf(workflow), sceneOf(workflow)];
  const nodes = new Map(scene.nodes);
  const pulled = new Set<WorkflowEdge>();
  for (const id of nodeIds) {
    const [linked, position] = [links.nodes.get(id), nodes.get(id)?.position];
    if (!linked || !position) continue;
    nodes.set(id, placeNode(links, linked, { x: position.x + by.x, y: position.y + by.y }));
    for (const edge of [...linked.incoming, ...linked.outgoing]) pulled.add(edge);
  }
  return connected(links, nodes, pulled, new Map(scene.edges));
}

function connected(
  links: Links,
  nodes: Scene['nodes'],
  toRoute: Iterable<WorkflowEdge>,
  edges: Map<string, SceneEdge>,
): Scene {
  const extents = [...nodes.values()].map(({ extent }) => extent);
  const router = nodes.size + links.edges.size <= SEARCH_LIMIT ? new Router(extents) : undefined;
  const requests = [...toRoute].flatMap((edge) => {
    const [from, to] = [nodes.get(edge.source), nodes.get(edge.target)];
    if (!from || !to) return [];
    const gathers = links.nodes.get(edge.source)?.flows.length === 1;
    const reach = Math.abs(to.shape.x - from.shape.x) + Math.abs(to.shape.y - from.shape.y);
    const text = edgeLabel(links, edge);
    return [{ edge, from, to, gathers, reach, text, labelled: text !== '' }];
  });
  // Short edges choose first, so that long ones go around them.
  for (const request of requests.toSorted((a, b) => a.reach - b.reach)) {
    edges.set(request.edge.id, placeEdge(request.edge, request.text, router?.route(request) ?? directRoute(request)));
  }
  return { nodes, edges, bounds: boundsOf([...extents, ...[...edges.values()].map(({ extent }) => extent)]) };
}

function placeNode(links: Links, linked: LinkedNode, position: Point): SceneNode {
  const { node } = linked;
  const cell = { x: position.x, y: position.y, ...sizeOf(node) };
  const each = eachWords(links, node);
  const common = {
    node,
    position,
    join: joinWords(links, linked)?.short,
    split: splitWords(linked)?.short,
    sign: signOf(linked),
    repeats: each !== undefined,
  };
  const form = drawingOf(node).shape;
  if (form === 'box') {
    const width = STEP.width - 52;
    const name = wrap(nameOf(node), NAME_FONT, width, 2).lines;
    const text = each ? [each.list, each.rule?.short].filter(hasText).join('; ') : noteOf(links, linked);
    const note = wrap(text, NOTE_FONT, width, each ? (name.length > 1 ? 2 : 3) : 1).lines;
    return { ...common, shape: cell, extent: cell, name, note };
  }
  const side = form === 'diamond' ? 52 : 40;
  const shape = boxAround(centreOf(cell), { width: side, height: side });
  const name = wrap(nameOf(node), NAME_FONT, CAPTION_WIDTH, 2);
  const note = wrap(noteOf(links, linked), NOTE_FONT, CAPTION_WIDTH, 2);
  const width = Math.max(side, name.width, note.width);
  const height = side + 6 + name.lines.length * LINE_HEIGHT.name + note.lines.length * LINE_HEIGHT.note;
  const extent = { x: centreOf(cell).x - width / 2, y: shape.y, width, height };
  return { ...common, shape, extent, name: name.lines, note: note.lines };
}

function placeEdge(edge: WorkflowEdge, text: string, { points, lane }: Route): SceneEdge {
  const stretch = spanning(...lane);
  const middle = centreOf(stretch);
  const [least, most] = text.length > LONG_LABEL ? [176, 320] : [64, 144];
  const room = Math.min(Math.max(Math.floor(stretch.width / 16) * 16, least), most);
  const { lines, width } = wrap(text, NOTE_FONT, room, 8);
  const box = boxAround(middle, { width: width + 12, height: lines.length * LINE_HEIGHT.note + 6 });
  const extent = boundsOf([box, ...points.map((point) => spanning(point, point))]);
  return { edge, points, middle, label: lines.length > 0 ? { text, lines, box } : undefined, extent };
}
