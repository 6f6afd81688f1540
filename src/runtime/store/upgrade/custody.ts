// Version 1 called answers sent that had never left the device, or had gone to a home that was since lost.
import { readPending } from '../copies.js';
import { updateListing } from '../listings.js';
import type { Transaction } from '../transaction.js';

const PAGE = 100;

/** Asks once more for every answer on a copy that home has not confirmed. To import one twice changes nothing. */
export async function upgradeCustody(tx: Transaction): Promise<void> {
  const { heads, unsettled } = tx.tables;
  const ids = await unsettled.keys();
  for (let at = 0; at < ids.length; at += PAGE) {
    const page = await heads.getMany(ids.slice(at, at + PAGE));
    for (const head of page) {
      if (head?.custody.role !== 'copy' || head.custody.unsent.length === head.custody.pending) continue;
      const unsent = (await readPending(tx, head)).map(({ command }) => command.id);
      const attention = { ...head.summary.attention, unsent: unsent.length, unconfirmed: 0 };
      const upgraded = { ...head, custody: { ...head.custody, unsent }, summary: { ...head.summary, attention } };
      tx.send(heads.put(upgraded));
      updateListing(tx, head, upgraded);
    }
  }
}
