// The spreadsheet with one row for each instance.
import { toText } from '../../expression/index.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { StepValues } from '../instance/answers-given.js';
import type { Chronicle } from '../instance/history.js';
import { latestOfItems, latestValues } from '../instance/latest-values.js';
import { pendingAnswers } from '../instance/standing.js';
import { cellsOf } from './cells.js';
import { statuses } from './filter.js';
import { type Cell, type Column, Sheet } from './sheet.js';
import { type Table, timeCell, timeHeading, yesOrNo } from './table.js';

/** Each step has columns of its own, and what was not counted is never in a column with what was. */
function stepColumns({ view }: Chronicle, given: StepValues): (readonly [Column, Cell])[] {
  const { nodeId, edgeId, step, round, uncounted } = given;
  const cells = cellsOf(given).map(([key, label, cell]) => {
    const heading = uncounted ? `${step ?? t('Other values')}: ${label} (${uncounted.toLowerCase()})` : label;
    return [
      { id: JSON.stringify([nodeId, edgeId, key, heading]), key, heading, step: uncounted ? undefined : step },
      cell,
    ] as const;
  });
  // A step that asks nobody anything, such as one that counts the rounds, needs no column for its own round.
  if (view.fieldsOf(nodeId ?? '').length === 0) return cells;
  if (uncounted || round === undefined || (round === 1 && !view.loopStarts.has(nodeId ?? ''))) return cells;
  return [[{ id: `round:${nodeId}`, heading: t('{step}: Round', { step }) }, round], ...cells];
}

/** A list can have any length, so a question has one cell for all its items, with a line for each. */
function itemColumns(chronicle: Chronicle): (readonly [Column, Cell])[] {
  const lines = latestOfItems(chronicle).flatMap((given) =>
    stepColumns(chronicle, { ...given, round: undefined }).flatMap(([column, cell]) =>
      cell === ''
        ? []
        : { column, line: RECORD_WORDS.ofItem(given.item, typeof cell === 'number' ? toText(cell) : cell) },
    ),
  );
  return [...Map.groupBy(lines, ({ column }) => column.id).values()].flatMap((all) =>
    all.slice(0, 1).map(({ column }) => [column, all.map(({ line }) => line).join('\n')] as const),
  );
}

/** Two late presses of one button, or two answers to one step that were not counted, share a cell. */
function merged(cells: readonly (readonly [Column, Cell])[]): (readonly [Column, Cell])[] {
  return [...Map.groupBy(cells, ([{ id }]) => id).values()].flatMap((alike) => {
    const filled = alike.filter(([, cell]) => cell !== '');
    if (filled.length < 2) return filled.length === 0 ? alike.slice(0, 1) : filled;
    return filled.slice(0, 1).map(([column]) => [column, filled.map(([, cell]) => cell).join('\n')] as const);
  });
}

const statusOf = ({ status, stopped }: InstanceSummary) =>
  stopped && status === 'waiting'
    ? RECORD_WORDS.stopped
    : (statuses().find(([name]) => name === status)?.[1] ?? status);

export function instancesTable(keys: readonly string[]): Table {
  const times = [timeHeading(t('Started')), timeHeading(t('Last changed'))];
  const sheet = new Sheet(
    [t('Instance'), t('Id'), t('Version'), t('Status'), t('Good end'), t('Confirmed'), t('At'), t('Failure'), ...times],
    keys,
  );
  const fixed = (instance: InstanceSummary, version: Cell, failure = '') => [
    instance.title,
    instance.id,
    version,
    statusOf(instance),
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
      const isAskedOnce = fields.length > 0 && !view.nodes.get(nodeId)?.forEach;
      const blank = { nodeId, step: view.fullNameOf(nodeId), round: isAskedOnce ? 1 : undefined, fields, values: {} };
      for (const [column] of stepColumns(chronicle, blank)) if (sheet.wants(column)) sheet.column(column);
    }
    versions.add(view.detail.workflowHash);
  }

  return {
    sheet,
    addUnreadable: (instance, why) => sheet.add(fixed(instance, '', t('Its values are left out. {why}', { why })), []),
    add(chronicle) {
      const { detail } = chronicle.view;
      if (!versions.has(detail.workflowHash)) addQuestions(chronicle);
      sheet.add(
        fixed(detail, detail.workflow.version ?? '', word(detail.state.failureReason ?? '')),
        merged([
          ...latestValues(chronicle).flatMap((given) => stepColumns(chronicle, given)),
          ...itemColumns(chronicle),
        ]),
      );
    },
  };
}
