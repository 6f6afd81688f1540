// The editions of lists and their like. Their heads are small and stand apart from their contents.
import { fact } from '../../messages/fact.js';
import { byAge, type Edition, EDITION_KINDS, type EditionHead, type EditionKind } from '../../snapshot/editions.js';
import { listsIn } from '../../workflow/fields/list-row.js';
import { canonicalJson, hashText, sameJson } from '../../workflow/json.js';
import { HostError } from './failure.js';
import { within } from './ranges.js';
import type { Transaction } from './transaction.js';

/** A team's roster may name kinds that only a later release knows. */
type Named = { readonly kind: string; readonly id: string };
type Linked = Named & { readonly workflow?: string | undefined; readonly needs?: readonly Named[] | undefined };

export const subjectKey = ({ kind, id }: Named): string => `${kind}:${id}`;

/** Oldest first: of one subject, of all of a kind, or of everything. */
export async function editionsOf<Summary = unknown>(
  tx: Transaction,
  ...of: [] | [kind: EditionKind] | [kind: EditionKind, id: string]
): Promise<EditionHead<Summary>[]> {
  const heads = await tx.tables.editions.rows(of.length > 0 ? within(...of) : {});
  return heads.sort(byAge) as EditionHead<Summary>[];
}

/** The latest of each subject among heads that are oldest first. */
export function latestOf<Head extends EditionHead>(heads: readonly Head[]): Head[] {
  return [...new Map(heads.map((head) => [subjectKey(head), head])).values()];
}

export async function currentEditions<Summary = unknown>(tx: Transaction, kind: EditionKind) {
  return latestOf(await editionsOf<Summary>(tx, kind));
}

export async function readEdition<Content extends object = object>(tx: Transaction, hash: string) {
  const text = await tx.tables.editionTexts.get(hash);
  return text === undefined ? undefined : (JSON.parse(text) as Edition<Content>);
}

async function readEditions(tx: Transaction, heads: readonly EditionHead[]): Promise<Edition[]> {
  const editions = await Promise.all(heads.map(({ hash }) => readEdition(tx, hash)));
  return editions.filter((edition) => edition !== undefined);
}

/** An edition as it is stored. Its text is canonical, so the text's hash is the edition's. */
export interface PackedEdition {
  readonly head: EditionHead;
  readonly text: string;
}

/** The edition must be sound. */
export function packEdition(edition: Edition): PackedEdition {
  const { content, ...envelope } = edition;
  const text = canonicalJson(edition);
  const summary: unknown = EDITION_KINDS[edition.kind].summarise(content as never);
  return { head: { ...envelope, hash: hashText(text), summary }, text };
}

/** Stores it unless it is there, and says whether it was new. */
export async function keepEdition(tx: Transaction, { head, text }: PackedEdition): Promise<boolean> {
  if (await tx.tables.editionTexts.has(head.hash)) return false;
  tx.send(tx.tables.editions.put(head));
  tx.send(tx.tables.editionTexts.put(text, head.hash));
  tx.touch('editions');
  return true;
}

/** Makes it the current edition, numbered after the last, unless it is that already. */
export async function publishEdition(tx: Transaction, draft: Omit<Edition, 'version' | 'at'>): Promise<EditionHead> {
  const cause = EDITION_KINDS[draft.kind].faultOf(draft.content);
  if (cause) throw new HostError('INVALID_COMMAND', fact('edition.unsound', { name: draft.name, cause }));
  const earlier = await editionsOf(tx, draft.kind, draft.id);
  const last = earlier.at(-1);
  if (last && sameJson(await readEdition(tx, last.hash), { ...draft, version: last.version, at: last.at })) return last;
  const version = earlier.reduce((highest, each) => Math.max(highest, each.version), 0) + 1;
  const packed = packEdition({ ...draft, version, at: Math.max(tx.device.now, (last?.at ?? -Infinity) + 1) });
  await keepEdition(tx, packed);
  return packed.head;
}

/** From this device alone. */
export async function removeEditions(tx: Transaction, kind: EditionKind, id: string): Promise<void> {
  for (const { hash } of await editionsOf(tx, kind, id)) {
    tx.send(tx.tables.editions.delete([kind, id, hash]));
    tx.send(tx.tables.editionTexts.delete(hash));
  }
  tx.touch('editions');
}

/**
 * Those of the editions that are of a list which a picker in `definitions` chooses from, that belong to one of the
 * workflows in `workflowIds`, or that such an edition needs.
 */
export function usedAmong<Head extends Linked>(
  all: readonly Head[],
  definitions: unknown,
  workflowIds: readonly string[] = [],
): Head[] {
  if (all.length === 0) return [];
  const owned = all.filter(({ workflow }) => workflow !== undefined && workflowIds.includes(workflow));
  const picked = listsIn(definitions).map((id) => ({ kind: 'list', id }));
  const used = new Set([...picked, ...owned, ...owned.flatMap(({ needs = [] }) => needs)].map(subjectKey));
  return all.filter((head) => used.has(subjectKey(head)));
}

/** What a file carries: the current version of each list that is used, and every edition of what the workflows own. */
export async function editionsToCarry(
  tx: Transaction,
  definitions: unknown,
  workflowIds?: readonly string[],
): Promise<Edition[]> {
  const used = usedAmong(await editionsOf(tx), definitions, workflowIds);
  const current = latestOf(used);
  // A schedule's dates have the rows of their own time, so its list's versions since it was made go along.
  const wasNeeded = (head: EditionHead) => {
    const key = subjectKey(head);
    const next = used.find((later) => subjectKey(later) === key && byAge(head, later) < 0);
    return used.some(({ needs = [], at }) => at < (next?.at ?? Infinity) && needs.map(subjectKey).includes(key));
  };
  return readEditions(
    tx,
    used.filter((head) => head.workflow !== undefined || current.includes(head) || wasNeeded(head)),
  );
}
