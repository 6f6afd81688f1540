// Takes answers of earlier rounds out of the context and out of `branch`. They stay in the history.
import { getOwn, type JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { keysReadLeaving } from '../../workflow/flow-checks/context-keys.js';
import { dominates, type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import { bypassedAt, repeatableNodes, stepsOfBranches } from '../../workflow/graph/rounds.js';
import { branchAt, placeBehind } from '../flow/passes.js';
import type { ValueChange } from '../history.js';
import type { JoinState } from '../run/live.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import { changeWrites, contextOf, hasOwnValues, mergeAt, writesAt } from '../scopes/own-values.js';
import type { Place, Write } from '../state.js';
import { declaredWriters } from './writes.js';

/** The ids of the edges that begin the branch which the place is on, or all that it stands for. */
function firstEdges(run: Run, place: Place, joinState: JoinState): string[] {
  const { join } = joinState;
  const last = branchAt(run.live, place, joinState).at(-1);
  // What comes out of an inner join of the same split stands for every edge that leads to that join.
  const inner =
    place.joined && join.inner.find(({ split, feeders }) => split === join.split && feeders[0]?.id === place.via);
  const edges = inner ? inner.feeders : last ? [last] : join.feeders;
  return edges.map(({ id }) => id);
}

/** Notes that a branch which was sent to the join will not arrive. */
export function loseBranch(run: Run, joinState: JoinState, place: Place): void {
  if (!run.writes || joinState.list) return;
  run.reviseJoinState(joinState, {
    lost: [...new Set([...(joinState.record.lost ?? []), ...firstEdges(run, place, joinState)])],
  });
}

/** Version 0.1 kept no list of lost branches. Where its incident says that there is one, each that has not arrived is. */
function lostUnderVersion1({ live }: Run, { record, pass, join, arrivals }: JoinState): string[] {
  const code = pass.seq === undefined ? live.incidents.get(record.id)?.code : undefined;
  if (code !== 'BRANCH_CANCELLED' && code !== 'BRANCH_LEFT') return [];
  const arrived = new Set(arrivals.flatMap(({ branch }) => branch));
  return join.feeders.map(({ id }) => id).filter((id) => !arrived.has(id));
}

/** As a join fires, clears what the branches that it goes on without answered in earlier passes. */
export function clearMissingBranches(run: Run, joinState: JoinState): void {
  const { live } = run;
  const writes = joinState.list ? undefined : writesAt(run, joinState.record);
  if (!writes?.size) return;
  const lost = [...(joinState.record.lost ?? []), ...lostUnderVersion1(run, joinState)];
  if (joinState.awaited === 0 && lost.length === 0) return;
  const stillOut = [
    ...joinState.tokens.values().flatMap((id) => live.token(id) ?? []),
    ...joinState.inner.values().map((inner) => placeBehind(inner, undefined, true)),
  ];
  const missing = [...lost, ...stillOut.flatMap((place) => firstEdges(run, place, joinState))];
  const steps = stepsOfBranches(
    joinState.join,
    missing.map((id) => live.edge(id)),
  );
  const began = joinState.pass.seq ?? 1;
  // A timed step is its own split, and lies on the branches that it sends.
  if (isTimed(joinState.join.split) && stillOut.some(({ pass, via }) => pass === joinState.pass.id && !via))
    steps.add(joinState.join.split);
  const stale = [...writes.values()].filter(
    (write) => write.seq < began && stepsAround(live.nodeOf(write)).some((step) => steps.has(step)),
  );
  clear(run, joinState.join.node, joinState.record, stale);
}

/** Under `freshRounds`, clears the answers of the steps that the token leaves out by taking these edges. */
export function clearBypassed(run: Run, token: MovingToken, node: GraphNode, taken: readonly GraphEdge[]): MovingToken {
  const { live } = run;
  const writes = node.defaults.freshRounds ? writesAt(run, token) : undefined;
  if (!writes?.size || taken.length === node.outgoing.length - node.sides.length) return token;
  const passBegan = live.passOf(token)?.seq ?? Infinity;
  // What a step inside a drawn subflow wrote counts as that subflow's.
  const stepOf = (write: Write) => stepsAround(live.nodeOf(write)).find(({ parent }) => parent === node.parent);
  const earlier = [...writes.values()].filter((write) => {
    const step = stepOf(write);
    if (!step || live.nodeOf(write).def.config?.keepAnswer) return false;
    // Where another way leads to the step, a parallel branch may have been there in this very round.
    const isEarlier = write.seq < (dominates(node, step) ? token.seq : passBegan);
    return isEarlier && step.finished <= node.finished && !step.def.config?.keepAnswer;
  });
  if (earlier.length === 0) return token;

  const bypassed = bypassedAt(node, taken);
  const stale = earlier.filter((write) => {
    const step = stepOf(write);
    if (!step || isCorrection(run, write)) return false;
    if (step === node) return taken[0]?.isExit;
    if (!bypassed?.canSendBack.has(step)) return bypassed?.steps.has(step);
    // What a step on the way back was told stands. Its own decision to go back was about that round alone.
    return !write.corrects && (bypassed.steps.has(step) || keysReadLeaving(step).includes(write.key));
  });
  return stale.length === 0 ? token : amend(token, { values: clear(run, node, token, stale) });
}

/** Whether the value replaced an answer to the same question from before the loop. Clearing it would lose both. */
function isCorrection({ graph }: Run, { key, corrects }: Write): boolean {
  const askers = corrects ? (declaredWriters(graph).get(key) ?? []) : [];
  return askers.some((node) => !repeatableNodes(graph).has(node));
}

/** Gives the place's own values without the cleared keys. */
function clear(run: Run, at: GraphNode, place: Place, stale: readonly Write[]): JsonObject | undefined {
  const { live } = run;
  const keys = new Set(stale.map(({ key }) => key));
  const context = contextOf(run, place);
  const changes = stale.flatMap(({ key, nodeId }): ValueChange[] => {
    const from = getOwn(context, key) ?? null;
    return from === null ? [] : [{ key, from, nodeId }];
  });
  changeWrites(run, place, (writes) => {
    for (const key of keys) writes.delete(key);
  });
  if (changes.length > 0) {
    mergeAt(run, place, Object.fromEntries(changes.map(({ key }) => [key, null])));
    const steps = [...new Set(changes.map(({ nodeId = '' }) => live.nodeOf({ nodeId }).name))];
    run.note('cleared', at, fact('note.cleared', { steps }), { changes });
  }

  const hasStale = (values: JsonObject | undefined) => Object.keys(values ?? {}).some((key) => keys.has(key));
  const without = (values: JsonObject | undefined) =>
    values && Object.fromEntries(Object.entries(values).filter(([key]) => !keys.has(key)));
  for (let pass = live.passOf(place); pass && !hasOwnValues(pass); pass = live.passOf(pass)) {
    if (hasStale(pass.values)) live.replacePass({ ...pass, values: without(pass.values) });
  }
  return without(place.values);
}
