import { evaluateExpression } from '../../expression/index.js';
import { type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { compareBranches } from '../../workflow/graph/branches.js';
import { hasText } from '../../workflow/optional.js';
import { enter } from '../flow/enter.js';
import { failure } from '../flow/errors.js';
import type { Firing } from '../history.js';
import { clearMissingBranches } from '../rounds/clear.js';
import { recordWrites } from '../rounds/writes.js';
import type { Gate } from '../run/live.js';
import { acceptValue, compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Attempted } from '../steps/values.js';
import { closeFired } from './close-fired.js';
import { joinStumbles } from './join-errors.js';
import { neededBy, votesAt } from './kinds.js';

/** Fires the join with what has arrived. The result is `reached` only if the join has a number, and that is met. */
export function force(run: Run, gate: Gate, cause: 'timeout' | 'operator'): void {
  const counted = votesAt(gate) ?? gate.branches.size;
  fire(run, gate, cause, counted >= (neededBy(gate) ?? Infinity) ? 'reached' : 'not_reached');
}

/** Closes the join for this pass and sends one token on from its node. */
export function fire(run: Run, gate: Gate, cause: Firing['cause'], result: Firing['result']): void {
  const { join, arrivals } = gate;
  clearMissingBranches(run, gate);
  const written = write(run, gate, result, cause === 'operator');
  if (written.error) return joinStumbles(run, gate, written.error);
  const output = written.value;
  const firing = compact<Firing>({
    pass: gate.pass.id,
    cause,
    result,
    arrived: gate.branches.size,
    votes: votesAt(gate),
    needed: neededBy(gate),
    edgeIds: arrivals.map(({ edgeId }) => edgeId).filter((edgeId) => edgeId !== undefined),
    output: Object.keys(output).length > 0 ? output : undefined,
  });
  recordWrites(run, join.node, run.journal.length, output);
  run.merge(output);
  enter(run, join.node, closeFired(run, gate, firing, output), firing);
}

/** The result key and the collected lists. An operator fires past a value that fails, which is then null. */
function write(run: Run, gate: Gate, result: Firing['result'], forced: boolean): Attempted<JsonObject> {
  const { resultKey, collect } = gate.join.settings;
  const output: Record<string, Json> = {};
  if (hasText(resultKey)) setOwn(output, resultKey, result);
  if (!collect?.length) return { value: output };

  const ordered = gate.arrivals
    .map((arrival) => ({ arrival, branch: run.live.branchOf(arrival) }))
    .toSorted((a, b) => compareBranches(a.branch, b.branch));
  for (const { contextKey: field, expression } of collect) {
    if (!hasText(field) || !hasText(expression)) continue;
    const collected: Json[] = [];
    for (const { arrival } of ordered) {
      try {
        const value = evaluateExpression(expression, { context: run.context, branch: arrival.values ?? {} });
        collected.push(acceptValue(value));
      } catch (cause) {
        const what = fact('join.collect', { join: gate.join.node.name, name: field, cause: causeOf(cause) });
        const facts = { field, expression, cause, edgeId: arrival.edgeId, arrival: arrival.id };
        if (!forced) return { error: failure(gate.join.node, 'JOIN_EXPRESSION', what, facts) };
        collected.push(null);
      }
    }
    setOwn<Json>(output, field, collected);
  }
  return { value: output };
}
