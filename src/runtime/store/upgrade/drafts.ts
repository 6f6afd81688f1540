import type { Transaction } from '../transaction.js';

/** Version 1 kept one draft for each form, under a key that lacked the draft's own id. */
export async function upgradeDrafts({ tables }: Transaction): Promise<void> {
  const rows = await tables.drafts.rows();
  await tables.drafts.deleteRange({});
  await Promise.all(
    rows.map(({ key: [instanceId, form], draft }) =>
      tables.drafts.add({ key: [instanceId, form, draft.formId], draft }),
    ),
  );
}
