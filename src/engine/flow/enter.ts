import { type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import type { Firing, Visit } from '../history.js';
import type { Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Place } from '../state.js';
import { begin } from '../steps/node-types.js';
import { startTimers } from '../time/step-clock.js';
import { reachEnd } from './finish.js';
import { beginPass, passLeftAt, placeAfter, valuesSince } from './passes.js';

/** A token between two nodes. */
export interface Move {
  /** The id of the visit that it is about to make. */
  readonly id: string;
  readonly place: Place;
  readonly branchId: string;
  readonly from: readonly number[];
  readonly edge?: GraphEdge | undefined;
  readonly out?: true | undefined;
}

/** Opens a visit, with its history entry, its timers and, at a timed step, its pass. */
export function openVisit(run: Run, node: GraphNode, move: Move, firing?: Firing): MovingToken {
  const { id, edge } = move;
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
  run.journal.open(visit);

  const timers = startTimers(node, run.clock);
  // No copy runs ahead into a step that waits for home's confirmation.
  const out = node.def.config?.confirmedOnly ? undefined : move.out;
  const token = { id, nodeId: node.id, branchId, seq, pass, via, joined, values, timers, out };
  run.host.observe?.({ type: 'entered', node: node.def });
  return node.opensPass && isTimed(node) ? beginPass(run, token, node) : token;
}

export function enter(run: Run, node: GraphNode, move: Move, firing?: Firing): void {
  const token = openVisit(run, node, move, firing);
  if (run.policy.stopsAt(node)) {
    run.park(token, 'confirmation');
    return;
  }
  if (node.def.type === 'end') reachEnd(run, node, firing ? undefined : move.edge);
  begin(run, token);
}
