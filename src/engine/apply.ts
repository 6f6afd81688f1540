import type { Instruction, Stamp } from './command.js';
import { answer } from './commands/answer.js';
import { assign } from './commands/assign.js';
import { cancel, cancelBranch } from './commands/cancel.js';
import { complete, markDispatched, takeEffectResult } from './commands/complete.js';
import { deliverEvent } from './commands/event.js';
import { fireJoin, resolve } from './commands/resolve.js';
import { reschedule } from './commands/reschedule.js';
import { start } from './commands/start.js';
import { expire, retryNow, send } from './commands/timers.js';
import { settle } from './flow/settle.js';
import { WorkflowError } from './refusal.js';
import type { Run } from './run/run.js';
import { releaseDeadlines, sweep } from './time/sweep.js';

/** Commands that a host gives by itself, and that are nobody's work. */
const BOOKKEEPING = new Set<Instruction['type']>(['tick', 'send', 'dispatch']);

/** Takes one command, after the timers that are due. If it throws a `WorkflowError`, discard the run. */
export function apply(run: Run, command: Instruction, stamp: Stamp): void {
  const { type } = command;
  if (Number.isNaN(new Date(stamp.at).getTime())) {
    throw new WorkflowError('INVALID_COMMAND', `The time ${stamp.at} is not in epoch milliseconds. Check the clock.`);
  }
  if (run.host.copy && type !== 'answer' && type !== 'tick') {
    throw new WorkflowError('HOME_ONLY', 'This device has a copy of the instance. Only its home device can do that.');
  }
  run.setStamp(stamp);
  if (run.agenda.peekDue(run.clock)) Array.from(sweep(run, sparedBy(command)));
  if (run.finished && BOOKKEEPING.has(type)) return;
  if (run.finished) {
    throw new WorkflowError('FINISHED', `The instance is ${run.status}, and takes nothing more. Its history says why.`);
  }
  if (type !== 'result' && !BOOKKEEPING.has(type)) run.spent = 0;
  perform(run, command);
  settle(run);
  run.answeredAt = undefined;
  if (type === 'reschedule') Array.from(sweep(run));
  releaseDeadlines(run);
}

export function sparedBy(command: Instruction | undefined): string | undefined {
  return command?.type === 'complete' ? command.visit : undefined;
}

function perform(run: Run, command: Instruction): void {
  switch (command.type) {
    case 'start':
      return start(run, command.context);
    case 'answer':
      return answer(run, command);
    case 'result':
      return takeEffectResult(run, command.visit, command.attempt, command.result);
    case 'dispatch':
      return markDispatched(run, command.visit);
    case 'complete':
      return complete(run, command.visit, command.result, command.onBehalfOf);
    case 'event':
      return deliverEvent(run, command.event, command.keep === true);
    case 'tick':
      return;
    case 'assign':
      return assign(run, command.visit, command.to, command.reassign === true);
    case 'reschedule':
      return reschedule(run, command);
    case 'send':
      return send(run, command.visits);
    case 'expire':
      return expire(run, command.subject);
    case 'retry':
      return retryNow(run, command.visit);
    case 'fire':
      return fireJoin(run, command.join);
    case 'resolve':
      return resolve(run, command.incident, command.resolution, command.values);
    case 'cancel-branch':
      return cancelBranch(run, command.visit);
    case 'cancel':
      return cancel(run);
  }
}
