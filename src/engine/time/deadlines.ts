// Which deadline a task is under.
import { reaches, waysFrom } from '../../workflow/graph/ways.js';
import { isStopped } from '../joins/missing-paths.js';
import type { Gate, Live } from '../run/live.js';
import type { Walker } from '../run/walker.js';
import { joinDeadline } from './agenda.js';

/** When the join's timeout will fire it, if it is going to. */
export function firingDeadline(live: Live, gate: Gate): number | undefined {
  const { timeout } = gate.join.settings;
  if (!timeout || timeout.action === 'incident' || isStopped(live, gate)) return undefined;
  return joinDeadline(gate.record, timeout);
}

/** The first deadline that would cut the token off: its step's timeout, or that of a join. */
export function deadlineAt(live: Live, token: Walker): number | undefined {
  let first = token.timers?.find((timer) => timer.kind === 'timeout')?.due ?? Infinity;
  for (let pass = live.passOf(token); pass; pass = live.passOf(pass)) {
    for (const gate of live.gatesOf(pass)) {
      const deadline = firingDeadline(live, gate) ?? Infinity;
      const { join } = gate;
      if (deadline >= first || join.settings.whenFired === 'ignore') continue;
      if (join.settings.whenFired === 'cancel_split' || reaches(waysFrom(live.nodeOf(token)), join)) first = deadline;
    }
  }
  return first === Infinity ? undefined : first;
}
