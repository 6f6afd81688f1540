// A token's place among the passes: entering and leaving them, its branch's name, and its values.
import type { Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { type Branch, joinedBranch } from '../../workflow/graph/branches.js';
import { dominates, type Graph, type GraphEdge, type GraphNode } from '../../workflow/graph/graph.js';
import { deriveId, Slot } from '../run/ids.js';
import type { JoinState, Live } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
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
  const { id, nodeId, branchId, pass, via, joined, values } = token;
  const keepsSeq = run.writes || split.serves.some(({ settings }) => settings.timeout?.at);
  run.live.addPass(
    compact<Pass>({ id, nodeId, branchId, seq: keepsSeq ? token.seq : undefined, pass, via, joined, values }),
  );
  const joinStates = split.serves.map(({ node }) =>
    run.live.addJoinState({ id: deriveId(id, node.id, Slot.join), nodeId: node.id, pass: id }),
  );
  for (const joinState of joinStates) {
    run.live.linkJoinState(joinState);
    startJoinClockAtDate(run, joinState, () => scopeAt(run, token));
    run.undecided.push(joinState);
  }
  return amend(token, { pass: id, via: undefined, joined: undefined, values: undefined });
}

/** The name, for this join, of the branch that the place is on. */
export function branchAt(live: Live, place: Place, joinState: JoinState): Branch {
  const edges: GraphEdge[] = [];
  for (let at = place, pass = live.passOf(at); pass; at = pass, pass = live.passOf(pass)) {
    const edge = at.via === undefined ? undefined : live.edge(at.via);
    if (pass === joinState.pass) {
      if (edge) edges.push(...(at.joined ? joinedBranch(edge) : [edge]));
      break;
    }
    if (edge && !at.joined && joinState.join.forks.has(edge.source)) edges.push(edge);
  }
  return edges.toReversed();
}

/** The place of the token that comes out of a join. It stays in the pass while another join of it is open. */
export function placeBehind(joinState: JoinState, values: JsonObject | undefined, passGoesOn: boolean): Place {
  if (!passGoesOn) return placeAfter(joinState.pass, values);
  return { pass: joinState.pass.id, via: joinState.join.feeders[0]?.id, joined: true, values };
}
