import { evaluateExpression } from '../../expression/index.js';
import { type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { compareBranches } from '../../workflow/graph/branches.js';
import { hasText } from '../../workflow/reading.js';
import { enter, type Move } from '../flow/enter.js';
import { failure } from '../flow/errors.js';
import { carry, placeBehind } from '../flow/passes.js';
import type { Firing } from '../history.js';
import { messageOf } from '../refusal.js';
import { clearMissingBranches } from '../rounds/clear.js';
import { recordWrites } from '../rounds/writes.js';
import type { Gate } from '../run/live.js';
import { acceptValue, compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Attempted } from '../steps/values.js';
import { joinStumbles } from './join-errors.js';
import { neededBy } from './quorum.js';
import { settleLeftovers } from './when-fired.js';

/** Fires the join with what has arrived. The result is `reached` only if the join has a number, and that is met. */
export function force(run: Run, gate: Gate, cause: 'timeout' | 'operator'): void {
  const counted = gate.join.kind === 'quorum' ? gate.yes : gate.branches;
  fire(run, gate, cause, counted.size >= (neededBy(gate) ?? Infinity) ? 'reached' : 'not_reached');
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
    votes: join.kind === 'quorum' ? gate.yes.size : undefined,
    needed: neededBy(gate),
    edgeIds: arrivals.map(({ edgeId }) => edgeId).filter((edgeId) => edgeId !== undefined),
    output: Object.keys(output).length > 0 ? output : undefined,
  });
  recordWrites(run, join.node, run.journal.length, output);
  run.merge(output);
  enter(run, join.node, closeFired(run, gate, firing, output), firing);
}

/** Closes the join, settles what it no longer waits for, and gives the move of its one token. */
export function closeFired(run: Run, gate: Gate, firing: Firing | undefined, output: JsonObject): Move {
  const { join, arrivals } = gate;
  settleLeftovers(run, gate, firing);
  const carried = arrivals.flatMap(({ values }) => (values ? Object.entries(values) : []));
  const values = carry(run.graph, carried.length > 0 ? Object.fromEntries(carried) : undefined, output);
  const last = arrivals.at(-1)?.edgeId;
  return {
    id: gate.record.id,
    place: placeBehind(gate, values, run.live.hasGates(gate.pass)),
    branchId: `${join.node.id}#join`,
    from: arrivals.map((arrival) => arrival.from),
    edge: last === undefined ? undefined : run.live.edge(last),
    // Copies pass answers among themselves, so one may have gathered all that fired the join and run on past it.
    out: gate.fromCopy || undefined,
  };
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
        const what = `could not collect “${field}”: ${messageOf(cause)}`;
        const facts = { field, expression, cause, edgeId: arrival.edgeId, arrival: arrival.id };
        if (!forced) return { error: failure(gate.join.node, 'JOIN_EXPRESSION', what, facts) };
        collected.push(null);
      }
    }
    setOwn<Json>(output, field, collected);
  }
  return { value: output };
}
