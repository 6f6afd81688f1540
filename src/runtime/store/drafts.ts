// Each open form writes a row of its own, so no tab and no person can overwrite what another has typed.
import { goesBy } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import type { JsonObject } from '../../expression/json.js';
import type { Submission } from '../../protocol/commands.js';
import type { Draft, FormKey, FoundDraft, SavedDraft } from '../../protocol/drafts.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { freeUnused, keepAttachments } from './attachments.js';
import { within } from './ranges.js';
import type { DraftKey } from './schema.js';
import type { Transaction } from './transaction.js';

export function draftKey(form: FormKey): DraftKey {
  if ('linkTask' in form) return ['', `\0link:${form.linkTask}`];
  return 'visit' in form ? [form.instanceId, form.visit] : ['', form.workflowId];
}

/** All drafts of one form, latest first. */
export async function draftsOf(tx: Transaction, key: DraftKey): Promise<SavedDraft[]> {
  const rows = await tx.tables.drafts.rows(within(...key));
  return rows.map(({ draft }) => draft).sort((a, b) => b.savedAt - a.savedAt);
}

/** A draft that names nobody is everyone's. */
function isDraftOf({ by, profile }: Draft, actor: Actor): boolean {
  if (profile !== undefined && actor.id !== undefined) return profile === actor.id;
  return by === undefined || goesBy(actor, by);
}

/** Says whose a draft is among a device's profiles, of which the first is asking. */
export function withAuthor(draft: SavedDraft, people: readonly Actor[]): FoundDraft {
  // A profile that was removed and added again has a new id and the same name.
  const author = people.find((person) => isDraftOf(draft, person)) ?? people.find((person) => goesBy(person, draft.by));
  if (!author) return { ...draft, author: 'absent' };
  return { ...draft, author: author === people[0] ? 'self' : 'other' };
}

/** Whether this person or, with none given, anyone has a draft of the form. */
export async function hasDraft(tx: Transaction, form: FormKey, actor?: Actor): Promise<boolean> {
  return (await draftsOf(tx, draftKey(form))).some((draft) => !actor || isDraftOf(draft, actor));
}

/** Attachments that the draft no longer has stay until it is removed: a form in another tab may still show them. */
export function writeDraft(tx: Transaction, key: DraftKey, draft: SavedDraft): void {
  tx.send(tx.tables.drafts.put({ key: [...key, draft.formId], draft }));
  keepAttachments(tx, key, draft.values);
  tx.touch('drafts');
}

/** Removes a draft whose words live on in a later one or in an answer, and notes that no file may bring it back. */
export function spendDraft(tx: Transaction, key: DraftKey, { formId, savedAt }: SavedDraft): void {
  tx.send(tx.tables.drafts.delete([...key, formId]));
  tx.send(tx.tables.spentDrafts.put(savedAt, [...key, formId]));
  tx.touch('drafts');
}

/** What is stored for one form: its drafts, and the hashes of the attachments that it keeps. */
export interface StoredForm {
  readonly key: DraftKey;
  readonly drafts: readonly SavedDraft[];
  readonly attachments: readonly string[];
}

export async function readForm(tx: Transaction, key: DraftKey): Promise<StoredForm> {
  const [drafts, uses] = await Promise.all([draftsOf(tx, key), tx.tables.uses.keys(within(...key))]);
  return { key, drafts, attachments: uses.map(([, , hash]) => hash) };
}

/** Removes the form's drafts with these ids, or all of them, and frees the attachments that no other has. */
export async function removeDraft(tx: Transaction, key: DraftKey, formIds?: readonly string[]): Promise<void> {
  await removeFrom(tx, await readForm(tx, key), formIds);
}

async function removeFrom(tx: Transaction, { key, drafts, attachments }: StoredForm, formIds?: readonly string[]) {
  const kept = new Set<string>();
  for (const { formId, values } of drafts) {
    if (!formIds || formIds.includes(formId)) tx.send(tx.tables.drafts.delete([...key, formId]));
    else for (const { hash } of attachmentsIn(values)) kept.add(hash);
  }
  const released = attachments.filter((hash) => !kept.has(hash));
  for (const hash of released) tx.send(tx.tables.uses.delete([...key, hash]));
  await freeUnused(tx, released);
  tx.touch('drafts', 'removed-drafts');
}

/** Removes a submitted form's draft, and the one that it opened with. Any other is unsent work, and stays. */
export async function clearForm(tx: Transaction, form: StoredForm, { id, resumes }: Submission, sent: JsonObject) {
  const resumed = form.drafts.find(({ formId }) => formId === resumes && formId !== id);
  if (resumed) spendDraft(tx, form.key, resumed);
  const drafts = form.drafts.filter((draft) => draft !== resumed);
  const hasOwn = resumed !== undefined || drafts.some(({ formId }) => formId === id);
  if (hasOwn || attachmentsIn(sent).length > 0) await removeFrom(tx, { ...form, drafts }, [id]);
}
