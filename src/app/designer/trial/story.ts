import type { Resolution } from '../../../engine/command.js';
import { type HistoryEntry, isVisit } from '../../../engine/history.js';
import { fieldsOf } from '../../../engine/queries.js';
import type { JsonObject } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { type Field, labelOf } from '../../../workflow/fields/field.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { Labels } from '../../../workflow/labels.js';
import { oncePer } from '../../../workflow/once.js';
import { nameOf } from '../../../workflow/reading.js';
import { answerText } from '../../form/answer-text.js';
import { formatDuration } from '../../ui/format.js';
import type { Moment } from './trial.js';

const LONGEST_VALUES = 120;
const resolved = (step: string, resolution: Resolution) =>
  t(
    '“{step}” {resolution, select, fire {went on with what had arrived} retry {was tried again} skip {was skipped} other {was cancelled}}',
    { step, resolution },
  );

export const labelsOf = oncePer((graph: Graph) => new Labels(graph.workflow));

export function stepName(graph: Graph, nodeId: string | undefined): string {
  const node = graph.nodes.get(nodeId ?? '');
  return node ? nameOf(node.def) : t('A step');
}

/** A visit's title or, if it has none, its step's name. Inside an item, it also says which of the items that is. */
export function visitTitle(graph: Graph, history: readonly HistoryEntry[], seq: number): string {
  const visit = history[seq];
  if (!visit || !isVisit(visit)) return t('A step');
  const title = visit.title ?? stepName(graph, visit.nodeId);
  return visit.item
    ? t('{title} ({number, number} of {count, number})', {
        title,
        number: visit.item.index + 1,
        count: visit.item.count,
      })
    : title;
}

function withValues(values: JsonObject | null | undefined, fields: readonly Field[] = []): string {
  const told = Object.entries(values ?? {}).flatMap(([name, value]) => {
    const field = fields.find((each) => each.name === name) ?? { name };
    return value === null ? [] : `${labelOf(field).replace(/[^?]$/, '$&:')} ${answerText(value, field)}`;
  });
  const text = told.join('; ');
  return text && ` (${text.length > LONGEST_VALUES ? `${text.slice(0, LONGEST_VALUES)}…` : text})`;
}

/** What led from one moment of a trial to the next, as a sentence. */
export function tell(graph: Graph, before: Moment | undefined, { command }: Moment): string {
  const passed =
    before && command.at > before.command.at
      ? t('{duration} passed', { duration: formatDuration(command.at - before.command.at) })
      : '';
  const entryOf = (visit: string) => before?.history.filter(isVisit).find(({ id }) => id === visit);
  const nodeIdOf = (visit: string) => entryOf(visit)?.nodeId ?? '';
  const named = (visit: string) => {
    const entry = entryOf(visit);
    return `“${before && entry?.item ? visitTitle(graph, before.history, entry.seq) : stepName(graph, entry?.nodeId)}”`;
  };
  const what = (): string => {
    switch (command.type) {
      case 'start':
        return t('The instance started') + withValues(command.context, fieldsOf(graph, graph.start.id));
      case 'answer':
        return (
          t('{names} was answered', { names: named(command.visit) }) +
          withValues(command.output, fieldsOf(graph, nodeIdOf(command.visit)))
        );
      case 'complete':
      case 'result':
        return command.result.status === 'failed'
          ? t('{names} failed', { names: named(command.visit) })
          : t('{names} finished', { names: named(command.visit) }) + withValues(command.result.output);
      case 'press': {
        const on = graph.edges.get(command.edgeId)?.def.on;
        return (
          t('“{button}” was pressed at {names}', { button: on?.button, names: named(command.visit) }) +
          withValues(command.output, on?.outputs ?? [])
        );
      }
      case 'event':
        return t('An event arrived') + withValues(command.event);
      case 'cancel-branch':
        return t('{names} was cancelled', { names: named(command.visit) });
      case 'resolve': {
        const incident = before?.state.incidents.find(({ id }) => id === command.incident);
        return resolved(stepName(graph, incident?.nodeId), command.resolution);
      }
      default:
        return passed ? '' : t('What was due took place');
    }
  };
  return [passed, what()].filter(Boolean).join('. ');
}
