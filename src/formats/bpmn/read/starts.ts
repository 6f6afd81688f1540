// A workflow has one start. A process may have none, or several, and each may wait for something.
import { fact } from '../../../messages/fact.js';
import { definitionsOf, type Element, hasKind, is, kindOf, labelOf } from '../model.js';
import { alone, type Fragment, type Level, type Step } from './drawing.js';
import { formOf } from './forms.js';
import { outputStep } from './mappings.js';
import { askForPaths, personalTask, question } from './people.js';
import { startsOf, structureOf } from './structure.js';
import { timerText } from './timers.js';
import type { Scope } from './translation.js';

export function startEvent(scope: Scope, event: Element): Fragment {
  const { translation } = scope;
  const container = event.$parent ?? translation.process;
  const isOnlyOne = startsOf(container).length === 1;
  if (!is(container, 'Process'))
    return alone(isOnlyOne ? translation.step(event, 'start') : translation.junction(event));

  for (const definition of definitionsOf(event)) {
    const timer = timerText(definition);
    if (timer !== undefined && !translation.isSketch)
      translation.error(event, fact('bpmn.timerStart', { text: timer }));
    else translation.warn(event, fact('bpmn.startByHand', { kind: kindOf(definition) }));
  }
  const form = formOf(scope, event);
  if (form && form.shown.length + form.texts.length > 0) translation.warn(event, fact('bpmn.startTexts'));
  const step = isOnlyOne
    ? translation.step(event, 'start', { inputs: form?.fields ?? [] })
    : form
      ? personalTask(scope, event)
      : translation.junction(event);
  if (step.type === 'human-task') step.config['outputs'] = form?.fields;
  return translation.sequence(step, outputStep(scope, event));
}

/** Gives the level its start: the only start event, or a new step that leads to wherever the process begins. */
export function addStart(
  scope: Scope,
  container: Element,
  fragments: ReadonlyMap<Element, Fragment>,
  level: Level,
): Step {
  const { translation } = scope;
  const structure = structureOf(container);
  const events = startsOf(container);
  const entriesOf = (elements: readonly Element[]) =>
    elements.flatMap((element) => fragments.get(element)?.entry ?? []);
  const [only] = entriesOf(events);
  if (only && events.length === 1) return only;

  const isProcess = is(container, 'Process');
  const start = translation.helper(container, 'start', 'start', isProcess ? { inputs: [] } : {});
  level.nodes.unshift(start);
  if (events.length > 1 && isProcess) {
    const task = question(scope, container, 'choice');
    const paths = entriesOf(events).map(
      (entry, priority) => [translation.link(task, entry, { priority }), entry.name ?? entry.id] as const,
    );
    askForPaths(scope, task, paths, 'one');
    level.nodes.push(task);
    level.edges.push(translation.link(start, task), ...paths.map(([path]) => path));
    translation.warn(
      container,
      fact('bpmn.severalStarts', { starts: events.map((event) => labelOf(event) ?? event.id ?? '') }),
    );
    return start;
  }

  const isFirst = (node: Element) => structure.incoming(node).length === 0 && !hasKind(node, 'Link');
  const firsts = events.length > 0 ? events : structure.nodes.filter((node) => fragments.has(node) && isFirst(node));
  const entries = entriesOf(firsts);
  if (entries.length === 0) {
    const end = translation.helper(container, 'end', 'end');
    level.nodes.push(end);
    entries.push(end);
    if (fragments.size > 0) translation.error(container, fact('bpmn.noBeginning'));
  }
  if (entries.length > 1) start.split = 'all';
  for (const entry of entries) level.edges.push(translation.link(start, entry));
  return start;
}
