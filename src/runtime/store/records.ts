// Reads and writes an instance whole, with its history and log. Files need that; `steps.ts` does not.
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import { versionOf } from '../../engine/move/versions.js';
import { pendingEffects } from '../../engine/queries.js';
import { isGivenBy } from '../../snapshot/commands.js';
import { type View, viewOf } from '../../snapshot/copy.js';
import { setAsideOf } from '../../snapshot/receipt.js';
import type { InstanceRecord, LogEntry, Pending } from '../../snapshot/record.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { keepAttachments, releaseAttachments } from './attachments.js';
import { marksOf, readPending, replacePending } from './copies.js';
import { dropEffect, queueEffect, redescribeEffect } from './effects.js';
import { type LoadedInstance, loadState, packedIn, saveInstance } from './heads.js';
import { incompleteHistory, readHistory, replaceHistory } from './history.js';
import { hashesOf, nameInstance, updateListing } from './listings.js';
import { readLog } from './log.js';
import { within } from './ranges.js';
import type { EffectRow, Head, TaskRow, Tombstone } from './schema.js';
import { forgetTask, outwardOf, summariseTask, updateTaskRow } from './task-rows.js';
import type { Transaction } from './transaction.js';
import { freeDefinition, keepDefinition, loadEarlierGraphs } from './workflows.js';

export async function readRecord(tx: Transaction, head: Head): Promise<InstanceRecord> {
  const { id, copy } = head;
  const [unsettled, log, pending] = await Promise.all([
    copy && tx.tables.unsettled.get(id),
    readLog(tx, id),
    readPending(tx, head),
  ]);
  const { state, history } = unsettled?.confirmed ?? {
    state: await loadState(tx, head),
    history: await readHistory(tx, id),
  };
  if (history.length !== state.entries) throw incompleteHistory();
  const appended = pending.slice(pending.length - (copy?.appended ?? 0)).map(({ command }) => command.id);
  const custody = { ...head.custody, unsent: [...head.custody.unsent, ...appended] };
  return { custody, state, history, log, pending };
}

/** What the device has under an id: an instance, the mark of a deleted one, or neither. */
export interface Found {
  readonly head: Head | undefined;
  readonly tombstone: Tombstone | undefined;
}

export async function lookUnder({ tables }: Transaction, id: string): Promise<Found> {
  const [head, tombstone] = await Promise.all([tables.heads.get(id), tables.tombstones.get(id)]);
  return { head, tombstone };
}

interface Stored {
  readonly history: readonly HistoryEntry[];
  readonly tasks: readonly TaskRow[];
  readonly effects: readonly EffectRow[];
  readonly pending: readonly Pending[];
}

async function readStored(tx: Transaction, head: Head): Promise<Stored> {
  const { id, number } = head;
  const { tables } = tx;
  const [history, tasks, effects, pending] = await Promise.all([
    readHistory(tx, id),
    tables.tasks.rows(within(number)),
    tables.effects.rows(within(id)),
    readPending(tx, head),
  ]);
  return { history, tasks, effects, pending };
}

/**
 * Stores an instance with its definition and every row that derives from it, over whatever is there,
 * and lifts its tombstone. A caller that has just looked passes what it `found`.
 * Different instances may be written at once in one transaction.
 */
export async function writeRecord(
  tx: Transaction,
  graph: Graph,
  record: InstanceRecord,
  found?: Found,
): Promise<LoadedInstance> {
  const { tables } = tx;
  const { custody, pending, log } = record;
  const { id } = record.state;
  const [{ head, tombstone }] = await Promise.all([found ?? lookUnder(tx, id), keepDefinition(tx, graph)]);
  const stored = head ? await readStored(tx, head) : { history: [], tasks: [], effects: [], pending: [] };
  const number = head?.number ?? (await tx.counters.nextNumber());
  const earlier = record.state.versions ? await loadEarlierGraphs(tx, record.state) : [];
  const view = viewOf(graph, record, tx.device);

  const naming = nameInstance(graph, record.state, view.history[0]);
  const before = head && { head, packed: packedIn(head), chunks: {} };
  const setAside = log.filter(setAsideOf).length;
  const copy = custody.role === 'copy' ? marksOf(record, view) : undefined;
  const instance = saveInstance(tx, before, {
    graph,
    state: view.state,
    custody,
    number,
    naming,
    setAside,
    copy,
  });
  if (tombstone) tx.send(tables.tombstones.delete(id));

  if (copy) tx.send(tables.unsettled.put({ id, confirmed: { state: record.state, history: record.history } }));
  else if (head?.copy) tx.send(tables.unsettled.delete(id));
  replacePending(tx, id, stored.pending, pending);

  const { length = 0, head: hash, signed = 0 } = head?.custody ?? {};
  // Proofs are outside the hashes, so the same entries may come again with proofs that the stored ones lack.
  const hasSameProofs = log.slice(0, length).filter(({ proof }) => proof).length === signed;
  const kept = log[length - 1]?.hash === hash && hasSameProofs ? length : 0;
  if (kept < length) await tables.log.deleteRange(within(id));
  for (const entry of log.slice(kept)) tx.send(tables.log.add(entry, [id, entry.command.id]));

  replaceHistory(tx, id, stored.history, view.history);
  writeTasks(tx, instance, earlier, view, stored, uncountedVisits(log));
  writeEffects(tx, instance, stored, head?.summary.workflowHash !== graph.hash);
  keepAttachments(tx, [id, ''], [log.slice(kept), pending, record.history, record.state.context]);
  return instance;
}

/** The visits for which home has set an answer aside. */
function uncountedVisits(log: readonly LogEntry[]): Set<string> {
  return new Set(
    log.flatMap((entry) =>
      setAsideOf(entry) && isGivenBy(entry.command, 'answerer') ? (entry.receipt?.visit ?? entry.command.visit) : [],
    ),
  );
}

function writeTasks(
  tx: Transaction,
  { head, graph }: LoadedInstance,
  earlier: readonly Graph[],
  view: View,
  stored: Stored,
  uncounted: ReadonlySet<string>,
): void {
  const tokens = new Map(view.state.activeBranches.map((token) => [token.seq, token]));
  const outward = outwardOf(tx, view.state);
  const rows = new Map(stored.tasks.map((row) => [row.summary.visit, row]));
  for (const entry of view.history) {
    const { seq } = entry;
    const written = earlier.find(({ hash }) => hash === versionOf(view.state, entry)) ?? graph;
    let summary = summariseTask(written, head.summary, entry, tokens.get(seq), view.unconfirmed.has(seq), {
      state: view.state,
      outward,
      listed: isVisit(entry) && rows.has(entry.id),
    });
    if (!summary) continue;
    if (summary.closed && summary.closed.outcome !== 'answered' && uncounted.has(summary.visit)) {
      summary = { ...summary, closed: { ...summary.closed, uncounted: true } };
    }
    const row = rows.get(summary.visit);
    rows.delete(summary.visit);
    if (row?.seq !== seq || !sameJson(row.summary, summary)) updateTaskRow(tx, head, seq, row?.summary, summary);
  }
  for (const { seq, summary } of rows.values()) updateTaskRow(tx, head, seq, summary);
}

/** An attempt that is already queued keeps its row, and so its lease. */
function writeEffects(tx: Transaction, instance: LoadedInstance, stored: Stored, hasMoved: boolean): void {
  const { head, graph, state } = instance;
  const rows = new Map(stored.effects.map((row) => [row.visit, row]));
  for (const effect of head.summary.home ? pendingEffects(graph, state) : []) {
    const row = rows.get(effect.visit);
    if (row?.attempt !== effect.attempt || !sameJson(row.inputs, effect.inputs)) queueEffect(tx, instance, effect);
    else if (hasMoved) redescribeEffect(tx, instance, row, effect);
    rows.delete(effect.visit);
  }
  for (const visit of rows.keys()) dropEffect(tx, head.id, visit);
}

/** Reads neither state nor definition, so that a damaged instance can be deleted too. */
export async function deleteRecord(tx: Transaction, head: Head): Promise<void> {
  const { tables } = tx;
  const { id, number, summary } = head;
  for (const row of await tables.tasks.rows(within(number))) forgetTask(tx, head, row.summary);
  updateListing(tx, head, undefined);
  tx.tombstones.push({ id, deletedAt: tx.device.now });
  await Promise.all([
    tables.heads.delete(id),
    tables.unsettled.delete(id),
    tables.parts.deleteRange(within(id)),
    tables.history.deleteRange(within(id)),
    tables.log.deleteRange(within(id)),
    tables.pending.deleteRange(within(id)),
    tables.tasks.deleteRange(within(number)),
    tables.effects.deleteRange(within(id)),
    tables.notices.deleteRange(within(id)),
    tables.drafts.deleteRange(within(id)),
    tables.spentDrafts.deleteRange(within(id)),
    tables.links.deleteRange(within(id)),
  ]);
  await releaseAttachments(tx, id);
  for (const hash of hashesOf(summary)) await freeDefinition(tx, summary.workflowId, hash);
  tx.touch('instances', 'workflows', 'drafts', 'outbox', 'notices', 'storage');
}
