// An exported element holds the step, path or workflow that it stands for, since BPMN cannot say all of it. Beside that
// are marks of what the BPMN said then, so that an import can tell which aspects were edited in another tool since.
import { isObject, type JsonObject } from '../../expression/json.js';
import { hashJson, nestsDeeper } from '../../workflow/json.js';
import { LIMITS } from '../../workflow/limits.js';
import { oncePer } from '../../workflow/once.js';
import { bodyOf, definitionsOf, documentationOf, type Element, hasKind, is, labelOf } from './model.js';
import { around } from './read/structure.js';

export const KEPT = 'anabranch:settings';

export type Aspect =
  'name' | 'documentation' | 'audience' | 'due' | 'priority' | 'loop' | 'limit' | 'work' | 'condition' | 'trigger';

export interface Kept {
  /** The element's id at the time. A copy of the element has another. */
  readonly for: string;
  readonly marks: Readonly<Partial<Record<Aspect, string>>>;
  readonly value: JsonObject;
}

const ATTRIBUTES = {
  audience: /^camunda:(?:assignee|candidate)|^zeebe:assignment/,
  due: /^camunda:dueDate|^zeebe:taskSchedule/,
  priority: /^camunda:priority|^zeebe:priority/,
  work: /^(?:camunda|zeebe):(?!assign|candidate|dueDate|taskSchedule|priority|async|exclusive)/,
};

function settingsOf(element: Element, names: RegExp): unknown[] {
  const attributes = Object.entries(element.$attrs ?? {}).filter(([name]) => names.test(name));
  const others = (element.extensionElements?.values ?? []).filter(({ $type }) => names.test($type));
  return [...attributes.map((entry) => entry.join('=')).sort(), ...others.map(({ $type }) => $type)];
}

function eventOf(event: Element): unknown[] {
  return definitionsOf(event).map((each) => [
    each.$type,
    [each.timeDuration, each.timeDate, each.timeCycle, each.condition].map(bodyOf),
    labelOf(each.messageRef ?? each.signalRef),
    each.errorRef?.errorCode,
  ]);
}

function aspectsOf(element: Element, lane: string | undefined): Partial<Record<Aspect, unknown>> {
  const { sourceRef: source, loopCharacteristics: loop } = element;
  if (is(element, 'Process')) return { name: labelOf(element), documentation: documentationOf(element) };
  if (is(element, 'SequenceFlow')) {
    return {
      name: labelOf(element),
      condition: [bodyOf(element.conditionExpression), source?.default === element],
      trigger: source && is(source, 'BoundaryEvent') && [eventOf(source), source.cancelActivity !== false],
    };
  }
  const limits = around(element)
    .boundaries(element)
    .filter((event) => hasKind(event, 'Timer') && event.cancelActivity !== false);
  return {
    name: labelOf(element),
    documentation: documentationOf(element),
    audience: [settingsOf(element, ATTRIBUTES.audience), lane],
    due: settingsOf(element, ATTRIBUTES.due),
    priority: settingsOf(element, ATTRIBUTES.priority),
    loop: loop && [
      loop.$type,
      loop.isSequential === true,
      settingsOf(loop, /:/).filter((each) => !String(each).startsWith('xsi:')),
      bodyOf(loop.completionCondition),
      bodyOf(loop.loopCardinality),
    ],
    limit: limits.map(eventOf),
    work: [
      element.$type,
      eventOf(element),
      element.script?.trim(),
      element.calledElement,
      labelOf(element.messageRef),
      bodyOf(element.activationCondition),
      settingsOf(element, ATTRIBUTES.work),
    ],
  };
}

/** White space counts for nothing, because XML and editors change it. */
export function marksOf(element: Element, lane?: string): Kept['marks'] {
  const mark = (value: unknown) => hashJson(JSON.stringify([value]).replace(/\\[nrt]|\s/g, '')).slice(0, 8);
  return Object.fromEntries(Object.entries(aspectsOf(element, lane)).map(([aspect, value]) => [aspect, mark(value)]));
}

export const hasKept = (element: Element): boolean =>
  element.extensionElements?.values?.some(({ $type }) => $type === KEPT) ?? false;

/** Undefined if the element has none, or if it cannot be read. */
export const keptIn = oncePer((element: Element): Kept | undefined => {
  try {
    const kept: unknown = JSON.parse(
      element.extensionElements?.values?.find(({ $type }) => $type === KEPT)?.$body ?? 'null',
    );
    const isWhole =
      isObject(kept) && isObject(kept['value']) && isObject(kept['marks']) && !nestsDeeper(kept, LIMITS.nesting);
    return isWhole ? (kept as unknown as Kept) : undefined;
  } catch {
    return undefined;
  }
});
