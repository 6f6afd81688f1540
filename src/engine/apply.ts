import { fact } from '../messages/fact.js';
import type { Instruction, Stamp } from './command.js';
import { COMMANDS, performCommand } from './commands/table.js';
import { settle } from './flow/settle.js';
import { Refused } from './refusal.js';
import { Run } from './run/run.js';
import { isInstant } from './time/instants.js';
import { fireDueTimers } from './time/sweep.js';

/** Takes one command, after the timers that are due. If it throws `Refused`, discard the run. */
export function apply(run: Run, command: Instruction, stamp: Stamp): void {
  const { givenBy, onCopy, afterEnd } = COMMANDS[command.type];
  if (!isInstant(stamp.at)) {
    throw new Refused('INVALID_COMMAND', fact('refused.badTime', { time: String(stamp.at) }));
  }
  if (run.policy.isCopy && !onCopy) throw new Refused('HOME_ONLY', fact('refused.homeOnly'));
  run.setStamp(stamp);
  fireDueTimers(run, sparedBy(command));
  if (run.finished && givenBy === 'host') return;
  if (run.finished && !afterEnd) throw new Refused('FINISHED', fact('refused.finished', { status: run.status }));
  // An action's result draws on the budget of the person's command that led to it.
  if (givenBy !== 'host' && givenBy !== 'action') run.spent = 0;
  performCommand(run, command);
  settle(run);
  run.answeredAt = undefined;
  run.policy.afterCommand(run);
}

/** The visit whose wait the command is about to end itself, so that its timer need not. */
export function sparedBy(command: Instruction | undefined): string | undefined {
  return command?.type === 'complete' ? command.visit : undefined;
}
