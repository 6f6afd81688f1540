import type { Transaction } from '../transaction.js';

/** Version 1 kept one draft for each form, under a key that lacked the draft's own id. */
export async function upgradeDrafts({ tables }: Transaction): Promise<void> {
  const rows = await tables.drafts.toArray();
  await tables.drafts.clear();
  await tables.drafts.bulkAdd(
    rows.map(({ key: [instanceId, form], draft }) => ({ key: [instanceId, form, draft.formId], draft })),
  );
}
