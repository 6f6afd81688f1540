import { hashJson } from '../workflow/json.js';
import type { Custody, LogEntry, Pending, Verdict } from './record.js';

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

export function hashEntry(previous: string, { clock, command, way, setAside }: Omit<LogEntry, 'hash'>): string {
  return hashJson([previous, clock, command, way ?? null, setAside ?? null]);
}

/** The custody once the log has one more entry. */
export function follow(custody: Custody, { command, clock, hash }: LogEntry): Custody {
  const takesOver = command.type === 'take-over';
  return {
    ...custody,
    epoch: custody.epoch + (takesOver ? 1 : 0),
    keeper: takesOver || custody.length === 0 ? command.by?.name : custody.keeper,
    moving: command.type === 'release',
    head: hash,
    length: custody.length + 1,
    clock: Math.max(custody.clock, clock),
  };
}

/** Logs a command at home, in constant time. */
export function appendCommand(
  custody: Custody,
  command: LogEntry['command'],
  verdict?: Verdict,
): { readonly custody: Custody; readonly entry: LogEntry } {
  const body = { n: custody.length, clock: nextClock(custody), command, ...verdict };
  const entry = { ...body, hash: hashEntry(custody.head, body) };
  return { custody: follow(custody, entry), entry };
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
