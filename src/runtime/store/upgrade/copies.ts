// Version 3 gives each pending command a row, and keeps the marks of a copy's view in its head.
import type { Pending } from '../../../snapshot/record.js';
import { replacePending } from '../copies.js';
import type { Head, Unsettled } from '../schema.js';
import type { Transaction } from '../transaction.js';

/** An instance had such a row at home too, while commands were pending. */
interface EarlierUnsettled extends Partial<Unsettled> {
  readonly pending?: readonly Pending[];
  readonly unconfirmed?: readonly number[];
}

export async function upgradeCopies(tx: Transaction): Promise<void> {
  const { heads, unsettled } = tx.tables;
  // One at a time, since each row holds a whole history.
  for (const id of await unsettled.keys()) {
    const [found, row] = await Promise.all([heads.get(id), unsettled.get(id)]);
    const { pending = [], unconfirmed = [], confirmed }: EarlierUnsettled = row ?? {};
    replacePending(tx, id, [], pending);
    tx.send(confirmed ? unsettled.put({ id, confirmed }) : unsettled.delete(id));
    if (!found || !confirmed) continue;
    const { confirmedEntries: _moved, ...head }: Head & { readonly confirmedEntries?: number } = found;
    const confirmedEntries = confirmed.state.entries;
    const changedEntries = unconfirmed.filter((seq) => seq < confirmedEntries);
    tx.send(heads.put({ ...head, copy: { confirmedEntries, changedEntries, appended: 0 } }));
  }
}
