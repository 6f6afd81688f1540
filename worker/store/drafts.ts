import { goesBy } from '../../src/engine/audience.js';
import type { Actor } from '../../src/engine/command.js';
import type { Draft, FormKey, SavedDraft } from '../../src/protocol/drafts.js';
import { keepAttachments, releaseAttachments } from './attachments.js';
import { type DraftKey, under } from './schema.js';
import type { Transaction } from './transaction.js';

export function draftKey(form: FormKey): DraftKey {
  return 'visit' in form ? [form.instanceId, form.visit] : ['', form.workflowId];
}

/** A draft that names nobody is everyone's. */
export function isDraftOf({ by, profile }: Draft, actor: Actor): boolean {
  if (profile !== undefined && actor.id !== undefined) return profile === actor.id;
  return by === undefined || goesBy(actor, by);
}

/** Whether this person or, with none given, anyone has a draft of the form. */
export async function hasDraft(tx: Transaction, form: FormKey, actor?: Actor): Promise<boolean> {
  const rows = await under(tx.tables.drafts, ...draftKey(form)).toArray();
  return rows.some(({ draft }) => !actor || isDraftOf(draft, actor));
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
