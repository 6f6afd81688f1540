// The two spreadsheets of a workflow: one row for each instance, or one for each answer.
import { isVisit, type Note, type Visit } from '../../engine/history.js';
import { getOwn } from '../../expression/json.js';
import { word } from '../../messages/word.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Work } from '../../protocol/work.js';
import { keyOf, labelOf } from '../../workflow/fields/field.js';
import { answerText } from '../form/answer-text.js';
import { changesIn, latestValues, type StepValues, valuesOfVisit, valuesOfWork } from '../instance/answers-given.js';
import type { Chronicle } from '../instance/history.js';
import { pendingAnswers } from '../instance/standing.js';
import { localClock } from '../instance/words.js';
import type { Instant } from '../ui/format.js';
import { cellsOf } from './cells.js';
import { STATUSES } from './filter.js';
import { type Cell, type Column, Sheet } from './sheet.js';

export interface Table {
  readonly sheet: Sheet;
  readonly add: (chronicle: Chronicle) => void;
  /** An instance whose data cannot be read still gets a row, which says so. */
  readonly addUnreadable: (instance: InstanceSummary, why: string) => void;
}

/** Local time, in the one form that spreadsheets of every region take for a date and time. */
const timeCell = (at: Instant) => localClock(at).replace('T', ' ');

const timeHeading = (name: string) => `${name} (${new Intl.DateTimeFormat().resolvedOptions().timeZone})`;

const yesOrNo = (yes: boolean | undefined) => (yes === undefined ? '' : yes ? 'Yes' : 'No');

/** Each step has columns of its own, and what was not counted is never in a column with what was. */
function stepColumns({ view }: Chronicle, given: StepValues): (readonly [Column, Cell])[] {
  const { nodeId, round, uncounted } = given;
  const step = nodeId === undefined ? undefined : view.nameOf(nodeId);
  const cells = cellsOf(given).map(([key, label, cell]) => {
    const heading = uncounted ? `${step ?? 'Other values'}: ${label} (${uncounted.toLowerCase()})` : label;
    return [{ id: JSON.stringify([nodeId, key, heading]), heading, step: uncounted ? undefined : step }, cell] as const;
  });
  // A step that asks nobody anything, such as one that counts the rounds, needs no column for its own round.
  if (view.fieldsOf(nodeId ?? '').length === 0) return cells;
  if (uncounted || round === undefined || (round === 1 && !view.loopStarts.has(nodeId ?? ''))) return cells;
  return [[{ id: `round ${nodeId}`, heading: `${step}: Round` }, round], ...cells];
}

export function instancesTable(): Table {
  const times = [timeHeading('Started'), timeHeading('Last changed')];
  const sheet = new Sheet(['Instance', 'Id', 'Version', 'Status', 'Good end', 'Confirmed', 'At', 'Failure', ...times]);
  const fixed = (instance: InstanceSummary, version: Cell, failure = '') => [
    instance.title,
    instance.id,
    version,
    STATUSES.find(([name]) => name === instance.status)?.[1] ?? instance.status,
    yesOrNo(instance.good),
    yesOrNo(pendingAnswers(instance) === 0),
    instance.steps.join(', '),
    failure,
    timeCell(instance.createdAt),
    timeCell(instance.updatedAt),
  ];
  const versions = new Set<string>();

  /** Every question has its column, in the order of the workflow, whoever has answered it so far. */
  function addQuestions(chronicle: Chronicle): void {
    const { view } = chronicle;
    for (const nodeId of view.nodes.keys()) {
      const fields = view.fieldsOf(nodeId);
      const blank = { nodeId, round: fields.length > 0 ? 1 : undefined, fields, values: {} };
      for (const [column] of stepColumns(chronicle, blank)) sheet.column(column);
    }
    versions.add(view.detail.workflowHash);
  }

  return {
    sheet,
    addUnreadable: (instance, why) => sheet.add(fixed(instance, '', `Its values are left out. ${why}`), []),
    add(chronicle) {
      const { detail } = chronicle.view;
      if (!versions.has(detail.workflowHash)) addQuestions(chronicle);
      sheet.add(
        fixed(detail, detail.workflow.version ?? '', word(detail.state.failureReason ?? '')),
        latestValues(chronicle).flatMap((given) => stepColumns(chronicle, given)),
      );
    },
  };
}

interface AnswerRow extends Pick<Work, 'by' | 'onBehalfOf'> {
  readonly step: string;
  standing: string;
  readonly at: Instant;
  readonly confirmed: boolean;
  /** What an operator replaced. */
  readonly replaced?: string;
  readonly given: StepValues;
}

function rowOfVisit(chronicle: Chronicle, visit: Visit): AnswerRow[] {
  const { view } = chronicle;
  const { seq, nodeId, nodeName, by, outcome, completedOn, answeredOn = completedOn ?? visit.enteredOn } = visit;
  const type = view.nodes.get(nodeId)?.type;
  if (!(type === 'start' || (visit.output && (type === 'human-task' || by !== undefined)))) return [];
  const given = valuesOfVisit(chronicle, visit);
  const standing = given?.uncounted ?? (outcome === 'skipped' ? 'Skipped' : 'Counted');
  return given
    ? [{ ...visit, step: nodeName, standing, at: answeredOn, confirmed: !view.unconfirmed.has(seq), given }]
    : [];
}

function rowOfWork({ view }: Chronicle, work: Work, round?: number): AnswerRow {
  const given = valuesOfWork(view, work, round);
  const step = work.kind === 'answer' && work.nodeId !== undefined ? view.nameOf(work.nodeId) : word(work.title);
  return { ...work, step, standing: given.uncounted ?? '', confirmed: work.standing !== 'pending', given };
}

/** `rounds` has each step's latest round so far. */
function rowsOfNote({ view }: Chronicle, note: Note, rounds: ReadonlyMap<string | undefined, number>): AnswerRow[] {
  // What a skip gave is in the row of its visit.
  if (note.did === 'skip' || note.note === 'cleared') return [];
  return changesIn(view, note).map(({ replaced, ...given }) => ({
    by: note.by,
    step: view.nameOf(given.nodeId ?? note.about ?? ''),
    standing: 'Corrected',
    at: note.on,
    confirmed: !view.unconfirmed.has(note.seq),
    replaced: given.fields
      .map((field) => `${labelOf(field)}: ${answerText(getOwn(replaced, keyOf(field)), field) || 'None'}`)
      .join('\n'),
    given: { ...given, round: rounds.get(given.nodeId) },
  }));
}

function answerRows(chronicle: Chronicle): AnswerRow[] {
  const { history, uncounted, rounds } = chronicle;
  const answeredIn = new Map<string | undefined, number>();
  /** By step: the row of its latest answer, which is one row however a later round treats it. */
  const latest = new Map<string | undefined, AnswerRow>();
  const rows = history.flatMap((entry) => {
    for (const { nodeId } of (entry.note === 'cleared' && entry.changes) || []) {
      const row = latest.get(nodeId);
      if (row?.standing === 'Counted') row.standing = 'Cleared';
    }
    if (!isVisit(entry)) return rowsOfNote(chronicle, entry, answeredIn);
    const round = rounds.get(entry.seq) ?? 1;
    if (entry.output || entry.seq === 0) answeredIn.set(entry.nodeId, round);
    const own = rowOfVisit(chronicle, entry);
    if (own[0]) latest.set(entry.nodeId, own[0]);
    return [...own, ...uncounted.at(entry).map((work) => rowOfWork(chronicle, work, round))];
  });
  return [...rows, ...uncounted.elsewhere.map((work) => rowOfWork(chronicle, work))];
}

/** Steps that ask the same question share its column, so that ballots can be counted down it. */
function questionColumns(given: StepValues): (readonly [Column, Cell])[] {
  const uses = new Map<string, number>();
  return cellsOf(given).map(([, heading, cell]) => {
    uses.set(heading, (uses.get(heading) ?? 0) + 1);
    return [{ id: `${uses.get(heading)} ${heading}`, heading, step: 'Answer' }, cell];
  });
}

export function answersTable(): Table {
  const answered = timeHeading('Answered');
  const sheet = new Sheet([
    'Instance',
    'Id',
    'Step',
    'Round',
    'Standing',
    'By',
    'On behalf of',
    answered,
    'Confirmed',
    'Old values',
  ]);
  return {
    sheet,
    addUnreadable: ({ title, id }, why) => sheet.add([title, id, `Left out. ${why}`], []),
    add(chronicle) {
      const { title, id } = chronicle.view.detail;
      for (const { step, standing, by = '', onBehalfOf = '', at, confirmed, replaced = '', given } of answerRows(
        chronicle,
      )) {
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
        sheet.add(fixed, questionColumns(given));
      }
    },
  };
}
