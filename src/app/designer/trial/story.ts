import type { Resolution } from '../../../engine/command.js';
import { isVisit } from '../../../engine/history.js';
import type { JsonObject } from '../../../expression/json.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { nameOf } from '../../../workflow/reading.js';
import { formatDuration } from '../../ui/format.js';
import type { Moment } from './trial.js';

const LONGEST_VALUES = 120;
const RESOLVED: Readonly<Record<Resolution, string>> = {
  fire: 'went on with what had arrived',
  retry: 'was tried again',
  skip: 'was skipped',
  cancel: 'was cancelled',
};

export function stepName(graph: Graph, nodeId: string | undefined): string {
  const node = graph.nodes.get(nodeId ?? '');
  return node ? nameOf(node.def) : 'A step';
}

function withValues(values: JsonObject | null | undefined): string {
  const plain = (value: unknown) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : JSON.stringify(value));
  const text = Object.entries(values ?? {})
    .filter(([, value]) => value !== null)
    .map(([key, value]) => `${key}: ${plain(value)}`)
    .join(', ');
  return text && ` (${text.length > LONGEST_VALUES ? `${text.slice(0, LONGEST_VALUES)}…` : text})`;
}

/** What led from one moment of a trial to the next, as a sentence. */
export function tell(graph: Graph, before: Moment | undefined, { command }: Moment): string {
  const passed =
    before && command.at > before.command.at ? `${formatDuration(command.at - before.command.at)} passed` : '';
  const named = (visit: string) =>
    `"${stepName(graph, before?.history.filter(isVisit).find(({ id }) => id === visit)?.nodeId)}"`;
  const what = (): string => {
    switch (command.type) {
      case 'start':
        return `The instance started${withValues(command.context)}`;
      case 'answer':
        return `${named(command.visit)} was answered${withValues(command.output)}`;
      case 'complete':
      case 'result':
        return `${named(command.visit)} ${command.result.status === 'failed' ? 'failed' : `finished${withValues(command.result.output)}`}`;
      case 'event':
        return `An event arrived${withValues(command.event)}`;
      case 'cancel-branch':
        return `${named(command.visit)} was cancelled`;
      case 'resolve': {
        const incident = before?.state.incidents.find(({ id }) => id === command.incident);
        return `"${stepName(graph, incident?.nodeId)}" ${RESOLVED[command.resolution]}`;
      }
      default:
        return passed ? '' : 'What was due took place';
    }
  };
  return [passed, what()].filter(Boolean).join('. ');
}
