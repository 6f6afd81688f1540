// One instance, merged with all the files that hold it at once.
import { fact } from '../../../messages/fact.js';
import type { ImportChoice, ImportItem } from '../../../protocol/import.js';
import { sameOrigin } from '../../../snapshot/lead.js';
import { type GraphOf, merge } from '../../../snapshot/merge.js';
import { graphsOf, type Parcel } from '../../../snapshot/pack.js';
import type { Custody, InstanceRecord } from '../../../snapshot/record.js';
import { mayFollow } from '../../../snapshot/roster.js';
import { type Attachment, attachmentsIn } from '../../../workflow/fields/attachment.js';
import { inLanguage, type Wanted } from '../../../workflow/texts/languages.js';
import { mergeIssued } from '../../links/issued.js';
import { ownKeyIn } from '../../signing/device-keys.js';
import { doubtsAboutNews, rememberNames } from '../../signing/known-names.js';
import { nameInstance } from '../../store/listings.js';
import { within } from '../../store/ranges.js';
import { type Found, lookUnder, readRecord, writeRecord } from '../../store/records.js';
import type { Transaction } from '../../store/transaction.js';
import { keepDefinition, loadGraph } from '../../store/workflows.js';
import { attachmentsOf } from '../stored.js';
import { type BytesNeeded, type IncomingBytes, NO_BYTES } from './bytes.js';
import { carryDrafts } from './carry-drafts.js';
import { describeMerge, refusalsOf } from './describe-merge.js';
import { mergeDrafts } from './drafts.js';
import type { Gathered } from './gather.js';
import { choicesFor, type Importing, STARTED_HERE } from './importing.js';
import { offer } from './offers.js';

export interface ImportedInstance extends BytesNeeded {
  readonly gathered: Gathered;
  readonly item: ImportItem;
  /** How many drafts are taken. */
  readonly drafts: number;
  /** It was at home on a backup's device, has had no other home since, and is not taken over by itself. */
  readonly orphan: boolean;
  /** What `Taken` holds for it, if it is on the device afterwards. */
  readonly source?: string;
}

export interface InstanceImport extends Importing {
  readonly bytes: IncomingBytes;
  /** The offers that were taken for all the instances of the backups. */
  readonly backupChoices: readonly ImportChoice[];
}

export function blankItem({ graph, record: { state, history } }: Pick<Parcel, 'graph' | 'record'>, languages?: Wanted) {
  const { title } = inLanguage(nameInstance(graph, state, history[0]), languages);
  const { id } = state;
  return { key: `instance:${id}`, kind: 'instance', id, title, changes: false, offers: [], work: [] } as const;
}

/** Imports instances side by side. Those of a restore are seldom on the device, and two requests show that for all. */
export async function importInstances(
  tx: Transaction,
  batch: readonly Gathered[],
  importing: InstanceImport,
): Promise<ImportedInstance[]> {
  const areNew = batch.length > 1 && (await hasNothingBetween(tx, batch.map(({ id }) => id).sort()));
  const find = (id: string) => (areNew ? { head: undefined, tombstone: undefined } : lookUnder(tx, id));
  return Promise.all(batch.map(async (each) => importInstance(tx, each, await find(each.id), importing)));
}

async function hasNothingBetween({ tables }: Transaction, sortedIds: readonly string[]): Promise<boolean> {
  const range = { from: sortedIds[0] ?? '', to: sortedIds.at(-1) ?? '', limit: 1 };
  return (await Promise.all([tables.heads.keys(range), tables.tombstones.keys(range)])).flat().length === 0;
}

async function importInstance(
  tx: Transaction,
  gathered: Gathered,
  found: Found,
  importing: InstanceImport,
): Promise<ImportedInstance> {
  const { id, fromSnapshots, fromBackups, deletedInBackup } = gathered;
  const { options, writes, bytes } = importing;
  const { languages } = options;
  const parcels = [...fromBackups.map(({ parcel }) => parcel), ...fromSnapshots];
  const [any] = parcels;
  if (!any) throw new Error('An instance was gathered from no file.');
  const local = found.head && (await readRecord(tx, found.head));
  const untouched = (item: ImportItem) => ({ ...NO_BYTES, gathered, item, drafts: 0, orphan: false });

  // The merge goes by what is here to tell who may be home. With nothing here, it has to take what it is given.
  const rightful = local ? parcels : parcels.filter(({ record }) => mayFollow(tx.device, undefined, record));
  if (rightful.length === 0)
    return untouched({ ...blankItem(any, languages), outcome: 'conflict', sentences: [fact('team.seized')] });
  const [first, ...others] = rightful.filter(({ record }) => sameOrigin(record, local ?? any.record));
  if (!first)
    return untouched({ ...blankItem(any, languages), outcome: 'conflict', sentences: [fact('merge.otherInstance')] });
  const blank = blankItem(first, languages);
  const graphs = graphsOf([first, ...others]);
  const localGraph = local && (await loadGraph(tx, local.state.workflowHash));
  const graphOf: GraphOf = ({ state }) =>
    graphs.find(({ hash }) => hash === state.workflowHash) ?? localGraph ?? first.graph;
  const files = [first.record, ...others.map(({ record }) => record)] as const;
  const orphan = fromBackups.some(({ parcel, home }) => home && isOrphan(parcel.record.custody, local, files));
  const forAll = fromBackups.length > 0 ? importing.backupChoices.filter((each) => orphan || each !== 'take-over') : [];
  const own = choicesFor(importing, blank.key);
  const chosen = [...own, ...forAll];

  const revival = !local && (found.tombstone || deletedInBackup) ? [offer('revive', chosen)] : [];
  if (revival.some(({ taken }) => !taken)) {
    const sentences = [
      found.tombstone ? fact('merge.deletedHere') : fact('merge.deletedInBackup'),
      fact('merge.staysDeleted'),
    ];
    return untouched({ ...blank, outcome: 'deleted', sentences, offers: revival });
  }

  const device = { ...tx.device, by: options.by, key: await ownKeyIn(tx) };
  const merged = merge(graphOf, local, files, device, {
    takeOver: chosen.includes('take-over') || chosen.includes('become-home'),
    stayHome: chosen.includes('stay-home'),
    consent: chosen.includes('accept-old-home'),
    admitDoubted: chosen.includes('accept-doubted'),
  });
  const { record } = merged;
  const graph = graphOf(record);
  const inDraftsHere = local ? await attachmentsOfKnownDrafts(tx, id, parcels) : [];
  if (writes && record !== local) {
    const earlier = graphs.filter(({ hash }) => record.state.versions?.some((version) => version.hash === hash));
    await Promise.all(earlier.map((each) => keepDefinition(tx, each)));
    await writeRecord(tx, graph, record, found);
    if (local) await carryDrafts(tx, { graph: graphOf(local), record: local }, { graph, record });
  }
  const fates = await mergeDrafts(tx, record, [first, ...others], writes);
  const drafts = fates.filter((fate) => fate === 'taken').length;
  const keys = await mergeIssued(
    tx,
    record,
    [first, ...others].flatMap(({ links = [] }) => links),
    writes,
  );
  const offered = drafts > 0 ? parcels.flatMap((parcel) => parcel.drafts) : [];
  const needed = await bytes.neededFor(tx, [...attachmentsOf([{ graph, record, drafts: offered }]), ...inDraftsHere]);

  const move = parcels.some((parcel) => parcel.move);
  const { outcome, sentences, offers, work } = describeMerge({
    graphOf,
    local,
    files,
    merged,
    device,
    chosen,
    move,
    languages,
  });
  const doubts = [...refusalsOf(merged, device, graph), ...(await doubtsAboutNews(tx, record, local))];
  if (writes && record !== local) await rememberNames(tx, record);
  const brought = new Set(needed.brought).size;
  const missing = needed.missing.map(({ name }) => name);
  const onlyExtras = outcome === 'nothing-new' && drafts + brought + keys > 0;
  const item: ImportItem = {
    ...blank,
    outcome: onlyExtras ? 'updated' : outcome,
    changes: record !== local || onlyExtras || drafts > 0,
    sentences: [
      ...(onlyExtras ? [] : sentences),
      ...(drafts > 0 ? [fact('merge.drafts', { count: drafts })] : []),
      ...(keys > 0 ? [fact('link.keys', { count: keys })] : []),
      ...(onlyExtras && brought > 0 ? [fact('merge.attachments', { count: brought })] : []),
      ...(files.length < parcels.length ? [fact('merge.otherInstance')] : []),
      ...(missing.length > 0 ? [fact('merge.missingAttachments', { names: missing })] : []),
    ],
    ...(doubts.length > 0 && { doubts }),
    // An offer that was taken for a whole backup is not made again for one of its instances.
    offers: [...revival, ...offers].filter(({ choice }) => fromSnapshots.length === 0 || !forAll.includes(choice)),
    work,
  };
  const takenAlone = own.includes('take-over') && !forAll.includes('take-over');
  return { ...needed, gathered, item, drafts, orphan: orphan && !takenAlone, source: sourceOf(record) };
}

/** Whether an instance that was at home on a backup's device has had no other home since, as far as is known here. */
function isOrphan(saved: Custody, local: InstanceRecord | undefined, files: readonly InstanceRecord[]): boolean {
  return [...files, ...(local ? [local] : [])].every(
    ({ custody: { epoch, role, moving } }) =>
      epoch < saved.epoch || (epoch === saved.epoch && role === 'copy' && !moving),
  );
}

/** The attachments of the files' drafts that a draft on this device refers to as well. */
async function attachmentsOfKnownDrafts(
  tx: Transaction,
  id: string,
  parcels: readonly Parcel[],
): Promise<Attachment[]> {
  const inDrafts = attachmentsIn(parcels.flatMap(({ drafts }) => drafts.map(({ values }) => values)));
  if (inDrafts.length === 0) return [];
  const used = new Set((await tx.tables.uses.rows(within(id))).map(({ hash }) => hash));
  return inDrafts.filter(({ hash }) => used.has(hash));
}

function sourceOf({ log: [first] }: InstanceRecord): string {
  return first?.command.type === 'adopt' ? first.command.source : STARTED_HERE;
}
