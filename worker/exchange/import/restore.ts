// A backup, part by part: one part in memory and one transaction at a time.
import type { ImportChoice, ImportItem, Progress } from '../../../src/protocol/exchange.js';
import { type BackupContents, readBackup } from '../../../src/snapshot/backup.js';
import type { Custody } from '../../../src/snapshot/record.js';
import { hashJson, sameJson } from '../../../src/workflow/json.js';
import { lookUnder } from '../../store/records.js';
import type { Transaction } from '../../store/transaction.js';
import { installWorkflow } from '../../store/workflows.js';
import { readParts } from '../files/parts.js';
import { mergeDraft } from './drafts.js';
import { choicesFor, type Importing, transact } from './importing.js';
import { keepBytes, mergeInstance } from './instances.js';
import { type Bytes, unpackAttachments } from './open-file.js';
import { type Restored, Tally } from './tally.js';
import { versionOf } from './workflows.js';

async function* partsOf(file: Blob, stage: Progress['stage'], { onProgress, graphs }: Importing) {
  const parts = readParts(file, (fraction) => onProgress({ stage, fraction }));
  for await (const part of readBackup(parts, graphs)) {
    yield { part, bytes: await unpackAttachments(part.attachments) };
  }
}

export async function restoreBackup(file: Blob, importing: Importing): Promise<ImportItem> {
  // Damage may lie in the last part, and a refused file must write nothing.
  if (importing.writes) for await (const _ of partsOf(file, 'checking', importing));
  const tally = new Tally();
  let item = { key: '', title: '' };
  for await (const { part, bytes } of partsOf(file, importing.writes ? 'importing' : 'checking', importing)) {
    item = { key: `backup:${part.exportedOn}`, title: `Backup of ${part.exportedOn.slice(0, 10)}` };
    const chosen = choicesFor(importing, item.key);
    tally.add(await transact(importing, (tx) => restorePart(tx, part, bytes, chosen, importing)));
  }
  return { ...item, kind: 'backup', ...tally.describe(choicesFor(importing, item.key)) };
}

async function restorePart(
  tx: Transaction,
  part: BackupContents,
  bytes: Bytes,
  chosen: readonly ImportChoice[],
  importing: Importing,
): Promise<Restored> {
  const { tables } = tx;
  const { writes } = importing;
  const count = async (results: Promise<boolean>[]) => (await Promise.all(results)).filter(Boolean).length;
  const instances = await Promise.all(part.instances.map((saved) => restoreInstance(tx, saved, chosen, importing)));
  const startDrafts = await Promise.all(
    part.startDrafts.map(async ({ workflowId, ...draft }) => {
      // A start form's id becomes its instance's.
      const { head, tombstone } = await lookUnder(tx, draft.formId);
      return (head ?? tombstone) ? 'known' : mergeDraft(tx, ['', workflowId], draft, writes);
    }),
  );
  const stored = await tables.attachments.bulkGet([...bytes.keys()]);
  const lacking = [...bytes].filter((_, at) => !stored[at]);
  return {
    instances: instances.map(({ item }) => item),
    orphans: instances.filter(({ item, orphan }) => orphan && item.outcome !== 'deleted').length,
    faults: part.faults,
    workflows: await count([restoreVersions(tx, part.versions, writes)]),
    drafts:
      (await count(part.designs.map((design) => restoreDesign(tx, design, writes)))) +
      startDrafts.filter((fate) => fate === 'taken').length,
    draftsLeftOut:
      instances.reduce((sum, { draftsLeftOut = 0 }) => sum + draftsLeftOut, 0) +
      startDrafts.filter((fate) => fate === 'left-out').length,
    tombstones: await count(
      part.tombstones.map(async ({ id, deletedAt }) => {
        const { head, tombstone } = await lookUnder(tx, id);
        if (head ?? tombstone) return false;
        if (writes) tx.send(tables.tombstones.put({ id, deletedAt }));
        return true;
      }),
    ),
    attachments: lacking.length,
    awaited: await count(lacking.map(([hash, content]) => keepBytes(tx, hash, content, writes))),
  };
}

async function restoreInstance(
  tx: Transaction,
  { parcel, home }: BackupContents['instances'][number],
  chosen: readonly ImportChoice[],
  importing: Importing,
) {
  const found = await lookUnder(tx, parcel.record.state.id);
  const orphan = home && isOrphan(parcel.record.custody, found.head?.custody);
  const choices = chosen.filter((choice) => orphan || choice !== 'take-over');
  return { ...(await mergeInstance(tx, [parcel], found, choices, importing)), orphan };
}

/** Whether an instance that was at home on the backup's device has had no other home since, as far as is known here. */
function isOrphan(saved: Custody, local: Custody | undefined): boolean {
  if (!local || local.epoch < saved.epoch) return true;
  return local.epoch === saved.epoch && local.role === 'copy' && !local.moving;
}

/** The backup's current version becomes the current one only if it comes after the one here. */
async function restoreVersions(
  tx: Transaction,
  versions: BackupContents['versions'],
  writes: boolean,
): Promise<boolean> {
  const newest = versions.at(-1)?.graph;
  if (!newest) return false;
  const row = await tx.tables.workflows.get(newest.workflow.id);
  const fresh = versions.filter(({ graph }) => !row?.versions.some(({ hash }) => hash === graph.hash));
  const follows =
    !row || versions.some(({ graph }) => graph.hash === row.hash) || versionOf(newest.workflow) > versionOf(row);
  const current = follows && fresh.at(-1)?.graph === newest;
  if (writes) for (const { graph, publishedAt } of fresh) await installWorkflow(tx, graph, { current, publishedAt });
  return fresh.length > 0;
}

/** A design that differs from the one here is kept beside it. */
async function restoreDesign(
  tx: Transaction,
  design: BackupContents['designs'][number],
  writes: boolean,
): Promise<boolean> {
  const { designs } = tx.tables;
  const here = await designs.get(design.id);
  const id = here ? `${design.id}-${hashJson(design.workflow).slice(0, 8)}` : design.id;
  if (here && (sameJson(here.workflow, design.workflow) || (await designs.get(id)))) return false;
  if (writes) {
    tx.send(designs.put({ ...design, id }));
    tx.touch('workflows');
  }
  return true;
}
