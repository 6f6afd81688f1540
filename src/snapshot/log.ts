import { hashJson } from '../workflow/json.js';
import { handoverOf, type LoggedCommand } from './commands.js';
import type { Custody, LogEntry, Pending } from './record.js';

/** The custody of an instance that is about to start on this device. */
export const NEW_CUSTODY: Custody = {
  role: 'home',
  epoch: 1,
  moving: false,
  head: '',
  length: 0,
  clock: 0,
  pending: 0,
  unsent: [],
  notices: [],
};

/** Saturates, so that a file with an absurd counter cannot make later files unreadable. */
export function nextClock(custody: Custody): number {
  return Math.min(custody.clock + 1, Number.MAX_SAFE_INTEGER);
}

/** An entry with no receipt is hashed as in version 0.1, so the logs of that version stay valid and can go on. */
export function hashEntry(previous: string, entry: Omit<LogEntry, 'hash'>): string {
  const { clock, command, way, setAside, receipt } = entry;
  return hashJson([previous, clock, command, way ?? null, setAside ?? null, ...(receipt ? [receipt] : [])]);
}

/** The custody once the log has one more entry. */
export function follow(custody: Custody, { command, clock, hash, proof }: LogEntry): Custody {
  const { beginsEpoch = false, givesUpHome = false } = handoverOf(command);
  const { headProof: _outdated, ...kept } = custody;
  return {
    ...kept,
    ...(proof && { signed: (custody.signed ?? 0) + 1 }),
    epoch: custody.epoch + (beginsEpoch ? 1 : 0),
    keeper: beginsEpoch || custody.length === 0 ? command.by?.name : custody.keeper,
    moving: givesUpHome,
    ...(command.type === 'start' && command.team !== undefined && { team: command.team }),
    head: hash,
    length: custody.length + 1,
    clock: Math.max(custody.clock, clock),
  };
}

/** Logs a command at home, in constant time. With nothing `beside` it, it is one that home gives by itself. */
export function appendCommand(
  custody: Custody,
  command: LoggedCommand,
  beside: Pick<LogEntry, 'way' | 'receipt' | 'proof'> = { proof: {} },
): { readonly custody: Custody; readonly entry: LogEntry } {
  const body = { n: custody.length, clock: nextClock(custody), command, ...beside };
  const entry = { ...body, hash: hashEntry(custody.head, body) };
  return { custody: follow(custody, entry), entry };
}

/** The entry by which the log's latest home became home. */
export function homeSince(log: readonly LogEntry[]): LogEntry | undefined {
  return log.findLast(({ n, command }) => n === 0 || handoverOf(command).beginsEpoch);
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** The one order of pending commands on every device. No device's clock has a say in it. */
export function byLamport(a: Pending, b: Pending): number {
  return (
    a.clock - b.clock ||
    compareText(a.command.device ?? '', b.command.device ?? '') ||
    compareText(a.command.id, b.command.id)
  );
}
