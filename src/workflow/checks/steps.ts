// Apitomy's checks on the start, actions, tasks and waits.
import type { Json, JsonObject } from '../../expression/json.js';
import { repeats } from '../collections.js';
import { parseDuration } from '../duration.js';
import { checkFieldRules } from '../fields/check-field.js';
import { type Field, hasObjectWidget, keyOf, kindOf, labelOf } from '../fields/field.js';
import type { ActionConfig, StartConfig, TaskConfig, WaitConfig } from '../format.js';
import { hasText, type Optional } from '../optional.js';
import { DURATION_HINT, quote, type Report } from './report.js';

const TYPES = new Set(['string', 'number', 'boolean', 'object']);

export function checkStart({ inputs }: StartConfig, report: Report): void {
  if (!inputs) {
    report.warning(
      'MISSING_START_INPUTS',
      'does not say what to ask at the start. Add the fields of its form, if it needs any.',
    );
    return;
  }
  for (const [index, { name }] of inputs.entries()) {
    if (!hasText(name)) report.warning('INVALID_INPUT_DEFINITION', `has no name for its field ${index + 1}. Name it.`);
  }
  for (const name of repeats(inputs.map((field) => field.name).filter(hasText))) {
    report.warning('DUPLICATE_INPUT_NAME', `has two fields named ${quote(name)}, which share one answer. Rename one.`);
  }
  for (const field of inputs) report.include(checkFieldRules(field));
}

export function checkAction({ actionType, inputs, outputs }: ActionConfig, report: Report): void {
  if (!hasText(actionType)) {
    const code = actionType == null ? 'MISSING_ACTION_TYPE' : 'INVALID_ACTION_TYPE_VALUE';
    report.error(code, 'does not say what it does. Choose an action type.');
  }
  if (inputs) checkInputs(inputs, 'EMPTY_ACTION_INPUT_EXPRESSION', report);
  else report.warning('MISSING_ACTION_INPUTS', 'does not say what it works with. Add its inputs, if it needs any.');
  if (outputs) checkOutputs(outputs, report);
  else
    report.warning(
      'MISSING_ACTION_OUTPUTS',
      'does not say what it gives back. Add fields under “What it gives back”, if there are any.',
    );
}

export function checkTask({ title, description, inputs, outputs }: TaskConfig, report: Report): void {
  report.syntax('warning', 'INVALID_TASK_TITLE_EXPRESSION', '“Title in the inbox”', title);
  if (description === undefined) {
    report.warning('MISSING_TASK_DESCRIPTION', 'has no instructions. Add some that tell people what to do.');
  }
  checkInputs(inputs ?? {}, 'EMPTY_TASK_INPUT_EXPRESSION', report);
  if (!outputs) {
    report.warning('MISSING_TASK_OUTPUTS', 'does not say what to ask. Add the fields of its form, if it needs any.');
    return;
  }
  checkOutputs(outputs, report);
  for (const field of outputs) checkTaskField(field, report);
}

export function checkWait({ duration }: WaitConfig, report: Report): void {
  if (duration == null)
    report.warning('MISSING_WAIT_DURATION', 'does not say how long to wait. Give a length of time under “Wait for”.');
  else if (parseDuration(duration) === undefined) {
    const message = `waits for ${quote(duration)}, which is not a time in days, hours, minutes or seconds. ${DURATION_HINT}`;
    report.error('INVALID_WAIT_DURATION', message);
  }
}

export function checkDistinctKeys(keys: readonly Optional<string>[], report: Report): void {
  for (const key of repeats(keys.filter(hasText))) {
    report.warning(
      'DUPLICATE_OUTPUT_NAME',
      `saves two values as ${quote(key)}, so one replaces the other. Rename one.`,
    );
  }
}

function isBlank(value: Json): boolean {
  return value === null || (typeof value === 'string' && value.trim() === '');
}

function checkInputs(inputs: JsonObject, code: string, report: Report): void {
  for (const [name, value] of Object.entries(inputs)) {
    if (isBlank(value)) report.warning(code, `has no value for its input ${quote(name)}. Give it one, or remove it.`);
  }
}

function checkOutputs(outputs: readonly Field[], report: Report): void {
  checkDistinctKeys(outputs.map(keyOf), report);
  for (const field of outputs) report.include(checkFieldRules(field));
}

function checkTaskField(field: Field, report: Report): void {
  const { widget, options, defaultValue } = field;
  const type = hasText(field.type) ? field.type : 'string';
  const label = quote(labelOf(field));
  if (hasText(widget) && type !== 'string' && !hasObjectWidget(field) && kindOf(field) !== 'choice') {
    const message = `has the widget ${quote(widget)} on its ${quote(type)} field ${label}, where it does nothing. Remove it.`;
    report.warning('WIDGET_TYPE_MISMATCH', message);
  }
  if (widget === 'select' && !options?.length) {
    report.warning('SELECT_MISSING_OPTIONS', `has nothing to choose from in its field ${label}. Add options.`);
  }
  for (const [index, { value }] of (options ?? []).entries()) {
    if (typeof value === 'number' || hasText(value)) continue;
    report.warning(
      'MALFORMED_OUTPUT_OPTION',
      `has no value for option ${index + 1} of its field ${label}. Give it one.`,
    );
  }
  if (defaultValue != null && TYPES.has(type) && typeof defaultValue !== type) {
    const message = `starts its field ${label} with a value of another kind. Change or remove it under “Starts as”.`;
    report.warning('DEFAULT_VALUE_TYPE_MISMATCH', message);
  }
}
