// Compensation. An activity that can be undone notes that it was done, and each event that asks for it gets the
// handlers in a row, last activity first, each behind a test of that note.
import { fact } from '../../../messages/fact.js';
import { reach } from '../../../workflow/collections.js';
import { oncePer } from '../../../workflow/once.js';
import { member } from '../expressions/text.js';
import { type Element, elementsIn, hasKind, is, kindOf } from '../model.js';
import { addTo, alone, type Fragment, type Step } from './drawing.js';
import { around, associationsIn, startsOf, structureOf } from './structure.js';
import type { Scope, Translation } from './translation.js';

/** Makes an activity's steps. */
type MakeActivity = (scope: Scope, activity: Element) => Fragment;

const compensationBoundary = (activity: Element) =>
  around(activity)
    .boundaries(activity)
    .find((event) => hasKind(event, 'Compensate'));

export const isCompensationHandler = (subprocess: Element): boolean =>
  startsOf(subprocess).some((start) => hasKind(start, 'Compensate'));

const canBeUndone = oncePer(
  (activity: Element): boolean =>
    is(activity, 'Activity') &&
    (compensationBoundary(activity) !== undefined ||
      elementsIn(activity).some((inner) => is(inner, 'CatchEvent') && hasKind(inner, 'Compensate'))),
);

function doneKey(translation: Translation, activity: Element): string {
  const key = translation.doneKeys.get(activity) ?? translation.keyFor(activity, 'done');
  translation.doneKeys.set(activity, key);
  return key;
}

function nextOf(node: Element): Element[] {
  const structure = around(node);
  return [node, ...structure.boundaries(node)]
    .flatMap((each) => structure.outgoing(each))
    .flatMap(({ targetRef }) => targetRef ?? []);
}

/** The step that notes that the activity was done, if anything can undo it. */
export function doneStep({ translation }: Scope, activity: Element): Step | undefined {
  if (!canBeUndone(activity)) return undefined;
  if (activity.loopCharacteristics || reach(nextOf(activity), nextOf).has(activity))
    translation.error(activity, fact('bpmn.compensationRepeated'));
  return translation.setter(activity, 'done', { [doneKey(translation, activity)]: true });
}

/** An activity that leads to another is undone after it. */
const lastFirst = oncePer((container: Element): readonly Element[] => {
  const activities = structureOf(container).nodes.filter(canBeUndone);
  const later = new Map(activities.map((activity) => [activity, reach([activity], nextOf).size]));
  return activities.sort((a, b) => (later.get(a) ?? 0) - (later.get(b) ?? 0));
});

function undoOne(scope: Scope, event: Element, activity: Element, make: MakeActivity): Fragment {
  const { translation } = scope;
  const boundary = compensationBoundary(activity);
  const handler = boundary
    ? associationsIn(translation.file)
        .get(boundary)
        ?.find((each) => is(each, 'Activity'))
    : structureOf(activity).eventSubprocesses.find(isCompensationHandler);
  const isUsable =
    handler &&
    (handler.triggeredByEvent || (handler.isForCompensation && !canBeUndone(handler) && !handler.flowElements));
  if (boundary && !isUsable) translation.error(boundary, fact('bpmn.compensationHandler'));
  const work = isUsable ? make(scope, handler) : undoAll(scope, event, boundary ? [] : lastFirst(activity), make);
  const key = doneKey(translation, activity);
  const [test, merge] = [translation.junction(event, 'undo'), translation.junction(event, 'merge')];
  const undone = translation.sequence(work, translation.setter(activity, 'done', { [key]: false }), merge);
  const edges = [
    translation.link(test, undone.entry, { condition: member('context', key) }),
    translation.link(test, merge, { isDefault: true, priority: 1 }),
  ];
  const whole = { nodes: [test], edges, entry: test, exit: merge };
  addTo(whole, undone);
  return whole;
}

function undoAll(scope: Scope, event: Element, activities: readonly Element[], make: MakeActivity): Fragment {
  const [first, ...others] = activities.map((activity) => undoOne(scope, event, activity, make));
  return first ? scope.translation.sequence(first, ...others) : alone(scope.translation.junction(event, 'undo'));
}

/** For an event that asks for compensation, or that cancels a transaction. */
export function compensation(scope: Scope, event: Element, definition: Element, make: MakeActivity): Fragment {
  const { translation } = scope;
  const own = event.$parent ?? event;
  const container = own.triggeredByEvent ? (own.$parent ?? own) : own;
  if (kindOf(definition) === 'Compensate' && definition.waitForCompletion === false)
    translation.warn(event, fact('bpmn.compensationWaits'));
  const all = [...(own === container ? [] : lastFirst(own)), ...lastFirst(container)];
  const { activityRef } = definition;
  const steps = undoAll(scope, event, activityRef ? all.filter((each) => each === activityRef) : all, make);
  if (!translation.places.has(event) && !is(event, 'EndEvent')) translation.places.set(event, steps.entry);
  return steps;
}
