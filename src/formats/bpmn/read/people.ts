// Tasks for people: who they are for, when they are due, and the questions that a sketch leaves to them.
import { fact } from '../../../messages/fact.js';
import type { Field } from '../../../workflow/fields/field.js';
import { isExpression } from '../../../workflow/reading.js';
import { clip } from '../../../workflow/report.js';
import { member, quoted } from '../expressions/text.js';
import { bodyOf, type Element, is, labelOf } from '../model.js';
import type { Path, Step } from './drawing.js';
import { attribute, camunda, extension } from './extensions.js';
import { NAMES } from './names.js';
import { lanesOf, startsOf } from './structure.js';
import { durationIn, momentIn, withoutDisguise } from './timers.js';
import type { Scope } from './translation.js';
import { isMarked, textOrExpression } from './values.js';

export function laneOf({ translation, lane }: Scope, element: Element): string | undefined {
  return lanesOf(translation.process).get(element) ?? lane;
}

/** The lane as a step's or a button's `candidateGroups`. */
export function laneGroups(scope: Scope, element: Element): string[] | undefined {
  const lane = laneOf(scope, element);
  return lane === undefined ? undefined : [isExpression(lane) ? quoted(lane) : lane];
}

const listIn = (text = '') => text.split(',').flatMap((name) => name.trim() || []);

/** The standard's own way to name people: a performer, or potential owners written as `user(ann), group(sales)`. */
function resourcesOf({ resources = [] }: Element) {
  const [users, groups]: [string[], string[]] = [[], []];
  for (const resource of resources) {
    const text =
      bodyOf(resource.resourceAssignmentExpression?.expression) ?? labelOf(resource.resourceRef) ?? labelOf(resource);
    const isPerson = resource.$type === 'bpmn:HumanPerformer' && !resource.resourceRef;
    for (const entry of text !== undefined && isMarked(text) ? [text] : listIn(text)) {
      const [, kind = isPerson ? 'user' : 'group', name = entry] = /^(user|group)\((.*)\)$/.exec(entry) ?? [];
      (kind === 'user' ? users : groups).push(name);
    }
  }
  return { user: users.join(',') || undefined, groups: groups.join(',') || undefined };
}

function audienceOf(scope: Scope, task: Element) {
  const zeebe = extension(task, 'zeebe:assignmentDefinition');
  const given = (name: string) => camunda(task, name) ?? attribute(zeebe, name);
  const standard = resourcesOf(task);
  const [assignee, users, groups = standard.groups] = [
    given('assignee'),
    given('candidateUsers') ?? standard.user,
    given('candidateGroups'),
  ];
  const isOnePerson = users !== undefined && assignee === undefined && groups === undefined && !users.includes(',');
  if (users !== undefined && !isOnePerson)
    scope.translation.error(task, fact('bpmn.candidateUsers', { users: clip(users) }));
  const person = assignee ?? (isOnePerson ? users : undefined);
  if (person === undefined && groups === undefined) return { candidateGroups: laneGroups(scope, task) };
  const [start, ...otherStarts] = startsOf(scope.translation.process);
  const initiator = start && otherStarts.length === 0 && camunda(start, 'initiator');
  const read = (text: string) => textOrExpression(scope, task, text);
  return {
    ...(initiator && person?.replace(/\s/g, '').slice(1) === `{${initiator}}`
      ? { assigneeFrom: start.id }
      : { assignee: person && read(person) }),
    candidateGroups: groups && (isMarked(groups) ? read(groups) : listIn(groups).map(read)),
  };
}

function dueOf(scope: Scope, task: Element): string | undefined {
  const schedule = extension(task, 'zeebe:taskSchedule');
  if (camunda(task, 'followUpDate') ?? attribute(schedule, 'followUpDate'))
    scope.translation.warn(task, fact('bpmn.followUp'));
  const given = camunda(task, 'dueDate') ?? attribute(schedule, 'dueDate');
  if (given === undefined) return undefined;
  const text = withoutDisguise(given);
  if (isMarked(text)) return textOrExpression(scope, task, text);
  const due = durationIn(text) ?? momentIn(text);
  if (due === undefined) scope.translation.error(task, fact('bpmn.timer', { text: clip(text) }));
  return due;
}

function priorityOf(scope: Scope, task: Element): number | string | undefined {
  const given = camunda(task, 'priority') ?? attribute(extension(task, 'zeebe:priorityDefinition'), 'priority');
  if (given === undefined || isMarked(given)) return given && textOrExpression(scope, task, given);
  const priority = Math.min(100, Math.max(0, Number(given) || 0));
  if (priority !== Number(given)) scope.translation.warn(task, fact('bpmn.priority', { given: clip(given), priority }));
  return priority;
}

/** A task with no form yet. */
export function personalTask(scope: Scope, element: Element): Step {
  const terms = { ...audienceOf(scope, element), due: dueOf(scope, element), priority: priorityOf(scope, element) };
  const step = scope.translation.step(element, 'human-task', { ...terms, outputs: [] });
  if (is(element, 'Gateway')) step.name = labelOf(element) ?? NAMES.choice;
  else scope.translation.formless.add(step);
  return step;
}

/** A further task that asks one question, in the element's lane. */
export function question(scope: Scope, element: Element, role: 'choice' | 'again' | 'items', field?: Field): Step {
  const config = { description: '', candidateGroups: laneGroups(scope, element), outputs: field ? [field] : [] };
  const step = scope.translation.helper(element, role, 'human-task', config);
  const about = labelOf(element);
  if (about && !is(element, 'Process')) step.name = `${about}: ${step.name}`;
  return step;
}

/** Has the task ask which of the paths to take, by their captions, and gives each path its condition. */
export function askForPaths(
  scope: Scope,
  task: Step,
  paths: readonly (readonly [Path, string])[],
  takes: 'one' | 'several',
): void {
  const { translation } = scope;
  const key = translation.keyFor(translation.origins.get(task) ?? translation.process, 'choice');
  const answer = member('context', key);
  const values = new Set<string>();
  for (const [path, caption] of paths) {
    const value = values.has(caption) ? `${caption} (${values.size + 1})` : caption;
    values.add(value);
    path.condition = takes === 'one' ? `${answer} == ${quoted(value)}` : `${answer}.contains(${quoted(value)})`;
    path.isDefault = undefined;
  }
  // An answer is required, so the last path is the one that remains.
  if (takes === 'one') Object.assign(paths.at(-1)?.[0] ?? {}, { condition: undefined, isDefault: true });
  const kind = takes === 'one' ? { type: 'string', widget: 'radio' } : { type: 'object', widget: 'multiselect' };
  const options = [...values].map((value) => ({ label: value, value }));
  task.config['outputs'] = [{ name: key, label: task.name, ...kind, required: true, options }];
  task.split = takes === 'one' ? 'first' : 'all';
}
