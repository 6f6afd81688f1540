// Edges run at right angles: out of the source, up or down to a lane, along it, and into the target.
import type { WorkflowEdge } from '../../workflow/format.js';
import { isFlow } from '../../workflow/reading.js';
import { boundsOf, type Box, centreOf, grow, overlaps, type Point, spanning } from './geometry.js';

/** A node as edges see it. */
export interface Anchor {
  /** What edges touch. */
  readonly shape: Box;
  /** What edges keep clear of: the shape and its caption. */
  readonly extent: Box;
}

export interface Route {
  readonly points: readonly Point[];
  /** The level stretch that belongs to this edge, and so carries its label. */
  readonly lane: readonly [Point, Point];
}

export interface Request {
  readonly edge: WorkflowEdge;
  readonly from: Anchor;
  readonly to: Anchor;
  readonly labelled: boolean;
  /** Several edges meet at the target, so this one keeps to its source's row as long as it can. */
  readonly gathers: boolean;
}

type Side = 'left' | 'right' | 'top' | 'bottom';

interface Port {
  readonly side: Side;
  readonly at: Point;
  /** Where the edge runs up or down next to this node. */
  readonly trunk: number;
}

interface Lane {
  readonly box: Box;
  readonly request: Request;
}

const STUB = 16;
const CLEARANCE = 24;
const LABEL_CLEARANCE = 22;
const PROBES = 8;
const COST = { node: 100_000, sharedLane: 10_000, bend: 40, lesserSide: 120 };

/** Routes edges one after another, around the nodes and off the lanes that are already taken. */
export class Router {
  readonly #obstacles: readonly Box[];
  readonly #lanes: Lane[] = [];
  /** What lies in the columns of the edge being routed; nothing else can be in its way. */
  #near: { readonly obstacles: readonly Box[]; readonly lanes: readonly Lane[] } = { obstacles: [], lanes: [] };

  constructor(obstacles: readonly Box[]) {
    this.#obstacles = obstacles;
  }

  route(request: Request): Route {
    const { x, width } = grow(boundsOf([request.from.extent, request.to.extent]), 2 * CLEARANCE);
    const isNear = (box: Box) => box.x < x + width && x < box.x + box.width;
    this.#near = { obstacles: this.#obstacles.filter(isNear), lanes: this.#lanes.filter(({ box }) => isNear(box)) };
    let best: { route: Route; cost: number } | undefined;
    for (const [rank, [exit, entry]] of portsFor(request).entries()) {
      for (const y of this.#lanesFor(request, exit, entry)) {
        const route = through(exit, y, entry);
        const clashes = this.#clashes(request, route);
        const cost = clashes + effort(route) + rank * COST.lesserSide;
        if (!best || cost < best.cost) best = { route, cost };
        if (clashes === 0 && rank === 0 && (y === exit.at.y || y === entry.at.y)) return this.#take(request, route);
      }
    }
    return this.#take(request, best?.route ?? directRoute(request));
  }

  #take(request: Request, route: Route): Route {
    this.#lanes.push({ box: grow(spanning(...route.lane), 6), request });
    return route;
  }

  *#lanesFor(request: Request, exit: Port, entry: Port): Generator<number> {
    const fits = (y: number) => admits(exit, y) && admits(entry, y);
    yield* (request.gathers ? [exit.at.y, entry.at.y] : [entry.at.y, exit.at.y]).filter(fits);
    // A catch edge passes under the signs of its step's other edges, which its label must not cover.
    const drop = request.edge.on ? 2 * CLEARANCE : CLEARANCE;
    const starts = [exit, entry].map(({ side, at }) => at.y + (side === 'top' ? -CLEARANCE : drop));
    for (const start of new Set(starts)) {
      for (const direction of [1, -1]) {
        const y = this.#freeLane(request, exit, entry, start, direction);
        if (fits(y)) yield y;
      }
    }
  }

  #freeLane(request: Request, exit: Port, entry: Port, start: number, direction: number): number {
    let y = start;
    for (let probe = 0; probe < PROBES; probe++) {
      const lane = spanning({ x: exit.trunk, y }, { x: entry.trunk, y });
      const room = grow(lane, 10);
      const blocker = this.#near.obstacles.find((box) => overlaps(box, room)) ?? this.#rival(request, lane);
      if (!blocker) break;
      y = direction < 0 ? blocker.y - CLEARANCE : blocker.y + blocker.height + CLEARANCE;
    }
    return y;
  }

  #rival(request: Request, lane: Box): Box | undefined {
    const inside = { ...lane, x: lane.x + 8, width: Math.max(lane.width - 16, 0) };
    // The edges under one step all have labels, and a catch edge's is often two lines tall.
    const withLabel = { ...inside, y: inside.y - LABEL_CLEARANCE, height: inside.height + 2 * LABEL_CLEARANCE };
    const needsRoom = ({ edge }: Request) =>
      edge.source === request.edge.source &&
      !isFlow(edge) &&
      !isFlow(request.edge) &&
      Boolean(edge.on ?? request.edge.on);
    return this.#near.lanes.find(
      (taken) =>
        overlaps(taken.box, needsRoom(taken.request) ? withLabel : inside) && !mayShare(taken.request, request),
    )?.box;
  }

  #clashes(request: Request, { points, lane }: Route): number {
    let cost = this.#rival(request, spanning(...lane)) ? COST.sharedLane : 0;
    for (const [index, point] of points.slice(1).entries()) {
      const stretch = spanning(points[index] ?? point, point);
      const leaving = index === 0 ? request.from.extent : undefined;
      const entering = index === points.length - 2 ? request.to.extent : undefined;
      if (this.#near.obstacles.some((box) => overlaps(box, stretch) && box !== leaving && box !== entering))
        cost += COST.node;
    }
    return cost;
  }
}

/** A route that looks at nothing else, for workflows too large to search. */
export function directRoute({ from, to, gathers }: Request): Route {
  const [exit, entry] = [portOf(from, 'right'), portOf(to, 'left')];
  if (exit.at.x > entry.at.x) return through(exit, Math.min(from.shape.y, to.shape.y) - CLEARANCE, entry);
  return through(exit, gathers ? exit.at.y : entry.at.y, entry);
}

/** Two edges may run as one only where nobody could misread it: unlabelled, with exactly one end in common. */
function mayShare(a: Request, b: Request): boolean {
  const oneEnd = (a.edge.source === b.edge.source) !== (a.edge.target === b.edge.target);
  return oneEnd && !a.labelled && !b.labelled;
}

/** How far from the middle of its side each kind of edge leaves, so that their signs do not cover each other. */
function slotOf({ on, isTimeout }: WorkflowEdge): number {
  if (!on) return isTimeout ? 2 : -1;
  if (on.error != null) return 3.2;
  return on.button == null ? -3.3 : -2.2;
}

/** The sides to try, best first. Timed edges leave by the bottom or top, and loops go over the top. */
function portsFor({ edge, from, to }: Request): (readonly [Port, Port])[] {
  const pair = (exit: Side, entry: Side, apart = 0) => [portOf(from, exit, apart), portOf(to, entry, -apart)] as const;
  const aside = (anchor: Anchor) => (anchor.shape === anchor.extent ? 20 : 0);
  if (from === to) return [pair('right', 'top')];
  const forward = to.shape.x >= from.shape.x + from.shape.width + STUB;
  if (!isFlow(edge)) {
    const apart = aside(from) * slotOf(edge);
    const pairs = [pair('bottom', 'left', apart), pair('top', 'left', apart)];
    return forward ? pairs : [pair('bottom', 'top'), pair('top', 'top', apart), ...pairs];
  }
  if (forward) return [pair('right', 'left')];
  const over = [portOf(from, 'top', aside(from)), portOf(to, 'top')] as const;
  // A caption sits under every shape but a step's, so only steps are entered or left from below.
  const fromBelow = aside(from) > 0 ? [pair('bottom', 'top')] : [];
  const intoBelow = aside(to) > 0 ? [pair('top', 'bottom'), pair('right', 'bottom')] : [];
  return [over, ...fromBelow, ...intoBelow, pair('right', 'top'), pair('right', 'left')];
}

function portOf({ shape, extent }: Anchor, side: Side, offset = 0): Port {
  const { x, y } = centreOf(shape);
  switch (side) {
    case 'left':
      return { side, at: { x: shape.x, y }, trunk: Math.min(shape.x - STUB - 8, extent.x - 8) };
    case 'right': {
      const edge = shape.x + shape.width;
      return { side, at: { x: edge, y }, trunk: Math.max(edge + STUB, extent.x + extent.width + 8) };
    }
    case 'top':
      return { side, at: { x: x + offset, y: shape.y }, trunk: x + offset };
    case 'bottom':
      return { side, at: { x: x + offset, y: shape.y + shape.height }, trunk: x + offset };
  }
}

function admits({ side, at }: Port, y: number): boolean {
  return side === 'top' ? y <= at.y - STUB : side !== 'bottom' || y >= at.y + STUB;
}

function through(exit: Port, y: number, entry: Port): Route {
  const cramped = exit.side === 'right' && entry.side === 'left' && exit.at.x < entry.at.x && exit.trunk > entry.trunk;
  const middle = (exit.at.x + entry.at.x) / 2;
  const lane = [
    { x: cramped ? middle : exit.trunk, y },
    { x: cramped ? middle : entry.trunk, y },
  ] as const;
  const all = [exit.at, { x: lane[0].x, y: exit.at.y }, ...lane, { x: lane[1].x, y: entry.at.y }, entry.at];
  const points: Point[] = [];
  for (const point of all) {
    const [before, corner] = [points.at(-2), points.at(-1)];
    if (corner?.x === point.x && corner.y === point.y) continue;
    const inLine =
      before && corner && (['x', 'y'] as const).some((k) => before[k] === corner[k] && corner[k] === point[k]);
    if (inLine) points.pop();
    points.push(point);
  }
  return { points, lane };
}

function effort({ points }: Route): number {
  return points.reduce((sum, point, index) => {
    const { width, height } = spanning(points[index - 1] ?? point, point);
    return sum + width + height + COST.bend;
  }, 0);
}
