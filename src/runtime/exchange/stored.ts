import type { Json } from '../../expression/json.js';
import type { Parcel } from '../../snapshot/pack.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import type { PackedDraft } from '../../snapshot/schema/draft.js';
import { type Attachment, attachmentsIn } from '../../workflow/fields/attachment.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { instanceNotFound } from '../store/failure.js';
import { within } from '../store/ranges.js';
import { readRecord } from '../store/records.js';
import type { DraftRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { loadEarlierGraphs, loadGraph } from '../store/workflows.js';

/** Instances in one transaction: enough to share its cost, and few enough that no answer waits long behind it. */
export const BATCH = 50;

export interface Stored {
  readonly graph: Graph;
  readonly earlier: readonly Graph[];
  readonly record: InstanceRecord;
  readonly title: string;
}

export async function findStored(tx: Transaction, id: string): Promise<Stored | undefined> {
  const head = await tx.tables.heads.get(id);
  if (!head) return undefined;
  const [graph, record] = await Promise.all([loadGraph(tx, head.summary.workflowHash), readRecord(tx, head)]);
  return { graph, earlier: await loadEarlierGraphs(tx, record.state), record, title: head.summary.title };
}

export async function requireStored(tx: Transaction, id: string): Promise<Stored> {
  const stored = await findStored(tx, id);
  if (!stored) throw instanceNotFound();
  return stored;
}

export function packDraft({ draft: { formId, values, by, savedAt } }: DraftRow): Omit<PackedDraft, 'visit'> {
  return { formId, values, savedAt, ...(by !== undefined && { by }) };
}

export async function readDrafts(tx: Transaction, instanceId: string): Promise<PackedDraft[]> {
  const rows = await tx.tables.drafts.rows(within(instanceId));
  return rows.map((row) => ({ visit: row.key[1], ...packDraft(row) }));
}

export function attachmentsOf(parcels: readonly Parcel[]): Attachment[] {
  const plain: object = parcels.map(({ record, drafts }) => [record, drafts]);
  return attachmentsIn(plain as Json);
}

export function* inBatches<T>(items: readonly T[], size = BATCH): Generator<readonly [batch: T[], fraction: number]> {
  for (let at = 0; at < items.length; at += size) yield [items.slice(at, at + size), at / items.length];
}
