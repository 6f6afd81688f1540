import { isVisit } from '../../../engine/history.js';
import { viewOf } from '../../../snapshot/copy.js';
import { findCounterpart } from '../../../snapshot/counterparts.js';
import type { Parcel } from '../../../snapshot/pack.js';
import { pastOf, wayTo } from '../../../snapshot/way.js';
import { spendDraft, writeDraft } from '../../store/drafts.js';
import { within } from '../../store/ranges.js';
import type { Transaction } from '../../store/transaction.js';

type Held = Pick<Parcel, 'graph' | 'record'>;

/** A task that a copy had run ahead to may get another id when news of a move comes. Its drafts go with it. */
export async function carryDrafts(tx: Transaction, before: Held, after: Held): Promise<void> {
  const { id } = after.record.state;
  const rows = before.graph.hash === after.graph.hash ? [] : await tx.tables.drafts.rows(within(id));
  if (rows.length === 0) return;
  const show = ({ graph, record }: Held) => ({ graph, ...viewOf(graph, record, tx.device) });
  const [was, is] = [show(before), show(after)];
  const past = pastOf(was, before.record);
  const staying = new Set(is.history.filter(isVisit).map((visit) => visit.id));
  const gone = new Map(
    was.history.filter(isVisit).flatMap((visit) => (staying.has(visit.id) ? [] : [[visit.id, visit]])),
  );
  for (const { key, draft } of rows) {
    const visit = gone.get(key[1]);
    const counterpart = visit && findCounterpart(is, after.record, wayTo(past, visit));
    if (!counterpart) continue;
    spendDraft(tx, [id, visit.id], draft);
    writeDraft(tx, [id, counterpart.id], draft);
  }
}
