import { parseDuration } from '../duration.js';
import { readMoment } from '../fields/dates.js';
import { type Field, fieldList, labelOf } from '../fields/declaration.js';
import { hasObjectWidget, kindOf } from '../fields/field.js';
import { hasText, type Optional } from '../optional.js';
import { clip, isPositiveDuration, type Report } from '../report.js';
import {
  expression,
  groupNames,
  isExpression,
  namedInputs,
  template,
  valueOrExpression,
} from '../schema/expressions.js';
import { hinted, type ObjectOf, object, optional } from '../schema/shape.js';
import { either, flag, number, text, texts } from '../schema/values.js';
import { nodeType, WAITING_MEMBERS } from './descriptor.js';
import { checkInputs, checkOutputs } from './shared-checks.js';

const percentage = hinted(number, { minimum: 0, maximum: 100 });

const MEMBERS = {
  ...WAITING_MEMBERS,
  /** An expression, so constant text needs inner quotes. The node's name by default. */
  title: optional('INVALID_TASK_TITLE', expression('title')),
  /** Plain instructions. */
  description: optional('INVALID_TASK_DESCRIPTION', text),
  /** Markdown with ${expression} holes, shown in place of the description. */
  body: optional('INVALID_TASK_BODY', template('body')),
  /** Values to show, by caption. Text is an expression; any other value stands for itself. */
  inputs: optional('INVALID_INPUTS_TYPE', namedInputs),
  /** A name, or an expression. */
  assignee: optional('INVALID_TASK_ASSIGNEE', valueOrExpression('assignee', { gives: 'person' })),
  /** The id of a task or of the start. Once someone has answered there, the task is theirs, in place of `assignee`. */
  assigneeFrom: optional('INVALID_TASK_ASSIGNEE', text),
  /** Group names, or an expression. */
  candidateGroups: optional('INVALID_TASK_GROUPS', groupNames),
  /** 0 to 100, higher first; or an expression. */
  priority: optional('INVALID_TASK_PRIORITY', either(percentage, valueOrExpression('priority', { gives: 'number' }))),
  /** A duration from opening, a date, a date and time, or an expression. It closes nothing. */
  due: optional('INVALID_TASK_DUE', valueOrExpression('due', { gives: 'due' })),
  /** The form. */
  outputs: optional('INVALID_OUTPUTS_TYPE', fieldList('INVALID_OUTPUT_DEFINITION')),
  /** Ids of steps, the start included, that the same person may not also answer. */
  distinctFrom: optional('INVALID_DISTINCT_FROM', texts),
  /** The task does not show the answers given on the way to it. */
  hideEarlierAnswers: optional('INVALID_HIDE_EARLIER_ANSWERS', flag),
};

export const humanTask = nodeType({
  config: object(MEMBERS),
  waits: true,
  isAutomatic: false,
  fieldsIn: 'outputs',
  inputs: ({ inputs }) => inputs,
  unlistedKeysFrom: ({ outputs }) => (outputs ? undefined : 'form'),

  check(config, report) {
    const { title, description, inputs, outputs } = config;
    report.syntax('warning', 'INVALID_TASK_TITLE_EXPRESSION', { place: 'title' }, title);
    if (description === undefined) report.warning('MISSING_TASK_DESCRIPTION', 'task.noInstructions');
    checkInputs(inputs ?? {}, 'EMPTY_TASK_INPUT_EXPRESSION', report);
    if (outputs) checkOutputs(outputs, report);
    else report.warning('MISSING_TASK_OUTPUTS', 'task.noFields');
    for (const field of outputs ?? []) checkField(field, report);
    checkTerms(config, report);
  },
});

const CHECKED_TYPES = new Set(['string', 'number', 'boolean', 'object']);

/** Apitomy makes these checks on a task's fields only. */
function checkField(declared: Field, report: Report): void {
  const { widget, options, defaultValue } = declared;
  const type = hasText(declared.type) ? declared.type : 'string';
  const field = clip(labelOf(declared));
  if (hasText(widget) && type !== 'string' && !hasObjectWidget(declared) && kindOf(declared) !== 'choice') {
    report.warning('WIDGET_TYPE_MISMATCH', 'task.idleWidget', { field, widget: clip(widget), type: clip(type) });
  }
  if (widget === 'select' && !options?.length) report.warning('SELECT_MISSING_OPTIONS', 'task.noOptions', { field });
  for (const [index, { value }] of (options ?? []).entries()) {
    if (typeof value === 'number' || hasText(value)) continue;
    report.warning('MALFORMED_OUTPUT_OPTION', 'task.blankOption', { field, number: index + 1 });
  }
  if (defaultValue != null && CHECKED_TYPES.has(type) && typeof defaultValue !== type) {
    report.warning('DEFAULT_VALUE_TYPE_MISMATCH', 'task.defaultOfOtherType', { field });
  }
}

/** Who the task is for, how urgent it is, and when it is due. Each is a fixed value or an expression. */
function checkTerms({ assignee, candidateGroups, priority, due }: ObjectOf<typeof MEMBERS>, report: Report): void {
  const terms = { assignee, candidateGroups, priority, due };
  for (const place of ['assignee', 'candidateGroups', 'priority', 'due'] as const) {
    for (const value of [terms[place]].flat()) {
      if (typeof value === 'string' && isExpression(value))
        report.syntax('error', MEMBERS[place].code, { place }, value);
    }
  }
  if ((typeof priority === 'number' || isFixed(priority)) && !(Number(priority) >= 0 && Number(priority) <= 100)) {
    report.error('INVALID_TASK_PRIORITY', 'task.priority', { priority: clip(String(priority)) });
  }
  if (isFixed(due)) checkDue(due.trim(), report);
}

function isFixed(value: Optional<string>): value is string {
  return hasText(value) && !isExpression(value);
}

function checkDue(due: string, report: Report): void {
  if (isPositiveDuration(due) || readMoment('date', due) || readMoment('datetime', due)) return;
  if (parseDuration(due) !== undefined) report.error('INVALID_TASK_DUE', 'task.dueAtOnce');
  else if (/^\d{4}-/.test(due)) report.error('INVALID_TASK_DUE', 'task.dueOnNoDate', { due: clip(due) });
  else report.error('INVALID_TASK_DUE', 'task.dueUnreadable', { due: clip(due) });
}
