import { type Scope, testCondition } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import type { GraphNode, Join } from '../../workflow/graph/graph.js';
import { failure } from '../flow/errors.js';
import { branchAt } from '../flow/passes.js';
import type { Move } from '../flow/visit.js';
import { loseBranch } from '../rounds/clear.js';
import type { NodeError } from '../run/host.js';
import type { JoinState } from '../run/live.js';
import type { MovingToken } from '../run/moving-token.js';
import { compact, type Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { eachAt, eachOf, overlay, type ScopePass, valuesSince } from '../scopes/around.js';
import { contextOf } from '../scopes/own-values.js';
import type { Arrival, ItemScope, Place } from '../state.js';
import { startJoinClock } from '../time/join-clock.js';
import { behaviourOf } from './kinds.js';

/** Takes a token in at a waiting join. The join decides later, when nothing can move. */
export function arrive(run: Run, join: Join, move: Move): void {
  const { live } = run;
  const { place, edge } = move;
  const from = move.from[0] ?? 0;
  const joinState = admit(run, live.joinStateFor(place, join), place, { join: join.node, source: edge?.source, from });
  if (!joinState) return;
  const branch = branchAt(live, place, joinState).map(({ id }) => id);
  const values = valuesSince(live, place, joinState.pass);
  const arrival: Mutable<Arrival> = { id: move.id, join: joinState.record.id, from, branch };
  if (edge) arrival.edgeId = edge.id;
  if (values) arrival.values = values;
  if (move.from.length > 1) arrival.through = move.from.slice(1);
  takeIn(run, joinState, arrival, move.out);
}

/** Takes an item that is done in at the join of its list. */
export function arriveAsItem(run: Run, token: MovingToken, item: ScopePass<ItemScope>): void {
  const { live } = run;
  const { id, seq: from, through, values } = token;
  const joinState = admit(run, live.joinOfList(item.pass), token, {
    join: live.nodeOf(token),
    source: undefined,
    from,
  });
  if (!joinState) return;
  const { index, value, context } = item.scope;
  const arrival = compact<Arrival>({
    id,
    join: joinState.record.id,
    from,
    branch: [],
    values,
    through,
    item: context ? { index, value, context } : { index, value },
  });
  takeIn(run, joinState, arrival, token.out);
}

interface Coming {
  readonly join: GraphNode;
  readonly source: GraphNode | undefined;
  readonly from: number;
}

/** Gives the join if it takes the token. One that has gone on, or is past its deadline, drops it. */
function admit(
  run: Run,
  joinState: JoinState | undefined,
  place: Place,
  { join, source, from }: Coming,
): JoinState | undefined {
  const isLate = joinState !== undefined && run.policy.comesTooLate(run, joinState);
  if (joinState && !isLate) return joinState;
  if (joinState) {
    run.reviseJoinState(joinState, { late: true });
    loseBranch(run, joinState, place);
    run.undecided.push(joinState);
  }
  run.note('dropped', join, fact('note.dropped', { join: join.name, from: source?.name, isLate }), { visit: from });
  return undefined;
}

function takeIn(run: Run, joinState: JoinState, arrival: Arrival, out: true | undefined): void {
  count(run, joinState, arrival);
  if (out) joinState.fromCopy = true;
  if (joinState.arrivals.length === 1) startJoinClock(run, joinState);
  run.undecided.push(joinState);
}

/** What a join's `condition` and `collect` read for one arrival. An item is read as it was inside. */
export function scopeOfArrival(run: Run, { record, pass }: JoinState, { values = {}, item }: Arrival): Scope {
  const each = overlay(eachAt(run.live, record), item && eachOf(pass, item.index, item.value));
  return { context: overlay(contextOf(run, record), item?.context), branch: values, each };
}

/** A condition that throws is an error, never a "no". */
function voteOf(run: Run, joinState: JoinState, arrival: Arrival): boolean | NodeError {
  const { join } = joinState;
  const expression = join.settings.condition ?? '';
  try {
    return testCondition(expression, scopeOfArrival(run, joinState, arrival));
  } catch (cause) {
    const from = arrival.edgeId === undefined ? undefined : run.live.edge(arrival.edgeId).source.name;
    const what = arrival.item
      ? fact('join.itemCondition', { step: join.node.name, number: arrival.item.index + 1, cause: causeOf(cause) })
      : fact('join.condition', { join: join.node.name, from, cause: causeOf(cause) });
    return failure(join.node, 'JOIN_EXPRESSION', what, {
      expression,
      edgeId: arrival.edgeId,
      arrival: arrival.id,
      cause,
    });
  }
}

function count(run: Run, joinState: JoinState, arrival: Arrival): void {
  const vote = arrival.vote ?? (behaviourOf(joinState).takesVotes ? voteOf(run, joinState, arrival) : undefined);
  run.live.addArrival(joinState, typeof vote === 'boolean' ? { ...arrival, vote } : arrival);
  if (typeof vote === 'object') joinState.error ??= vote;
}

/** Tests again the arrivals whose condition threw. */
export function recount(run: Run, joinState: JoinState): void {
  for (const arrival of joinState.arrivals.splice(0)) count(run, joinState, arrival);
}
