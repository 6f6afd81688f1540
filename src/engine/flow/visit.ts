import { type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import { liftStops } from '../catches/stops.js';
import type { Firing, Visit } from '../history.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { countBeside, isItemScope, ownItem, scopesAround, valuesSince } from '../scopes/around.js';
import type { Place } from '../state.js';
import { startTimers } from '../time/step-clock.js';
import { beginPass, passLeftAt, placeAfter } from './passes.js';

/** A token between two nodes. */
export interface Move {
  /** The id of the visit that it is about to make. */
  readonly id: string;
  readonly place: Place;
  readonly branchId: string;
  /** The entry of the visit that it left, or those of a join's arrivals; then the last ones inside those. */
  readonly from: readonly number[];
  readonly edge?: GraphEdge | undefined;
  readonly out?: true | undefined;
  readonly pressId?: string | undefined;
}

/** What a move from the token's visit comes from. */
export function entriesBehind({ seq, through }: MovingToken): number[] {
  return through ? [seq, ...through] : [seq];
}

/** Opens a visit, with its history entry, its timers and, at a timed step, its pass. Those of an item are the whole's. */
export function openVisit(run: Run, node: GraphNode, move: Move, firing?: Firing): MovingToken {
  const { id, edge } = move;
  const isItem = node.forEach !== undefined && ownItem(run.live, move.place) !== undefined;
  const left = node.opensPass ? passLeftAt(run.live, move.place, node) : undefined;
  const { pass, via, joined, values } = left ? placeAfter(left, valuesSince(run.live, move.place, left)) : move.place;
  const branchId = left?.branchId ?? move.branchId;

  const seq = run.journal.length;
  const visit: Mutable<Visit> = { seq, id, nodeId: node.id, nodeName: node.name, branchId, enteredOn: run.now };
  if (edge) visit.edgeId = edge.id;
  if (edge?.def.condition) visit.edgeCondition = edge.def.condition;
  if (move.from.length > 0) visit.from = move.from;
  if (run.dueOn) visit.dueOn = run.dueOn;
  if (firing) visit.join = firing;
  if (move.pressId) visit.pressId = move.pressId;
  if (isItem || node.parent) placeInScopes(run, visit, move.place);
  run.journal.open(visit);
  if (run.stops.length > 0) liftStops(run, node, move.place);

  const timers = isItem ? undefined : startTimers(node, run.clock);
  // No copy runs ahead into a step that waits for home's confirmation.
  const out = node.def.config?.confirmedOnly && !isItem ? undefined : move.out;
  const token = { id, nodeId: node.id, branchId, seq, pass, via, joined, values, timers, out };
  run.host.observe?.({ type: 'entered', node });
  return node.opensPass && isTimed(node) && !isItem ? beginPass(run, token, node) : token;
}

function placeInScopes({ live }: Run, visit: Mutable<Visit>, place: Place): void {
  const scopes = scopesAround(live, place);
  const container = scopes.find((pass) => !isItemScope(pass));
  if (container) visit.within = container.scope.seq;
  const item = scopes.find(isItemScope);
  if (!item) return;
  const { index, value } = item.scope;
  const count = countBeside(live, item);
  visit.item = item.scope.visit === visit.id ? { index, count, value } : { index, count };
}
