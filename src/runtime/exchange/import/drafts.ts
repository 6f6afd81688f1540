// A file's drafts join those that are here. None replaces what was typed on this device, and none that was submitted returns.
import { goesBy, sameName } from '../../../engine/audience.js';
import type { SavedDraft } from '../../../protocol/drafts.js';
import { handoverOf, isGivenBy } from '../../../snapshot/commands.js';
import type { Parcel } from '../../../snapshot/pack.js';
import type { InstanceRecord } from '../../../snapshot/record.js';
import type { PackedStartDraft } from '../../../snapshot/schema/draft.js';
import { sameJson } from '../../../workflow/json.js';
import { draftsOf, spendDraft, writeDraft } from '../../store/drafts.js';
import { lookUnder } from '../../store/records.js';
import type { DraftKey } from '../../store/schema.js';
import type { Transaction } from '../../store/transaction.js';

type DraftFate = 'taken' | 'known';

interface Incoming {
  readonly key: DraftKey;
  readonly draft: SavedDraft;
  /** When this device gave the instance up, if the draft comes from where it went. */
  readonly movedAt?: number | undefined;
}

const commandsOf = ({ log, pending }: InstanceRecord) => [...log, ...pending].map(({ command }) => command);

/** `record` is the instance as the import leaves it. */
export function mergeDrafts(
  tx: Transaction,
  record: InstanceRecord,
  parcels: readonly Parcel[],
  writes: boolean,
): Promise<DraftFate[]> {
  const incoming = parcels.flatMap((parcel): Incoming[] => {
    if (parcel.drafts.length === 0) return [];
    const before = new Set(commandsOf(parcel.record).map(({ id }) => id));
    const answers = commandsOf(record).filter((command) => isGivenBy(command, 'answerer'));
    const movedAt = movedAwayAt(parcel.record, tx.device.id);
    return parcel.drafts.flatMap(({ visit, ...draft }) => {
      // Its author may have gone on with it in a form with another id, after the file was written.
      const submitted = answers.some(
        (answer) =>
          answer.id === draft.formId ||
          (answer.visit === visit &&
            !before.has(answer.id) &&
            goesBy(answer.by, draft.by) &&
            answer.at >= draft.savedAt),
      );
      return submitted ? [] : { key: [record.state.id, visit], draft, movedAt };
    });
  });
  return mergeAll(tx, incoming, writes);
}

export async function mergeStartDrafts(
  tx: Transaction,
  drafts: readonly PackedStartDraft[],
  writes: boolean,
): Promise<DraftFate[]> {
  const incoming = drafts.map(async ({ workflowId, ...draft }): Promise<Incoming[]> => {
    // A start form's id becomes its instance's.
    const { head, tombstone } = await lookUnder(tx, draft.formId);
    return (head ?? tombstone) ? [] : [{ key: ['', workflowId], draft }];
  });
  return mergeAll(tx, (await Promise.all(incoming)).flat(), writes);
}

/** When this device gave the instance up, by its own clock, if the log went on elsewhere after that. */
function movedAwayAt({ log }: InstanceRecord, device: string): number | undefined {
  const release = log.findLast(({ command }) => handoverOf(command).givesUpHome && command.device === device);
  return release === log.at(-1) ? undefined : release?.command.at;
}

/** Everything is read before anything is written, so a preview and its import decide alike. */
async function mergeAll(tx: Transaction, incoming: readonly Incoming[], writes: boolean): Promise<DraftFate[]> {
  const idOf = ({ key, draft }: Incoming) => JSON.stringify([key, draft.formId]);
  const latest = new Map(incoming.toSorted((a, b) => a.draft.savedAt - b.draft.savedAt).map((one) => [idOf(one), one]));
  const looked = [...latest.values()].map(async (one) => {
    const { key, draft } = one;
    const [here, spentAt] = await Promise.all([draftsOf(tx, key), tx.tables.spentDrafts.get([...key, draft.formId])]);
    return { ...one, here, spentAt: spentAt ?? -Infinity };
  });
  return (await Promise.all(looked)).map(({ key, draft, movedAt = -Infinity, here, spentAt }) => {
    const same = here.find(({ formId }) => formId === draft.formId);
    const authors = here.filter(({ by }) => by === draft.by || sameName(by, draft.by));
    if (Math.max(spentAt, same?.savedAt ?? -Infinity) >= draft.savedAt) return 'known';
    if (!same && authors.some(({ values }) => sameJson(values, draft.values))) return 'known';
    if (!writes) return 'taken';
    // A draft that left in a move, and was not touched since, gives way to what its author made of it elsewhere.
    for (const left of authors) {
      if (left.savedAt <= movedAt && !latest.has(idOf({ key, draft: left }))) spendDraft(tx, key, left);
    }
    writeDraft(tx, key, { ...draft, profile: same?.profile });
    return 'taken';
  });
}
