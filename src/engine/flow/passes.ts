// A token's place among the passes: entering and leaving them, its branch's name, and its values.
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { type Branch, joinedBranch } from '../../workflow/graph/branches.js';
import { dominates, type Graph, type GraphEdge, type GraphNode } from '../../workflow/graph/graph.js';
import { deriveId, Slot } from '../run/ids.js';
import type { JoinState, Live } from '../run/live.js';
import type { Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { copyToken, type MovingToken } from '../run/moving-token.js';
import { contextAt, eachAt, overlay, valuesSince } from '../scopes/around.js';
import type { Pass, Place } from '../state.js';
import { startJoinClockAtDate } from '../time/join-clock.js';

/** The values with an output laid over them, as far as any expression can ask for it. */
export function carry(graph: Graph, values: JsonObject | undefined, output: JsonObject): JsonObject | undefined {
  const { branchKeys } = graph;
  if (branchKeys !== 'all' && branchKeys.size === 0) return values;
  const written = Object.entries(output).filter(([key]) => branchKeys === 'all' || branchKeys.has(key));
  return written.length > 0 ? overlay(values, Object.fromEntries(written)) : values;
}

/** What an edge's condition or a step's inputs can read. */
export function scopeAt(run: Pick<Run, 'graph' | 'live' | 'context'>, place: Place): Scope {
  const { branchKeys } = run.graph;
  const unread = branchKeys !== 'all' && branchKeys.size === 0;
  const branch = (unread ? undefined : valuesSince(run.live, place)) ?? {};
  return { context: contextAt(run.live, run.context, place), branch, each: eachAt(run.live, place) };
}

/** The place of a token that is done with the pass, having gathered these values in it. */
export function placeAfter(pass: Pass, values: JsonObject | undefined): Place {
  return { pass: pass.pass, via: pass.via, joined: pass.joined, values: overlay(pass.values, values) };
}

/** A token that comes to a split has left its old pass of that split, and the passes inside it. */
export function passLeftAt(live: Live, place: Place, split: GraphNode): Pass | undefined {
  let left: Pass | undefined;
  for (let pass = live.passOf(place); pass && !pass.scope; pass = live.passOf(pass)) {
    const node = live.nodeOf(pass);
    if (dominates(split, node)) left = pass;
    else if (dominates(node, split)) break;
  }
  return left;
}

/** Begins a pass of the split that the token stands at, opens its joins, and gives the token inside it. */
export function beginPass(run: Run, token: MovingToken, split: GraphNode): MovingToken {
  const { id, nodeId, branchId, seq, pass, via, joined, values } = token;
  const keepsSeq = run.writes || split.serves.some(({ settings }) => settings.timeout?.at);
  const begun: Mutable<Pass> = { id, nodeId, branchId };
  if (keepsSeq) begun.seq = seq;
  if (pass !== undefined) begun.pass = pass;
  if (via !== undefined) begun.via = via;
  if (joined) begun.joined = joined;
  if (values) begun.values = values;
  run.live.addPass(begun);
  const joinStates = split.serves.map(({ node }) =>
    run.live.addJoinState({ id: deriveId(id, node.id, Slot.join), nodeId: node.id, pass: id }),
  );
  for (const joinState of joinStates) {
    run.live.linkJoinState(joinState);
    startJoinClockAtDate(run, joinState, () => scopeAt(run, token));
    run.undecided.push(joinState);
  }
  const inside = copyToken(token);
  inside.pass = id;
  inside.via = inside.joined = inside.values = undefined;
  return inside;
}

/** The name, for this join, of the branch that the place is on. */
export function branchAt(live: Live, place: Place, joinState: JoinState): Branch {
  const edges: GraphEdge[] = [];
  for (let at = place, pass = live.passOf(at); pass; at = pass, pass = live.passOf(pass)) {
    const edge = at.via === undefined ? undefined : live.edge(at.via);
    if (pass === joinState.pass) {
      if (at.joined) edges.push(...joinedBranch(edge));
      else if (edge) edges.push(edge);
      break;
    }
    if (edge && !at.joined && joinState.join.forks.has(edge.source)) edges.push(edge);
  }
  return edges.length > 1 ? edges.toReversed() : edges;
}

/** The place of the token that comes out of a join. It stays in the pass while another join of it is open. */
export function placeBehind(joinState: JoinState, values: JsonObject | undefined, passGoesOn: boolean): Place {
  if (!passGoesOn) return placeAfter(joinState.pass, values);
  return { pass: joinState.pass.id, via: joinState.join.feeders[0]?.id, joined: true, values };
}
