import { settle } from '../flow/settle.js';
import type { Run } from '../run/run.js';
import type { Appointment } from './agenda.js';
import { toIso } from './instants.js';
import { reachDeadline, remind } from './join-timers.js';
import { fireStepTimer } from './step-timers.js';

/** How many different instants one catch-up replays. Timers started after that count from the present. */
const MOST_INSTANTS = 10_000;

/**
 * Fires due timers in due order, each on the clock of its own due time. `spared` is a visit whose
 * wait the command is about to end itself. It pauses before each new instant, and each kind of timer
 * within one, so that a host can first bring in the results of the actions that have begun.
 */
export function* sweep(run: Run, spared?: string): Generator<void, void> {
  const now = run.stamp.at;
  let last: Appointment | undefined;
  let instants = 0;
  for (let next = run.agenda.peekDue(now); next && !run.finished; next = run.agenda.peekDue(now)) {
    run.agenda.dropNext();
    if (isCurrent(run, next, spared)) {
      if (!last || next.due > last.due) {
        // Time has passed, so this is no loop without a wait.
        run.spent = 0;
        instants++;
      }
      last = next;
      run.clock = instants > MOST_INSTANTS ? now : next.due;
      run.dueOn = toIso(next.due);
      if ('token' in next) fireStepTimer(run, next.token, next.timer);
      else if (next.kind === 'reminder') remind(run, next.joinState);
      else reachDeadline(run, next.joinState);
      settle(run);
    }
    const following = run.agenda.peekDue(now);
    if (following?.due !== next.due || following.tie !== next.tie) yield;
  }
  run.clock = now;
  run.dueOn = undefined;
}

export function fireDueTimers(run: Run, spared?: string): void {
  if (run.agenda.peekDue(run.clock)) Array.from(sweep(run, spared));
}

function isCurrent({ live, policy }: Run, next: Appointment, spared: string | undefined): boolean {
  if ('joinState' in next)
    return policy.firesTimers && next.joinState.record === next.record && live.joinStates.has(next.record.id);
  if (live.token(next.token.id) !== next.token) return false;
  return next.timer.kind === 'wait' ? next.token.id !== spared : policy.firesTimers;
}
