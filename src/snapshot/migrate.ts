import type { CommandOf, Stamp } from '../engine/command.js';
import { applyHistory } from '../engine/history.js';
import type { Refusal } from '../engine/refusal.js';
import { step } from '../engine/step.js';
import type { Graph } from '../workflow/graph/graph.js';
import { appendCommand } from './log.js';
import type { Device, InstanceRecord } from './record.js';

/** Moves a record at home to another version of its workflow, and logs that. */
export function migrateRecord(
  graph: Graph,
  next: Graph,
  record: InstanceRecord,
  command: CommandOf<'migrate'> & Stamp,
  { outward, timeZone }: Device,
  beside?: Parameters<typeof appendCommand>[2],
): { readonly record: InstanceRecord } | { readonly refusal: Refusal } {
  const timed = { ...command, at: beside?.receipt?.at ?? command.at };
  const taken = step(graph, record.state, timed, { outward, timeZone, move: { next, history: record.history } });
  if (taken.refusal) return { refusal: taken.refusal };
  const history = [...record.history];
  applyHistory(history, taken.history);
  const { custody, entry } = appendCommand(record.custody, command, beside);
  return { record: { ...record, custody, state: taken.state, history, log: [...record.log, entry] } };
}
