// Occurrences are never stored. They are worked out from a schedule's slots, its list's rows and what was started.
import { goesBy, sameName } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import type { OccurrenceRow, ScheduleGap } from '../../engine/schedule/occurrence.js';
import type { Slot } from '../../engine/schedule/slots.js';
import { getOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Occurrence, OccurrenceFilter, OccurrenceStatus } from '../../protocol/schedules.js';
import type { ListRow } from '../../workflow/fields/list-row.js';
import { oncePer } from '../../workflow/once.js';
import { listAt } from '../lists/read.js';
import { within } from '../store/ranges.js';
import type { Transaction } from '../store/transaction.js';
import { storedWordsOf, wordsOf } from '../store/words.js';
import { gapsOf } from './handing-on.js';
import type { StoredSchedule } from './stored.js';

/** A slot, with all that decides its occurrences. A schedule with no list has the one row `undefined`. */
export interface SlotRows {
  readonly schedule: StoredSchedule;
  readonly slot: Slot;
  readonly rows: readonly (ListRow | undefined)[];
  /** By row key. */
  readonly started: ReadonlyMap<string, readonly OccurrenceRow[]>;
  /** What a row is that nobody has done. */
  readonly otherwise: OccurrenceStatus;
  readonly problem: Message | undefined;
}

export async function readSlotRows(tx: Transaction, schedule: StoredSchedule, slot: Slot): Promise<SlotRows> {
  const { listId, name } = slot.plan;
  const [list, noted, gaps] = await Promise.all([
    listId === undefined ? undefined : listAt(tx, listId, slot.rowsAt),
    slot.opensAt > tx.device.now + CLOCKS_DIFFER ? [] : tx.tables.occurrences.rows(within(schedule.id, slot.date)),
    gapsOf(tx, schedule),
  ]);
  const started = new Map<string, OccurrenceRow[]>();
  for (const each of noted) started.set(each.row, [...(started.get(each.row) ?? []), each]);
  return {
    schedule,
    slot,
    rows: listId === undefined ? [undefined] : (list?.rows ?? []),
    started,
    otherwise: undoneStatus(slot, tx.device.now, gaps),
    problem: listId !== undefined && !list ? fact('schedule.listMissing', { name }) : undefined,
  };
}

/** Another device's clock may be this far ahead, and so may have started what has yet to open here. */
const CLOCKS_DIFFER = 86_400_000;

function undoneStatus(
  { opensAt, closesAt, calledOffAt }: Slot,
  now: number,
  gaps: readonly ScheduleGap[],
): OccurrenceStatus {
  if (gaps.some(({ since = -Infinity, at }) => since < closesAt && closesAt <= at)) return 'unknown';
  if (calledOffAt !== undefined) return 'called-off';
  if (now < opensAt) return 'upcoming';
  return now < closesAt ? 'due' : 'missed';
}

export function statusOf({ slot, started, otherwise }: SlotRows, row: ListRow | undefined): OccurrenceStatus {
  const doneAt = started.get(row?.key ?? '')?.reduce((first, each) => Math.min(first, each.doneAt ?? first), Infinity);
  if (doneAt === undefined || doneAt === Infinity) return otherwise;
  return doneAt < slot.closesAt ? 'done' : 'late';
}

function cellText(row: ListRow | undefined, column: string | undefined): string | undefined {
  const cell = row && column !== undefined ? getOwn(row, column) : undefined;
  return (typeof cell === 'string' || typeof cell === 'number' ? String(cell).trim() : '') || undefined;
}

function responsibleFor({ for: responsible }: Slot, row: ListRow | undefined): Occurrence['for'] {
  const { column, ...others } = responsible ?? {};
  const named = cellText(row, column);
  return named === undefined ? others : { ...others, named };
}

/** A row that names nobody, in a schedule that names nobody else, is anyone's. Otherwise no inbox would show it. */
function isFor({ person, groups = [], named }: Occurrence['for'], actor: Actor): boolean {
  if (person === undefined && named === undefined && groups.length === 0) return true;
  if (goesBy(actor, person) || goesBy(actor, named)) return true;
  return [...groups, named].some((group) => actor.groups?.some((own) => sameName(own, group)));
}

const wordsOfRow = oncePer((row: ListRow) =>
  storedWordsOf(
    Object.keys(row)
      .map((column) => cellText(row, column) ?? '')
      .join(' '),
  ),
);

export function matcherFor({ actor, search = '' }: OccurrenceFilter): (slotRows: SlotRows) => SlotRows['rows'] {
  const wanted = wordsOf(search);
  const begins = (words: readonly string[], word: string) => words.some((each) => each.startsWith(word));
  return ({ slot, rows }) => {
    if (actor && slot.plan.automatic) return [];
    const inName = wanted.length > 0 ? storedWordsOf(slot.plan.name) : [];
    const words = wanted.filter((word) => !begins(inName, word));
    // Many rows name the same few people, and names are slow to compare.
    const verdicts = new Map<string | undefined, boolean>();
    const isTheirs = (row: ListRow | undefined) => {
      if (!actor) return true;
      const named = cellText(row, slot.for?.column);
      const verdict = verdicts.get(named) ?? isFor(responsibleFor(slot, row), actor);
      verdicts.set(named, verdict);
      return verdict;
    };
    return rows.filter((row) => isTheirs(row) && words.every((word) => row && begins(wordsOfRow(row), word)));
  };
}

export async function describeOccurrence(
  tx: Transaction,
  slotRows: SlotRows,
  row: ListRow | undefined,
): Promise<Occurrence> {
  const { schedule, slot, started } = slotRows;
  const { date, opensAt, closesAt, plan } = slot;
  const noted = started.get(row?.key ?? '') ?? [];
  const heads = noted.length > 0 ? await tx.tables.heads.getMany(noted.map(({ instanceId }) => instanceId)) : [];
  const instances = noted.flatMap(({ instanceId: id, by, startedAt, doneAt, lapsed }, at) => {
    const status = heads[at]?.summary.status;
    const counts = doneAt !== undefined || status === 'waiting';
    return counts
      ? [{ id, by, startedAt, doneAt, isOpen: doneAt === undefined && !lapsed, isHere: status !== undefined }]
      : [];
  });
  return {
    scheduleId: schedule.id,
    scheduleName: plan.name,
    workflowId: plan.workflowId,
    date,
    row: row?.key,
    label: row?.label,
    opensAt,
    closesAt,
    timeZone: plan.timing.timeZone,
    for: responsibleFor(slot, row),
    automatic: plan.automatic === true,
    status: statusOf(slotRows, row),
    instances: instances.sort((a, b) => a.startedAt - b.startedAt),
  };
}
