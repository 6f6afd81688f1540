// Traces the way to a task through a copy's stored view, reading only the entries and commands that lie on it.
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { isGivenBy } from '../../snapshot/commands.js';
import type { LogEntry, Pending, Way } from '../../snapshot/record.js';
import { type Past, wayTo } from '../../snapshot/way.js';
import type { LoadedInstance } from './cache.js';
import { isConfirmed } from './copies.js';
import { readBlocks } from './history.js';
import type { CopyMarks } from './schema.js';
import type { Transaction } from './transaction.js';

/** A way nearly always ends at the previous answer. One that takes more reads than this is quicker to trace in the whole record. */
const MOST_READS = 24;

/** The way is traced through what has been read, and again once what that lacked is read. Undefined if it is too long. */
export async function traceWay(
  tx: Transaction,
  instance: LoadedInstance,
  marks: CopyMarks,
  seq: number,
): Promise<Way | undefined> {
  const { graph, state } = instance;
  const entries = new Map<number, HistoryEntry>();
  const answers = new Map<string, boolean>();
  const lackedEntries = new Set([seq]);
  /** Whether each is confirmed, and so in the log. */
  const lackedCommands = new Map<string, boolean>();
  const past: Past = {
    graph,
    state,
    isConfirmed: (at) => isConfirmed(marks, at),
    entryAt(at) {
      if (!entries.has(at)) lackedEntries.add(at);
      return entries.get(at);
    },
    wasAnswered(visit, commandId) {
      if (!answers.has(commandId)) lackedCommands.set(commandId, isConfirmed(marks, visit.seq));
      return answers.get(commandId) ?? true;
    },
  };
  const readCommand = async ([commandId, isLogged]: [string, boolean]) => {
    const key: [string, string] = [state.id, commandId];
    const pending = isLogged ? undefined : await tx.tables.pending.get(key);
    const held: Pending | LogEntry | undefined = pending ?? (await tx.tables.log.get(key));
    answers.set(commandId, held !== undefined && isGivenBy(held.command, 'answerer'));
  };

  for (let reads = 0; reads < MOST_READS; reads++) {
    const [blocks] = await Promise.all([
      readBlocks(tx, instance, [...lackedEntries]),
      ...[...lackedCommands].map(readCommand),
    ]);
    for (const entry of [...blocks.values()].flat()) entries.set(entry.seq, entry);
    lackedEntries.clear();
    lackedCommands.clear();
    const visit = entries.get(seq);
    if (!visit || !isVisit(visit)) return undefined;
    const way = wayTo(past, visit);
    if (lackedEntries.size + lackedCommands.size === 0) return way;
  }
  return undefined;
}
