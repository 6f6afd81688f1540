import type { Json, JsonObject } from '../../expression/json.js';
import { carry, placeBehind } from '../flow/passes.js';
import type { Move } from '../flow/visit.js';
import type { Firing } from '../history.js';
import { JoinState } from '../run/live.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import { Run } from '../run/run.js';
import type { Arrival } from '../state.js';
import { settleLeftovers } from './when-fired.js';

/** Closes the join, settles what it no longer waits for, and gives the move of its one token. */
export function closeFired(run: Run, joinState: JoinState, firing: Firing | undefined, output: JsonObject): Move {
  const { join, arrivals } = joinState;
  settleLeftovers(run, joinState, firing);
  const values = carry(run.graph, carriedBy(arrivals), output);
  // A date can fire a join that nothing came to. Its token then comes from the split.
  const splitSeq = arrivals.length === 0 && join.settings.timeout?.at ? joinState.pass.seq : undefined;
  const last = arrivals.at(-1)?.edgeId;
  return {
    id: joinState.record.id,
    place: placeBehind(joinState, values, run.live.hasJoinStates(joinState.pass)),
    branchId: `${join.node.id}#join`,
    from: splitSeq === undefined ? entriesOf(joinState) : [splitSeq],
    edge: last === undefined ? undefined : run.live.edge(last),
    // Copies pass answers among themselves, so one may have gathered all that fired the join and run on past it.
    out: joinState.fromCopy || undefined,
  };
}

/** The same for the join of a for-each step, whose one token has been waiting there. */
export function closeList(run: Run, joinState: JoinState, firing: Firing | undefined): MovingToken | undefined {
  const whole = run.live.containers.get(joinState.list?.visit ?? '');
  settleLeftovers(run, joinState, firing);
  if (!whole) return undefined;
  run.unpark(whole);
  return amend(whole, { through: entriesOf(joinState), out: joinState.fromCopy || undefined });
}

/** The values that the arrivals bring, later ones over earlier. */
function carriedBy(arrivals: readonly Arrival[]): JsonObject | undefined {
  const carried: [string, Json][] = [];
  for (const { values } of arrivals) if (values) for (const entry of Object.entries(values)) carried.push(entry);
  return carried.length > 0 ? Object.fromEntries(carried) : undefined;
}

function entriesOf({ arrivals }: JoinState): number[] {
  const entries = arrivals.map(({ from }) => from);
  for (const { through } of arrivals) if (through) for (const seq of through) entries.push(seq);
  return entries;
}
