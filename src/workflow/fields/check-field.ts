// Checks on save for the members that Anabranch adds to a field's declaration.
import { findSyntaxError } from '../../expression/index.js';
import { isList, isObject, type JsonObject } from '../../expression/json.js';
import type { Problem } from '../format.js';
import { RULE_NAMES } from '../names.js';
import { hasText } from '../optional.js';
import { faultOf, isAnswer } from './check-value.js';
import { isBefore, readMoment } from './dates.js';
import { type Field, kindOf, labelOf, optionsOf } from './field.js';

/** A problem that the caller places on the field's node. */
export type FieldFinding = Pick<Problem, 'severity' | 'code' | 'message'>;

const MAX_GROUP_DEPTH = 5;
const EXPRESSIONS = ['defaultFrom', 'showIf', 'requiredIf', 'validIf'] as const;

type Shape = readonly [members: readonly string[], wanted: string, fits: (value: unknown) => boolean];

const isText = (value: unknown) => typeof value === 'string';
const isFlag = (value: unknown) => typeof value === 'boolean';
const isOptionValue = (value: unknown) => isText(value) || Number.isFinite(value);
const isOption = (value: unknown) =>
  isObject(value) && isText(value['label'] ?? '') && isOptionValue(value['value'] ?? '');

const ADDED: readonly Shape[] = [
  [[...EXPRESSIONS, 'invalidMessage', 'unit', 'itemLabel'], 'text', isText],
  [['integer', 'multiple', 'keepOriginals'], 'true or false', isFlag],
  [['min', 'max'], 'a number or a date', (value) => isText(value) || Number.isFinite(value)],
  [
    ['minLength', 'maxLength', 'minItems', 'maxItems'],
    'a whole number, 0 or more',
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ],
  [
    ['fields'],
    'a list of fields, each with a name',
    (value) => isList(value) && value.every((item) => isObject(item) && isText(item['name'])),
  ],
];

/** Inside a group, no other check looks at the members that Apitomy has. */
const NESTED: readonly Shape[] = [
  ...ADDED,
  [['type', 'widget', 'label', 'description', 'contextKey'], 'text', isText],
  [['required'], 'true or false', isFlag],
  [
    ['options'],
    'a list of options, each with text as its label, and text or a number as its value',
    (value) => isList(value) && value.every(isOption),
  ],
];

function error(code: string, message: string): FieldFinding {
  return { severity: 'error', code, message };
}

/** Whether the added members have the right JSON types, in a field and in its group's fields. */
export function checkFieldShape(field: JsonObject, depth = 0): FieldFinding[] {
  const name = `Field ${JSON.stringify(field['name'])}`;
  const findings = (depth === 0 ? ADDED : NESTED).flatMap(([members, wanted, fits]) =>
    members
      .filter((member) => (field[member] ?? null) !== null && !fits(field[member]))
      .map((member) => error('INVALID_FIELD_MEMBER', `${name}: "${member}" must be ${wanted}.`)),
  );
  const { fields } = field;
  if (!isList(fields)) return findings;
  if (depth === MAX_GROUP_DEPTH) {
    return [
      error('INVALID_FIELD_GROUP', `${name}: groups nest at most ${MAX_GROUP_DEPTH} deep. Move it to an outer group.`),
    ];
  }
  return findings.concat(fields.filter(isObject).flatMap((inner) => checkFieldShape(inner, depth + 1)));
}

/** Whether a well-shaped field can be answered at all, and its group's fields too. */
export function checkFieldRules(field: Field): FieldFinding[] {
  const name = `Field “${labelOf(field)}”`;
  const kind = kindOf(field);
  const findings: FieldFinding[] = [];
  for (const member of EXPRESSIONS) {
    const text = field[member];
    const fault = hasText(text) ? findSyntaxError(text) : undefined;
    if (fault)
      findings.push(error('INVALID_FIELD_EXPRESSION', `${name}: correct “${RULE_NAMES[member]}”. ${fault.message}`));
  }
  const limits = limitFault(field);
  if (limits) findings.push(error('INVALID_FIELD_LIMIT', `${name}: ${limits}`));
  if ((kind === 'choices' || field.widget === 'radio') && optionsOf(field).length < Math.max(1, field.minItems ?? 0)) {
    const severity = kind === 'choices' ? 'error' : 'warning';
    findings.push({
      severity,
      code: 'FIELD_MISSING_OPTIONS',
      message: `${name} has too few options to choose from. Add some.`,
    });
  }
  const { defaultValue } = field;
  const broken = isAnswer(kind, defaultValue) && hasDeclaredType(field) && faultOf(field, kind, defaultValue);
  if (broken) {
    const message = `${name}: the value under “Starts as” breaks its own rules and will not be used. ${broken}`;
    findings.push({ severity: 'warning', code: 'FIELD_DEFAULT_UNUSED', message });
  }
  if (kind !== 'repeat') return findings;
  const inner = field.fields ?? [];
  const names = new Set(inner.map((each) => each.name).filter(hasText));
  if (names.size === 0 || names.size < inner.length) {
    findings.push(
      error('INVALID_FIELD_GROUP', `${name} needs some fields under “Each entry asks”, each with a name of its own.`),
    );
  }
  return findings.concat(inner.flatMap(checkFieldRules));
}

/** A default of the wrong JSON type has its own code, and so does not get a second warning here. */
function hasDeclaredType(field: Field): boolean {
  return kindOf(field) !== 'choice' && typeof field.defaultValue === (field.type ?? 'string');
}

function limitFault(field: Field): string | undefined {
  const kind = kindOf(field);
  const { min, max } = field;
  const given = [min, max].filter((bound) => bound !== null && bound !== undefined);
  if (kind === 'date' || kind === 'datetime') {
    const [earliest, latest] = given.map((bound) => readMoment(kind, bound));
    if (!given.every((bound) => readMoment(kind, bound))) {
      return `write "min" and "max" like ${kind === 'date' ? '2027-01-31' : '2027-01-31T14:30'}.`;
    }
    if (earliest && latest && isBefore(latest, earliest)) return '“Earliest” is after “Latest”. Swap them.';
  } else if (field.type === 'number') {
    if (given.some(isText)) return 'write "min" and "max" as numbers, without quotes.';
    if (Number(min ?? -Infinity) > Number(max ?? Infinity)) return '“Lowest” is above “Highest”. Swap them.';
  } else if (given.length > 0) {
    return '"min" and "max" bound numbers and dates. Use "minLength" and "maxLength" for text, "minItems" and "maxItems" for lists.';
  }
  if ((field.minLength ?? 0) > (field.maxLength ?? Infinity))
    return '“Fewest letters” is above “Most letters”. Swap them.';
  if ((field.minItems ?? 0) > (field.maxItems ?? Infinity))
    return 'the fewest that it takes is above the most. Swap them.';
  return undefined;
}
