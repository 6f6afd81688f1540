// What only a backup holds: published versions, designs, start forms' drafts and the marks of deleted instances.
// Each function takes all the backups of an import, oldest first.
import { attachmentsIn } from '../../../workflow/fields/attachment.js';
import { hashJson, sameJson } from '../../../workflow/json.js';
import { learnNames } from '../../signing/known-names.js';
import { keepOccurrences } from '../../store/occurrences.js';
import { within } from '../../store/ranges.js';
import { lookUnder } from '../../store/records.js';
import { installWorkflow } from '../../store/workflows.js';
import { inBatches } from '../stored.js';
import { type BytesNeeded, type IncomingBytes, NO_BYTES } from './bytes.js';
import { mergeStartDrafts } from './drafts.js';
import { type Importing, type Taken, transact } from './importing.js';
import { type KnownVersions, versionOf } from './known-versions.js';
import type { OpenedBackup } from './open-backup.js';

const MARKS_AT_ONCE = 1000;

/**
 * A backup's current version becomes the current one only if it comes after the one here. Gives the number of
 * workflows that gain a version.
 */
export async function restoreVersions(
  backups: readonly OpenedBackup[],
  known: KnownVersions,
  importing: Importing,
): Promise<number> {
  const { database, writes, onProgress } = importing;
  const changed = new Set<string>();
  for (const versions of backups.flatMap(({ workflows }) => workflows)) {
    const newest = versions.at(-1)?.graph;
    if (!newest) continue;
    const here = await database.read((tx) => known.find(tx, newest.workflow.id));
    const fresh = versions.filter(({ graph }) => !here?.hashes.includes(graph.hash));
    const follows =
      !here || versions.some(({ graph }) => graph.hash === here.hash) || versionOf(newest.workflow) > here.version;
    const current = follows && fresh.at(-1)?.graph === newest;
    for (const { graph, publishedAt } of fresh) {
      onProgress({ stage: writes ? 'importing' : 'checking', fraction: 0 });
      await transact(importing, async (tx) => {
        await known.add(tx, graph, current);
        if (writes) await installWorkflow(tx, graph, { current, publishedAt });
      });
      changed.add(newest.workflow.id);
    }
  }
  return changed.size;
}

/** A design that differs from the one here is kept beside it. Gives the number that are added. */
export async function restoreDesigns(backups: readonly OpenedBackup[], importing: Importing): Promise<number> {
  const added = new Map<string, OpenedBackup['designs'][number]>();
  // The newest goes first, so that it is the one to keep its id.
  for (const design of backups.toReversed().flatMap(({ designs }) => designs)) {
    const kept = await transact(importing, async (tx) => {
      const find = async (id: string) => added.get(id) ?? (await tx.tables.designs.get(id));
      const here = await find(design.id);
      const id = here ? `${design.id}-${hashJson(design.workflow).slice(0, 8)}` : design.id;
      if (here && (sameJson(here.workflow, design.workflow) || (await find(id)))) return undefined;
      if (importing.writes) {
        tx.send(tx.tables.designs.put({ ...design, id }));
        tx.touch('workflows');
      }
      return id;
    });
    if (kept !== undefined) added.set(kept, design);
  }
  return added.size;
}

export async function restoreStartDrafts(
  backups: readonly OpenedBackup[],
  taken: Taken,
  bytes: IncomingBytes,
): Promise<BytesNeeded & { readonly drafts: number }> {
  // A start form's id becomes its instance's, so a form whose id an instance has or had was submitted.
  const deleted = new Set(backups.flatMap(({ tombstones }) => tombstones.map(({ id }) => id)));
  const spentAt = new Map(
    backups.flatMap(({ spentStartDrafts }) => spentStartDrafts.map(({ formId, savedAt }) => [formId, savedAt])),
  );
  const drafts = backups
    .flatMap(({ startDrafts }) => startDrafts)
    .filter(({ formId }) => !taken.has(formId) && !deleted.has(formId))
    .filter(({ formId, savedAt }) => savedAt > (spentAt.get(formId) ?? -Infinity));
  const [restored] =
    drafts.length === 0
      ? []
      : await bytes.transact(async (tx, writes) => {
          const used = new Set((await tx.tables.uses.rows(within(''))).map(({ hash }) => hash));
          const { length } = (await mergeStartDrafts(tx, drafts, writes)).filter((fate) => fate === 'taken');
          const wanted = attachmentsIn(drafts.map(({ values }) => values)).filter(
            ({ hash }) => length > 0 || used.has(hash),
          );
          return [{ ...(await bytes.neededFor(tx, wanted)), drafts: length }];
        });
  return restored ?? { ...NO_BYTES, drafts: 0 };
}

/** What was done for schedules stays done, though its instances were deleted before the backup. */
export async function restoreOccurrences(backups: readonly OpenedBackup[], importing: Importing): Promise<void> {
  if (!importing.writes) return;
  for (const { occurrences } of backups) {
    for (const [batch] of inBatches(occurrences, MARKS_AT_ONCE)) {
      await importing.database.write((tx) => keepOccurrences(tx, batch));
    }
  }
}

/** Notes which start forms' drafts were used up, so that an older backup does not bring them back later. */
export async function restoreSpentStartDrafts(backups: readonly OpenedBackup[], importing: Importing): Promise<void> {
  if (!importing.writes) return;
  for (const { spentStartDrafts } of backups) {
    for (const [batch] of inBatches(spentStartDrafts, MARKS_AT_ONCE)) {
      await importing.database.write((tx) =>
        Promise.all(
          batch.map(async ({ workflowId, formId, savedAt }) => {
            const known = (await tx.tables.spentDrafts.get(['', workflowId, formId])) ?? -Infinity;
            if (savedAt > known) tx.send(tx.tables.spentDrafts.put(savedAt, ['', workflowId, formId]));
          }),
        ),
      );
    }
  }
}

/** What this device knows of a name stays first. */
export async function restoreSigners(backups: readonly OpenedBackup[], importing: Importing): Promise<void> {
  if (!importing.writes) return;
  for (const [batch] of inBatches(
    backups.flatMap(({ signers }) => signers),
    MARKS_AT_ONCE,
  )) {
    await importing.database.write((tx) => learnNames(tx, batch));
  }
}

/** Gives the number of marks that are added. Nothing that is on this device is deleted by one. */
export async function restoreTombstones(
  backups: readonly OpenedBackup[],
  taken: Taken,
  importing: Importing,
): Promise<number> {
  const marks = new Map(backups.flatMap(({ tombstones }) => tombstones.map(({ id, deletedAt }) => [id, deletedAt])));
  let added = 0;
  for (const [batch, fraction] of inBatches(
    [...marks].filter(([id]) => !taken.has(id)),
    MARKS_AT_ONCE,
  )) {
    importing.onProgress({ stage: importing.writes ? 'importing' : 'checking', fraction });
    const results = await transact(importing, (tx) =>
      Promise.all(
        batch.map(async ([id, deletedAt]) => {
          const { head, tombstone } = await lookUnder(tx, id);
          if (head ?? tombstone) return false;
          if (importing.writes) tx.send(tx.tables.tombstones.put({ id, deletedAt }));
          return true;
        }),
      ),
    );
    added += results.filter(Boolean).length;
  }
  return added;
}
