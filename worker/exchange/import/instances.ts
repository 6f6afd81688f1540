import type { ImportChoice, ImportItem } from '../../../src/protocol/exchange.js';
import { sameOrigin } from '../../../src/snapshot/lead.js';
import { merge } from '../../../src/snapshot/merge.js';
import type { Parcel } from '../../../src/snapshot/pack.js';
import { storeBytes } from '../../store/attachments.js';
import { nameInstance } from '../../store/listings.js';
import { type Found, lookUnder, readRecord, writeRecord } from '../../store/records.js';
import type { Transaction } from '../../store/transaction.js';
import { attachmentsOf, inBatches } from '../stored.js';
import { counted, listed } from '../wording.js';
import { describeMerge } from './describe-merge.js';
import { aboutLeftOut, mergeDrafts } from './drafts.js';
import { choicesFor, type Importing, transact } from './importing.js';
import { offer } from './offers.js';
import type { Bytes } from './open-file.js';

export type Parcels = readonly [Parcel, ...Parcel[]];

/** Each instance is merged with all its files at once, and stored with their attachments in one transaction. */
export async function importInstances(
  parcels: readonly Parcel[],
  bytes: Bytes,
  importing: Importing,
): Promise<ImportItem[]> {
  const items: ImportItem[] = [];
  for (const [batch, fraction] of inBatches(byInstance(parcels))) {
    importing.onProgress({ stage: importing.writes ? 'importing' : 'checking', fraction });
    const merged = await transact(importing, async (tx) => {
      const done: ImportItem[] = [];
      for (const group of batch) {
        const { id } = group[0].record.state;
        const chosen = choicesFor(importing, instanceKey(id));
        const { item } = await mergeInstance(tx, group, await lookUnder(tx, id), chosen, importing);
        done.push(await withAttachments(tx, item, group, bytes, importing));
      }
      return done;
    });
    items.push(...merged);
  }
  return items;
}

function instanceKey(id: string): string {
  return `instance:${id}`;
}

function byInstance(parcels: readonly Parcel[]): Parcels[] {
  const groups = new Map<string, [Parcel, ...Parcel[]]>();
  for (const parcel of parcels) {
    const { id } = parcel.record.state;
    if (!groups.get(id)?.push(parcel)) groups.set(id, [parcel]);
  }
  return [...groups.values()];
}

export function blankItem({ graph, record: { state, history } }: Pick<Parcel, 'graph' | 'record'>) {
  const { title } = nameInstance(graph, state.id, history[0]);
  return {
    key: instanceKey(state.id),
    kind: 'instance',
    id: state.id,
    title,
    changes: false,
    offers: [],
    work: [],
  } as const;
}

export const WAS_DELETED = 'It was deleted on this device.';

export async function mergeInstance(
  tx: Transaction,
  parcels: Parcels,
  found: Found,
  chosen: readonly ImportChoice[],
  { options, writes }: Importing,
): Promise<{ readonly item: ImportItem; readonly draftsLeftOut?: number }> {
  const { head, tombstone } = found;
  const local = head && (await readRecord(tx, head));
  const [first, ...others] = parcels.filter(({ record }) => sameOrigin(record, local ?? parcels[0].record));
  if (!first) return { item: { ...blankItem(parcels[0]), outcome: 'conflict', sentences: [OTHER_INSTANCE] } };
  const revival = tombstone && !local ? [offer('revive', chosen)] : [];
  if (revival.some(({ taken }) => !taken)) {
    const sentences = [WAS_DELETED, 'It stays deleted.'];
    return { item: { ...blankItem(first), outcome: 'deleted', sentences, offers: revival } };
  }

  const { graph } = first;
  const files = [first.record, ...others.map(({ record }) => record)] as const;
  const device = { ...tx.device, by: options.by };
  const merged = merge(graph, local, files, device, {
    takeOver: chosen.includes('take-over') || chosen.includes('become-home'),
    stayHome: chosen.includes('stay-home'),
    consent: chosen.includes('accept-old-home'),
  });
  const { record } = merged;
  if (writes && record !== local) await writeRecord(tx, graph, record, found);
  const fates = await mergeDrafts(tx, record, [first, ...others], writes);
  const drafts = fates.filter((fate) => fate === 'taken').length;
  const draftsLeftOut = fates.filter((fate) => fate === 'left-out').length;

  const move = parcels.some((parcel) => parcel.move);
  const { outcome, sentences, offers, work } = describeMerge({ graph, local, files, merged, device, chosen, move });
  const more = [
    ...(drafts > 0 ? [`It brings ${counted(drafts, 'draft')}.`] : []),
    ...aboutLeftOut(draftsLeftOut),
    ...(others.length + 1 < parcels.length ? [OTHER_INSTANCE] : []),
  ];
  const onlyDrafts = drafts > 0 && outcome === 'nothing-new';
  const item: ImportItem = {
    ...blankItem(first),
    outcome: onlyDrafts ? 'updated' : outcome,
    changes: record !== local || drafts > 0,
    sentences: onlyDrafts ? more : [...sentences, ...more],
    offers: [...revival, ...offers],
    work,
  };
  return { item, draftsLeftOut };
}

const OTHER_INSTANCE =
  'A file is of a different instance that has the same id as the one here, so nothing is taken from it. Import it on another device.';

/** Stores bytes that something here refers to, and no others. Says whether something does. */
export async function keepBytes(
  tx: Transaction,
  hash: string,
  bytes: Uint8Array<ArrayBuffer>,
  writes: boolean,
): Promise<boolean> {
  const used = (await tx.tables.uses.where('hash').equals(hash).first()) !== undefined;
  if (used && writes) await storeBytes(tx, hash, bytes);
  return used;
}

async function withAttachments(
  tx: Transaction,
  item: ImportItem,
  parcels: Parcels,
  bytes: Bytes,
  { writes }: Importing,
): Promise<ImportItem> {
  if (!item.changes && item.outcome !== 'nothing-new') return item;
  const wanted = attachmentsOf(parcels);
  const stored = await tx.tables.attachments.bulkGet(wanted.map(({ hash }) => hash));
  const lacking = wanted.filter((_, at) => !stored[at]);
  let kept = 0;
  for (const { hash } of lacking) {
    const content = bytes.get(hash);
    if (content && (await keepBytes(tx, hash, content, writes))) kept++;
  }
  const missing = lacking.filter(({ hash }) => !bytes.has(hash)).map(({ name }) => name);
  const warning = missing.length > 0 ? [`The file lacks attachments that it refers to: ${listed(missing)}.`] : [];
  if (item.changes || kept === 0) return { ...item, sentences: [...item.sentences, ...warning] };
  const brings = `It brings ${counted(kept, 'attachment')} that this device lacks.`;
  return { ...item, outcome: 'updated', changes: true, sentences: [brings, ...warning] };
}
