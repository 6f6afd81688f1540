import { evaluateExpression } from '../../expression/index.js';
import { type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { compareBranches } from '../../workflow/graph/branches.js';
import { hasText } from '../../workflow/optional.js';
import { enter } from '../flow/enter.js';
import { failure } from '../flow/errors.js';
import { finishStep } from '../flow/finish-step.js';
import type { Firing } from '../history.js';
import { clearMissingBranches } from '../rounds/clear.js';
import type { JoinState } from '../run/live.js';
import { acceptValue, type Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { writeOutput } from '../scopes/own-values.js';
import type { Attempted } from '../steps/values.js';
import { scopeOfArrival } from './arrive.js';
import { closeFired, closeList } from './close-fired.js';
import { raiseJoinError } from './join-errors.js';
import { neededBy, votesAt } from './kinds.js';

/** Fires the join with what has arrived. The result is `reached` only if the join has a number, and that is met. */
export function force(run: Run, joinState: JoinState, cause: 'timeout' | 'operator'): void {
  const counted = votesAt(joinState) ?? joinState.branches.size;
  fire(run, joinState, cause, counted >= (neededBy(joinState) ?? Infinity) ? 'reached' : 'not_reached');
}

/** Closes the join for this pass and sends one token on from its node. */
export function fire(run: Run, joinState: JoinState, cause: Firing['cause'], result: Firing['result']): void {
  const { join } = joinState;
  clearMissingBranches(run, joinState);
  const written = write(run, joinState, result, cause === 'operator');
  if (written.error) return raiseJoinError(run, joinState, written.error);
  const output = written.value;
  const firing = firingOf(joinState, cause, result, output);
  if (joinState.list) {
    run.journal.update(joinState.list.seq, { tally: firing });
    const whole = closeList(run, joinState, firing);
    return whole && finishStep(run, whole, output);
  }
  writeOutput(run, joinState.record, join.node, run.journal.length, output);
  enter(run, join.node, closeFired(run, joinState, firing, output), firing);
}

function firingOf(joinState: JoinState, cause: Firing['cause'], result: Firing['result'], output: JsonObject): Firing {
  const { pass, branches, arrivals } = joinState;
  const edgeIds = arrivals.map(({ edgeId }) => edgeId).filter((edgeId) => edgeId !== undefined);
  const firing: Mutable<Firing> = { pass: pass.id, cause, result, arrived: branches.size, edgeIds };
  const votes = votesAt(joinState);
  const needed = neededBy(joinState);
  if (votes !== undefined) firing.votes = votes;
  if (needed !== undefined) firing.needed = needed;
  if (Object.keys(output).length > 0) firing.output = output;
  return firing;
}

/** The result key, the added items and the collected lists. An operator fires past a value that fails, which is then null. */
function write(run: Run, joinState: JoinState, result: Firing['result'], forced: boolean): Attempted<JsonObject> {
  const { resultKey, collect } = joinState.join.settings;
  const output: Record<string, Json> = {};
  if (hasText(resultKey)) setOwn(output, resultKey, result);
  const addedKey = joinState.list && joinState.join.node.def.forEach?.addedKey;
  if (hasText(addedKey)) setOwn<Json>(output, addedKey, joinState.list?.added ?? []);
  if (!collect?.length) return { value: output };

  const ordered = joinState.arrivals
    .map((arrival) => ({ arrival, branch: run.live.branchOf(arrival) }))
    .toSorted(
      (a, b) => compareBranches(a.branch, b.branch) || (a.arrival.item?.index ?? 0) - (b.arrival.item?.index ?? 0),
    );
  for (const { contextKey: field, expression } of collect) {
    if (!hasText(field) || !hasText(expression)) continue;
    const collected: Json[] = [];
    for (const { arrival } of ordered) {
      try {
        const value = evaluateExpression(expression, scopeOfArrival(run, joinState, arrival));
        collected.push(acceptValue(value));
      } catch (cause) {
        const what = fact('join.collect', { join: joinState.join.node.name, name: field, cause: causeOf(cause) });
        const facts = { field, expression, cause, edgeId: arrival.edgeId, arrival: arrival.id };
        if (!forced) return { error: failure(joinState.join.node, 'JOIN_EXPRESSION', what, facts) };
        collected.push(null);
      }
    }
    setOwn<Json>(output, field, collected);
  }
  return { value: output };
}
