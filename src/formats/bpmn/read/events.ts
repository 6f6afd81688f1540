// Events that stand in the flow: those that wait, those that throw, and ends.
import { fact } from '../../../messages/fact.js';
import { oncePer } from '../../../workflow/once.js';
import { clip } from '../../../workflow/report.js';
import { definitionsOf, type Element, elementsIn, is, kindOf, labelOf } from '../model.js';
import { addTo, alone, type Fragment, type Step } from './drawing.js';
import { mappingsOf, outputStep } from './mappings.js';
import { personalTask } from './people.js';
import { receiveTask, serviceTask } from './tasks.js';
import { timerOf } from './timers.js';
import type { Scope } from './translation.js';
import {
  CANCELLED,
  errorCode,
  escalationCatcher,
  escalationCode,
  recheckSignal,
  signalConfig,
  signalName,
  triggersOf,
  watch,
} from './triggers.js';
import { isMarked } from './values.js';

/** With no outputs a receiver saves its whole event, and so would overwrite a value called `type`. */
const SAVES_ONLY_ITS_NAME = { lookback: 'none', outputs: [{ contextKey: 'lastSignal', expression: 'event.type' }] };

/** The signals that a process waits for while it runs. */
const signalsCaughtIn = oncePer((process: Element): ReadonlySet<string> => {
  const events = elementsIn(process).filter(
    (each) => is(each, 'CatchEvent') && !(is(each, 'StartEvent') && each.$parent === process),
  );
  return new Set(
    events.flatMap((event) =>
      definitionsOf(event).flatMap((each) => (kindOf(each) === 'Signal' ? signalName(event, each) : [])),
    ),
  );
});

function waitFor(scope: Scope, event: Element, definition: Element): Fragment | undefined {
  const { translation } = scope;
  switch (kindOf(definition)) {
    case 'Link':
      return alone(translation.junction(event));
    case 'Message':
      return alone(receiveTask(scope, event, definition.messageRef));
    case 'Signal':
      return alone(
        translation.step(event, 'receive-event', { eventType: signalName(event, definition), ...SAVES_ONLY_ITS_NAME }),
      );
    case 'Timer':
      return waitForTime(scope, event, definition);
    case 'Conditional': {
      const condition = watch(scope, event, definition);
      if (condition === undefined) {
        translation.warn(event, fact('bpmn.eventByHand'));
        return undefined;
      }
      const waiting = translation.step(event, 'receive-event', {
        eventType: recheckSignal(event),
        match: [condition],
        ...SAVES_ONLY_ITS_NAME,
      });
      const [test, merge] = [translation.junction(event, 'recheck'), translation.junction(event, 'merge')];
      const edges = [
        translation.link(test, merge, { condition }),
        translation.link(test, waiting, { isDefault: true, priority: 1 }),
        translation.link(waiting, merge),
      ];
      return { nodes: [test, waiting, merge], edges, entry: test, exit: merge };
    }
    default:
      translation.error(event, fact('bpmn.eventKind', { kind: kindOf(definition) }));
      return undefined;
  }
}

/** A wait takes only a fixed duration. For a date, a receiver waits for an event that never comes, until its deadline. */
function waitForTime(scope: Scope, event: Element, definition: Element): Fragment | undefined {
  const { translation } = scope;
  const timer = timerOf(scope, event, definition);
  if (!timer) return undefined;
  if (timer.kind === 'cycle' && timer.times !== 1) translation.error(event, fact('bpmn.cycleInFlow'));
  if (timer.kind !== 'deadline') return alone(translation.step(event, 'wait', { duration: timer.duration }));
  const waiting = translation.step(event, 'receive-event', {
    eventType: `early:${event.id}`,
    deadline: timer.expression,
    ...SAVES_ONLY_ITS_NAME,
  });
  const whole = translation.sequence(waiting, translation.junction(event, 'merge'));
  whole.edges.push(translation.link(waiting, whole.exit, { isTimeout: true }));
  return whole;
}

export function catchEvent(scope: Scope, event: Element): Fragment {
  const { translation } = scope;
  const one = (definition: Element | undefined) => {
    if (!definition) translation.warn(event, fact('bpmn.eventByHand'));
    return (definition && waitFor(scope, event, definition)) ?? alone(personalTask(scope, event));
  };
  const [first, ...others] = definitionsOf(event);
  const waiting = one(first);
  if (others.length === 0) return translation.sequence(waiting, outputStep(scope, event));

  if (event.parallelMultiple) {
    const [fork, merge] = (['fork', 'merge'] as const).map((role) =>
      translation.helper(event, role, 'gateway', { kind: 'parallel' }),
    ) as [Step, Step];
    const whole = { nodes: [fork, merge], edges: [], entry: fork, exit: merge };
    for (const part of [waiting, ...others.map(one)]) {
      addTo(whole, {
        nodes: part.nodes,
        edges: [translation.link(fork, part.entry), ...part.edges, translation.link(part.exit, merge)],
      });
    }
    return whole;
  }
  const host = translation.asOneStep(event, waiting);
  const whole = translation.sequence(host, translation.junction(event, 'merge'));
  for (const trigger of triggersOf(scope, event, host, false, others))
    whole.edges.push(translation.link(host, whole.exit, trigger));
  return whole;
}

/** Makes the steps that undo what a compensation event asks for. */
export type Compensate = (scope: Scope, event: Element, definition: Element) => Fragment;

function thrown(
  scope: Scope,
  event: Element,
  definition: Element,
  compensate: Compensate,
): Fragment | Step | undefined {
  const { translation } = scope;
  switch (kindOf(definition)) {
    case 'Message':
      return serviceTask(scope, event, mappingsOf(scope, event, 'input'), definition);
    case 'Signal': {
      const name = signalName(event, definition);
      if (isMarked(name)) translation.error(event, fact('bpmn.expression', { text: clip(name) }));
      else if (!signalsCaughtIn(translation.process).has(name) || translation.file.processes.length > 1)
        translation.warn(event, fact('bpmn.signalStays', { signal: clip(name) }));
      return translation.step(event, 'action', signalConfig(name));
    }
    case 'Escalation': {
      const code = escalationCode(definition);
      return translation.step(
        event,
        'action',
        signalConfig('escalation', { code, to: escalationCatcher(event, code)?.id }),
      );
    }
    case 'Compensate':
    case 'Cancel':
      return compensate(scope, event, definition);
    case 'Link':
      return undefined;
    default:
      if (!is(event, 'EndEvent') || !['Error', 'Terminate'].includes(kindOf(definition))) {
        translation.error(event, fact('bpmn.eventKind', { kind: kindOf(definition) }));
      }
      return undefined;
  }
}

function endOf({ translation }: Scope, event: Element): Step {
  const config: Step['config'] = {};
  for (const definition of definitionsOf(event)) {
    const kind = kindOf(definition);
    if (kind === 'Terminate') config['terminate'] = true;
    if (kind === 'Cancel') config['error'] = CANCELLED;
    if (kind !== 'Error') continue;
    const code = errorCode(definition) ?? labelOf(event) ?? 'ERROR';
    if (isMarked(code)) translation.error(event, fact('bpmn.expression', { text: clip(code) }));
    config['error'] = code;
  }
  const end = translation.step(event, 'end', config);
  // An error that the diagram raises, and nothing catches, is nothing for an operator to retry.
  if (config['error']) end.onError = 'fail';
  return end;
}

/** An intermediate event that throws, or an end. One that throws nothing only marks a place. */
export function throwEvent(scope: Scope, event: Element, compensate: Compensate): Fragment {
  const { translation } = scope;
  const parts = definitionsOf(event).flatMap((definition) => thrown(scope, event, definition, compensate) ?? []);
  const [first = translation.junction(event), ...others] = [
    ...parts,
    ...[outputStep(scope, event) ?? []].flat(),
    ...(is(event, 'EndEvent') ? [endOf(scope, event)] : []),
  ];
  return translation.sequence(first, ...others);
}
