import { testCondition } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import type { Join } from '../../workflow/graph/graph.js';
import type { Move } from '../flow/enter.js';
import { failure } from '../flow/errors.js';
import { branchAt, valuesSince } from '../flow/passes.js';
import { loseBranch } from '../rounds/clear.js';
import type { NodeError } from '../run/host.js';
import type { JoinState } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Arrival } from '../state.js';
import { startJoinClock } from '../time/join-clock.js';
import { behaviourOf } from './kinds.js';

/** Takes a token in at a waiting join. The join decides later, when nothing can move. */
export function arrive(run: Run, join: Join, move: Move): void {
  const { live } = run;
  const joinState = live.joinStateFor(move.place, join);
  const isLate = joinState && run.policy.comesTooLate(run, joinState);
  if (isLate) {
    run.reviseJoinState(joinState, { late: true });
    loseBranch(run, joinState, move.place);
    run.undecided.push(joinState);
  }
  if (!joinState || isLate) {
    const message = fact('note.dropped', {
      join: join.node.name,
      from: move.edge?.source.name,
      isLate: isLate === true,
    });
    run.note('dropped', join.node, message, { visit: move.from[0] });
    return;
  }
  const arrival = compact<Arrival>({
    id: move.id,
    join: joinState.record.id,
    edgeId: move.edge?.id,
    from: move.from[0] ?? 0,
    branch: branchAt(live, move.place, joinState).map((edge) => edge.id),
    values: valuesSince(live, move.place, joinState.pass),
  });
  count(run, joinState, arrival);
  if (move.out) joinState.fromCopy = true;
  if (joinState.arrivals.length === 1) startJoinClock(run, joinState);
  run.undecided.push(joinState);
}

/** A condition that throws is an error, never a "no". */
function voteOf(run: Run, { join }: JoinState, arrival: Arrival): boolean | NodeError {
  const expression = join.settings.condition ?? '';
  try {
    return testCondition(expression, { context: run.context, branch: arrival.values ?? {} });
  } catch (cause) {
    const from = arrival.edgeId === undefined ? undefined : run.live.edge(arrival.edgeId).source.name;
    const what = fact('join.condition', { join: join.node.name, from, cause: causeOf(cause) });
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
