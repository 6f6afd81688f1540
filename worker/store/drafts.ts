import type { FormKey, SavedDraft } from '../../src/protocol/drafts.js';
import { keepAttachments, releaseAttachments } from './attachments.js';
import type { DraftKey } from './schema.js';
import type { Transaction } from './transaction.js';

export function draftKey(form: FormKey): DraftKey {
  return 'visit' in form ? [form.instanceId, form.visit] : ['', form.workflowId];
}

/** Attachments of the draft that it replaces stay too: a form in another tab may still show them. */
export function writeDraft(tx: Transaction, key: DraftKey, draft: SavedDraft): void {
  tx.send(tx.tables.drafts.put({ key, draft }));
  keepAttachments(tx, key, draft.values);
  tx.touch('drafts');
}

export async function removeDraft(tx: Transaction, key: DraftKey): Promise<void> {
  tx.send(tx.tables.drafts.delete(key));
  await releaseAttachments(tx, ...key);
  tx.touch('drafts', 'removed-drafts');
}
