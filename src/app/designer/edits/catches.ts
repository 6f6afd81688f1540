// What can interrupt a step: a button, an event or an error.
import { syntaxOf } from '../../../expression/index.js';
import { t } from '../../../messages/t.js';
import { reach } from '../../../workflow/collections.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import type { Catch } from '../../../workflow/schema/catch.js';
import { readLiteral } from '../../../workflow/source.js';
import { everyStep } from '../../diagram/every-step.js';
import { calledBy, stepsInside } from '../../diagram/levels.js';
import { namer } from './create.js';
import { mapEdges, mapNodes, withConfig } from './members.js';

export type CatchKind = 'button' | 'event' | 'error';

export const ANY_ERROR = '*';

export function catchKindOf({ button, error }: Catch): CatchKind {
  if (button != null) return 'button';
  return error == null ? 'event' : 'error';
}

export function errorRaisedAt(node: WorkflowNode): string | undefined {
  return node.type === 'end' && hasText(node.config?.error) ? node.config.error : undefined;
}

/** The type of the event that a `signal` action sends, where that is fixed. */
export function eventSentAt(node: WorkflowNode): string | undefined {
  const type =
    node.type === 'action' && node.config?.actionType === 'signal' ? node.config.inputs?.['type'] : undefined;
  const term = typeof type === 'string' ? syntaxOf(type) : undefined;
  const text = term && readLiteral(term);
  return typeof text === 'string' && hasText(text) ? text : undefined;
}

export function eventsSentIn(workflow: Workflow): string[] {
  return [...new Set(everyStep(workflow).nodes.flatMap((node) => eventSentAt(node) ?? []))];
}

/** The errors that ends inside the step raise, in its groups and in the workflows that it calls. */
export function errorsRaisedIn(workflow: Workflow, step: WorkflowNode): string[] {
  const inside = reach([step], (node) => (stepsInside(node) ?? calledBy(workflow, node))?.nodes ?? []);
  return [...new Set([...inside].flatMap((node) => errorRaisedAt(node) ?? []))];
}

/** The likeliest settings for one more interruption of this kind. */
export function firstCatch(workflow: Workflow, step: WorkflowNode, kind: CatchKind): Catch {
  const others = workflow.edges.flatMap(({ source, on }) => (source === step.id && on) || []);
  const taken = others.flatMap((on) => on[kind] ?? []);
  if (kind === 'button') return { button: namer(taken, ' ')(t('Stop work')) };
  const known = kind === 'event' ? eventsSentIn(workflow) : errorsRaisedIn(workflow, step);
  const free = known.find((name) => !taken.includes(name));
  return kind === 'event' ? { event: free ?? namer(taken, ' ')(t('Called off')) } : { error: free ?? ANY_ERROR };
}

/** The one name that an edit has replaced, with the name that stands in its place. */
function renamed(before: Workflow, after: Workflow, nameAt: (node: WorkflowNode) => string | undefined) {
  const [old, now] = [before, after].map(({ nodes }) => new Map(nodes.map((node) => [node.id, nameAt(node)])));
  const [id = '', from] =
    [...(old ?? [])].find(([each, name]) => name && now?.get(each) && now.get(each) !== name) ?? [];
  return from === undefined || [...(now?.values() ?? [])].includes(from) ? undefined : { from, to: now?.get(id) };
}

/** What waits for an error or an event follows when the only step that sends it gives it another name. */
export function withCatchesFollowing(before: Workflow, after: Workflow): Workflow {
  const [error, event] = [renamed(before, after, errorRaisedAt), renamed(before, after, eventSentAt)];
  if (!error && !event) return after;
  const caught = mapEdges(after, (edge) => {
    if (error && edge.on?.error === error.from) return { ...edge, on: { ...edge.on, error: error.to } };
    return event && edge.on?.event === event.from ? { ...edge, on: { ...edge.on, event: event.to } } : edge;
  });
  return mapNodes(caught, (node) =>
    event && node.type === 'receive-event' && node.config?.eventType === event.from
      ? withConfig(node, { eventType: event.to })
      : node,
  );
}
