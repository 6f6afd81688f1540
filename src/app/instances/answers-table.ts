// The spreadsheet with one row for each answer.
import { isVisit, type Note, type Visit } from '../../engine/history.js';
import { getOwn } from '../../expression/json.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Work } from '../../protocol/work.js';
import { keyOf, labelOf } from '../../workflow/fields/field.js';
import { answerText } from '../form/answer-text.js';
import { changesIn, type StepValues, valuesOfNote, valuesOfVisit, valuesOfWork } from '../instance/answers-given.js';
import type { Chronicle } from '../instance/history.js';
import { itemPathWords } from '../instance/item-words.js';
import type { Instant } from '../ui/format.js';
import { cellsOf } from './cells.js';
import { type Cell, type Column, Sheet } from './sheet.js';
import { type Table, timeCell, timeHeading, yesOrNo } from './table.js';

interface AnswerRow extends Pick<Work, 'by' | 'onBehalfOf'> {
  readonly step: string;
  standing: string;
  readonly at: Instant;
  readonly confirmed: boolean;
  /** What an operator replaced. */
  readonly replaced?: string;
  readonly given: StepValues;
  /** The item that it belongs to, in words. */
  readonly ofItem?: string;
}

function rowOfVisit(chronicle: Chronicle, visit: Visit): AnswerRow[] {
  const view = chronicle.view.under(visit);
  const { seq, nodeId, by, outcome, completedOn, answeredOn = completedOn ?? visit.enteredOn } = visit;
  const type = view.nodes.get(nodeId)?.type;
  // The start of a subflow is answered by nobody.
  if (visit.items !== undefined || (type === 'start' && visit.within !== undefined)) return [];
  if (!(type === 'start' || (visit.output && (type === 'human-task' || by !== undefined)))) return [];
  const given = valuesOfVisit(chronicle, visit);
  const standing = given?.uncounted ?? (outcome === 'skipped' ? t('Skipped') : t('Counted'));
  return given
    ? [
        {
          ...visit,
          step: view.fullNameOf(nodeId),
          standing,
          at: answeredOn,
          confirmed: !view.unconfirmed.has(seq),
          given,
        },
      ]
    : [];
}

function rowOfWork({ view }: Chronicle, work: Work, round?: number): AnswerRow {
  const given = valuesOfWork(view, work, round);
  const step = work.kind === 'answer' && given.step !== undefined ? given.step : word(work.title);
  return { ...work, step, standing: given.uncounted ?? '', confirmed: work.standing !== 'pending', given };
}

const NOTE_STANDINGS: Partial<Record<Note['note'], string>> = {
  get pressed() {
    return t('Counted');
  },
  'late-press': RECORD_WORDS.late,
  'item-added': RECORD_WORDS.added,
};

/** `rounds` has each step's latest round so far. */
function rowsOfNote({ view }: Chronicle, note: Note, rounds: ReadonlyMap<string | undefined, number>): AnswerRow[] {
  const [asked, standing] = [valuesOfNote(view, note), NOTE_STANDINGS[note.note]];
  if (asked && standing !== undefined) {
    const at = note.answeredOn ?? note.on;
    return [
      { by: note.by, step: asked.step ?? '', standing, at, confirmed: !view.unconfirmed.has(note.seq), given: asked },
    ];
  }
  // What a skip gave is in the row of its visit.
  if (note.did === 'skip' || note.note === 'cleared') return [];
  return changesIn(view, note).map(({ replaced, ...given }) => ({
    by: note.by,
    step: given.step ?? view.under(note).fullNameOf(note.about ?? ''),
    standing: t('Corrected'),
    at: note.on,
    confirmed: !view.unconfirmed.has(note.seq),
    replaced: given.fields
      .map((field) => `${labelOf(field)}: ${answerText(getOwn(replaced, keyOf(field)), field) || t('None')}`)
      .join('\n'),
    given: { ...given, round: rounds.get(given.nodeId) },
  }));
}

function answerRows(chronicle: Chronicle): AnswerRow[] {
  const { view, history, nesting, uncounted, rounds } = chronicle;
  const answeredIn = new Map<string | undefined, number>();
  /** By item and step: the row of its latest answer, which is one row however a later round treats it. */
  const latest = new Map<string, AnswerRow>();
  const rows = history.flatMap((entry) => {
    const items = nesting.itemsAround(entry);
    const placeOf = (nodeId: string | undefined) => `${items.at(-1)?.seq} ${nodeId}`;
    const inItem = (row: AnswerRow): AnswerRow => ({ ...row, ofItem: itemPathWords(view, items) });
    for (const { nodeId } of (entry.note === 'cleared' && entry.changes) || []) {
      const row = latest.get(placeOf(nodeId));
      if (row?.standing === t('Counted')) row.standing = t('Cleared');
    }
    if (!isVisit(entry)) return rowsOfNote(chronicle, entry, answeredIn).map(inItem);
    const round = rounds.get(entry.seq) ?? 1;
    if (entry.output || entry.seq === 0) answeredIn.set(entry.nodeId, round);
    const own = rowOfVisit(chronicle, entry).map(inItem);
    if (own[0]) latest.set(placeOf(entry.nodeId), own[0]);
    return [...own, ...uncounted.at(entry).map((work) => inItem(rowOfWork(chronicle, work, round)))];
  });
  return [...rows, ...uncounted.elsewhere.map((work) => rowOfWork(chronicle, work))];
}

/** Steps that ask the same question share its column, so that ballots can be counted down it. */
function questionColumns(given: StepValues): (readonly [Column, Cell])[] {
  const uses = new Map<string, number>();
  return cellsOf(given).map(([key, heading, cell]) => {
    uses.set(heading, (uses.get(heading) ?? 0) + 1);
    return [{ id: `${uses.get(heading)} ${heading}`, key, heading, step: t('Answer') }, cell];
  });
}

/** It is there only if some answer belongs to an item. */
const ITEM_COLUMN: Column = { id: 'item', heading: RECORD_WORDS.itemColumn };

export function answersTable(keys: readonly string[]): Table {
  const answered = timeHeading(t('Answered'));
  const sheet = new Sheet(
    [
      t('Instance'),
      t('Id'),
      t('Step'),
      t('Round'),
      t('Standing'),
      t('By'),
      t('On behalf of'),
      answered,
      t('Confirmed'),
      t('Old values'),
    ],
    keys,
  );
  return {
    sheet,
    addUnreadable: ({ title, id }, why) => sheet.add([title, id, t('Left out. {why}', { why })], []),
    add(chronicle) {
      const { title, id } = chronicle.view.detail;
      for (const {
        step,
        standing,
        by = '',
        onBehalfOf = '',
        at,
        confirmed,
        replaced = '',
        given,
        ofItem,
      } of answerRows(chronicle)) {
        const fixed = [
          title,
          id,
          step,
          given.round ?? '',
          standing,
          by,
          onBehalfOf,
          timeCell(at),
          yesOrNo(confirmed),
          replaced,
        ];
        sheet.add(fixed, [...(ofItem ? [[ITEM_COLUMN, ofItem] as const] : []), ...questionColumns(given)]);
      }
    },
  };
}
