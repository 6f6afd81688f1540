// A device keeps one draft for each form, so a file's draft and the one here cannot both stay.
import type { SavedDraft } from '../../../src/protocol/drafts.js';
import type { Parcel } from '../../../src/snapshot/pack.js';
import type { InstanceRecord } from '../../../src/snapshot/record.js';
import { sameJson } from '../../../src/workflow/json.js';
import { writeDraft } from '../../store/drafts.js';
import type { DraftKey } from '../../store/schema.js';
import type { Transaction } from '../../store/transaction.js';
import { counted } from '../wording.js';

type DraftFate = 'taken' | 'known' | 'left-out';

export async function mergeDrafts(
  tx: Transaction,
  record: InstanceRecord,
  parcels: readonly Parcel[],
  writes: boolean,
): Promise<DraftFate[]> {
  const bringing = parcels.filter(({ drafts }) => drafts.length > 0);
  if (bringing.length === 0) return [];
  const submitted = new Set([...record.log, ...record.pending].map(({ command }) => command.id));
  const fates: DraftFate[] = [];
  for (const parcel of bringing) {
    const movedAt = movedAwayAt(parcel.record, tx.device.id);
    for (const { visit, ...draft } of parcel.drafts) {
      if (!submitted.has(draft.formId))
        fates.push(await mergeDraft(tx, [record.state.id, visit], draft, writes, movedAt));
    }
  }
  return fates;
}

/** When this device gave the instance up, by its own clock, if the log went on elsewhere after that. */
function movedAwayAt({ log }: InstanceRecord, device: string): number | undefined {
  const release = log.findLast(({ command }) => command.type === 'release' && command.device === device);
  return release === log.at(-1) ? undefined : release?.command.at;
}

/**
 * What was typed on this device gives way only to a later save of the very same form, or to what
 * became of it elsewhere, if it left in a move at `movedAt` and was not touched since.
 */
export async function mergeDraft(
  tx: Transaction,
  key: DraftKey,
  draft: SavedDraft,
  writes: boolean,
  movedAt = -Infinity,
): Promise<DraftFate> {
  const here = (await tx.tables.drafts.get(key))?.draft;
  if (here?.formId === draft.formId) {
    if (here.savedAt >= draft.savedAt) return 'known';
  } else if (here && here.savedAt > movedAt) {
    return sameJson(here.values, draft.values) ? 'known' : 'left-out';
  }
  if (writes) writeDraft(tx, key, draft);
  return 'taken';
}

export function aboutLeftOut(drafts: number): string[] {
  return drafts > 0 ? [`${counted(drafts, 'draft')} in the file will be left out, as this device has its own.`] : [];
}
