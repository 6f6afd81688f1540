// A command that came by file is logged as its author gave it. What home made of it stands beside it, in a receipt.
import type { Command } from '../engine/command.js';
import { isEngineCommand, isGivenBy } from './commands.js';
import type { Aim, LogEntry, SetAside } from './record.js';

/** Why an entry's command did not apply, wherever the version that wrote the entry put that. */
export function setAsideOf(entry: LogEntry): SetAside | undefined {
  return entry.receipt ? entry.receipt.setAside : entry.setAside;
}

/** When the author gave a command. Version 0.1 logged home's time in an answer's `at`, but kept `answeredAt`. */
export function givenAt(command: Command): number {
  return (isGivenBy(command, 'answerer', 'presser') ? command.answeredAt : undefined) ?? command.at;
}

/** What the engine is given for a command that home receives at this time. It is never stored. */
export function asReceived(command: Command, at: number): Command {
  if (isGivenBy(command, 'presser')) return { ...command, at, answeredAt: givenAt(command), keep: true };
  return isGivenBy(command, 'answerer') ? { ...command, at, answeredAt: givenAt(command) } : { ...command, at };
}

/** The command with the ids that the instance has here in place of its author's. It is never stored. */
export function aimedAt<C extends Command>(command: C, { visit, edgeId }: Aim = {}): C {
  const aimed = visit !== undefined && 'visit' in command ? { ...command, visit } : command;
  return edgeId !== undefined && aimed.type === 'press' ? { ...aimed, edgeId } : aimed;
}

/** The commands that moved the state, as the engine was given them. Their fingerprints were checked then. */
export function appliedCommands(log: readonly LogEntry[]): Command[] {
  return log.flatMap((entry) => {
    const { command, receipt } = entry;
    if (!isEngineCommand(command) || setAsideOf(entry)) return [];
    return withoutFingerprint(receipt ? aimedAt(asReceived(command, receipt.at), receipt) : command);
  });
}

export function withoutFingerprint(command: Command): Command {
  return isGivenBy(command, 'answerer') ? { ...command, seen: undefined } : command;
}
