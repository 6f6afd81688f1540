import { testCondition } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import type { Join } from '../../workflow/graph/graph.js';
import type { Move } from '../flow/enter.js';
import { failure } from '../flow/errors.js';
import { branchAt, valuesSince } from '../flow/passes.js';
import { loseBranch } from '../rounds/clear.js';
import type { NodeError } from '../run/host.js';
import type { Gate } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Arrival } from '../state.js';
import { startJoinClock } from '../time/join-clock.js';
import { behaviourOf } from './kinds.js';

/** Takes a token in at a waiting join. The join decides later, when nothing can move. */
export function arrive(run: Run, join: Join, move: Move): void {
  const { live } = run;
  const gate = live.gateFor(move.place, join);
  const isLate = gate && run.policy.comesTooLate(run, gate);
  if (isLate) {
    run.reviseGate(gate, { late: true });
    loseBranch(run, gate, move.place);
    run.undecided.push(gate);
  }
  if (!gate || isLate) {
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
    join: gate.record.id,
    edgeId: move.edge?.id,
    from: move.from[0] ?? 0,
    branch: branchAt(live, move.place, gate).map((edge) => edge.id),
    values: valuesSince(live, move.place, gate.pass),
  });
  count(run, gate, arrival);
  if (move.out) gate.fromCopy = true;
  if (gate.arrivals.length === 1) startJoinClock(run, gate);
  run.undecided.push(gate);
}

/** A condition that throws is an error, never a "no". */
function voteOf(run: Run, { join }: Gate, arrival: Arrival): boolean | NodeError {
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

function count(run: Run, gate: Gate, arrival: Arrival): void {
  const vote = arrival.vote ?? (behaviourOf(gate).takesVotes ? voteOf(run, gate, arrival) : undefined);
  run.live.addArrival(gate, typeof vote === 'boolean' ? { ...arrival, vote } : arrival);
  if (typeof vote === 'object') gate.error ??= vote;
}

/** Tests again the arrivals whose condition threw. */
export function recount(run: Run, gate: Gate): void {
  for (const arrival of gate.arrivals.splice(0)) count(run, gate, arrival);
}
