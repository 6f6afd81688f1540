// Events that interrupt a step, or send a branch from it: at a boundary, in an event subprocess or in a race.
import { fact } from '../../../messages/fact.js';
import type { Catch } from '../../../workflow/format.js';
import { quoted } from '../expressions/text.js';
import { definitionsOf, type Element, elementsIn, hasKind, is, kindOf, labelOf } from '../model.js';
import type { Fragment, Path, Step } from './drawing.js';
import { NAMES } from './names.js';
import { laneGroups } from './people.js';
import { around, startsOf, structureOf } from './structure.js';
import { messageName } from './tasks.js';
import { timerOf } from './timers.js';
import type { Scope } from './translation.js';
import { conditionOf } from './values.js';

/** The members that make a path a timeout, timer or catch edge. */
export type Trigger = Pick<Path, 'isTimeout' | 'timer' | 'on'>;

export const CANCELLED = 'TRANSACTION_CANCELLED';

export function errorCode({ errorRef }: Element): string | undefined {
  return errorRef && (errorRef.errorCode?.trim() || labelOf(errorRef) || errorRef.id);
}

export function escalationCode({ escalationRef }: Element): string | undefined {
  return escalationRef && (escalationRef.escalationCode?.trim() || labelOf(escalationRef) || escalationRef.id);
}

export function signalName(event: Element, { signalRef }: Element): string {
  return labelOf(signalRef) ?? signalRef?.id ?? labelOf(event) ?? 'signal';
}

/** The nearest event around `thrower` that takes the escalation. One that names its code goes before one for any. */
export function escalationCatcher(thrower: Element, code: string | undefined): Element | undefined {
  for (let inner = thrower; inner.$parent && !is(inner, 'Process'); inner = inner.$parent) {
    const handlers = inner.triggeredByEvent ? [] : around(inner).eventSubprocesses.flatMap(startsOf);
    for (const events of [around(inner).boundaries(inner), handlers]) {
      const taking = (wanted: string | undefined) =>
        events.find((event) =>
          definitionsOf(event).some((each) => kindOf(each) === 'Escalation' && escalationCode(each) === wanted),
        );
      const catcher = taking(code) ?? taking(undefined);
      if (catcher) return catcher;
    }
  }
  return undefined;
}

/** A throw names its catcher in `to`. One in a called process does not know it, and names only its code. */
function escalationMatch(event: Element, definition: Element): string {
  const own = `event.to == ${quoted(event.id ?? '')}`;
  const guarded = event.attachedToRef ?? event.$parent?.$parent ?? event;
  if (![guarded, ...elementsIn(guarded)].some((each) => is(each, 'CallActivity'))) return own;
  const code = escalationCode(definition);
  return `${own} || (event.to == null${code === undefined ? '' : ` && event.code == ${quoted(code)}`})`;
}

/** The signal that has a conditional event tested, now and whenever a value that it reads is saved. */
export const recheckSignal = (event: Element): string => `recheck:${event.id}`;

export function signalConfig(type: string, more: Readonly<Record<string, string | undefined>> = {}): Step['config'] {
  const values = Object.entries({ type, ...more }).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, quoted(value)]],
  );
  return { actionType: 'signal', inputs: Object.fromEntries(values), outputs: [] };
}

/** Undefined where a person must say that it holds. */
export function watch(scope: Scope, event: Element, definition: Element): string | undefined {
  const { translation } = scope;
  const condition = conditionOf(scope, event, definition.condition);
  if (condition === undefined) return undefined;
  translation.watches.push({ event, signal: recheckSignal(event), condition });
  translation.warn(event, fact('bpmn.conditional'));
  return condition;
}

/** The one step that the events can be attached to. A conditional event is also tested as that step begins. */
export function hostFor(
  { translation }: Scope,
  element: Element,
  fragment: Fragment,
  events: readonly Element[],
): Step {
  const rechecks = events
    .filter((event) => hasKind(event, 'Conditional') && definitionsOf(event).some(({ condition }) => condition?.body))
    .map((event) => translation.helper(event, 'recheck', 'action', signalConfig(recheckSignal(event))));
  const [first, ...others] = rechecks;
  return translation.asOneStep(element, first ? translation.sequence(first, ...others, fragment) : fragment);
}

function timerTrigger(
  scope: Scope,
  event: Element,
  definition: Element,
  host: Step,
  keepOpen: boolean,
): Trigger | undefined {
  const timer = timerOf(scope, event, definition);
  if (!timer) return undefined;
  if (keepOpen && timer.kind === 'after') return { timer: { after: timer.duration } };
  if (keepOpen && timer.kind === 'cycle')
    return { timer: { after: timer.duration, every: timer.duration, times: timer.times } };
  if (keepOpen || host.config['timeout'] || host.config['deadline']) {
    scope.translation.error(event, fact(keepOpen ? 'bpmn.timerDate' : 'bpmn.secondTimer'));
    return undefined;
  }
  if (timer.kind === 'deadline') host.config['deadline'] = timer.expression;
  else host.config['timeout'] = timer.duration;
  return { isTimeout: true };
}

/** Only an end inside a subflow raises a code. An action just fails, and a person presses a button. */
function errorCatch({ translation }: Scope, event: Element, definition: Element, host: Step): Catch | undefined {
  const code = errorCode(definition);
  const activity = event.attachedToRef;
  if (host.type === 'subflow' && (!activity || is(activity, 'SubProcess', 'CallActivity')))
    return { error: code ?? '*' };
  const isOnlyOne =
    activity &&
    structureOf(event.$parent ?? event)
      .boundaries(activity)
      .filter((each) => hasKind(each, 'Error')).length === 1;
  const work = activity && translation.places.get(activity);
  if (!work || !('type' in work) || work.type !== 'action' || (code !== undefined && !isOnlyOne)) return undefined;
  if (code !== undefined) translation.warn(event, fact('bpmn.anyFailure', { code }));
  return { error: '*' };
}

function catchOf(scope: Scope, event: Element, definition: Element, host: Step): Catch | undefined {
  const { translation } = scope;
  const kind = kindOf(definition);
  if (scope.isRepeated && (kind === 'Escalation' || kind === 'Conditional'))
    translation.error(event, fact('bpmn.inEveryItem'));
  switch (kind) {
    case 'Message': {
      const name = messageName(scope, event, definition.messageRef);
      if (name !== undefined && !translation.isSketch) translation.warn(event, fact('bpmn.payload'));
      return name === undefined ? undefined : { event: name };
    }
    case 'Signal':
      return { event: signalName(event, definition) };
    case 'Escalation':
      return host.type === 'subflow' ? { event: 'escalation', match: [escalationMatch(event, definition)] } : undefined;
    case 'Conditional': {
      const condition = watch(scope, event, definition);
      return condition === undefined ? undefined : { event: recheckSignal(event), match: [condition] };
    }
    case 'Error':
      return errorCatch(scope, event, definition, host);
    case 'Cancel':
      return { error: CANCELLED };
    default:
      translation.error(event, fact('bpmn.eventKind', { kind }));
      return undefined;
  }
}

/** One trigger for each way in which the event can come. What Anabranch cannot tell by itself becomes a button. */
export function triggersOf(
  scope: Scope,
  event: Element,
  host: Step,
  keepOpen: boolean,
  definitions = definitionsOf(event),
): Trigger[] {
  const { translation } = scope;
  if (event.parallelMultiple && definitions.length > 1)
    translation.error(event, fact('bpmn.unsupported', { parts: ['parallelMultiple'] }));
  const staysOpen = keepOpen ? { keepOpen } : {};
  const button = (): Trigger => {
    const [first] = definitions;
    const name =
      labelOf(event) ??
      labelOf(first?.errorRef ?? first?.escalationRef) ??
      NAMES[first && kindOf(first) === 'Timer' ? 'timeIsUp' : 'interrupt'];
    translation.warn(event, fact('bpmn.button', { button: name }));
    return { on: { button: name, candidateGroups: laneGroups(scope, event.attachedToRef ?? event), ...staysOpen } };
  };
  if (definitions.length === 0) return [button()];
  return definitions.map((definition) => {
    if (kindOf(definition) === 'Timer') return timerTrigger(scope, event, definition, host, keepOpen) ?? button();
    const on = catchOf(scope, event, definition, host);
    return on ? { on: { ...on, ...(on.error === undefined && staysOpen) } } : button();
  });
}
