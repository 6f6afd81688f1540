// The one place where an answer meets its fields' rules. The step and the form both call it.
import { evaluateExpression, type Scope, testCondition } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { hasText } from '../reading.js';
import { faultOf, isAnswer } from './check-value.js';
import { entryPath, type Field, type FieldKind, type FieldProblem, kindOf } from './field.js';

export interface CheckedAnswer {
  /** Keyed by field name: defaults applied, hidden fields dropped, undeclared keys kept. */
  readonly values: JsonObject;
  /** At most one for each field, in the form's order. */
  readonly problems: readonly FieldProblem[];
}

/** For each field that is shown, by its path: whether it is required. */
export type Shown = Map<string, boolean>;

type Values = Record<string, Json>;

/** A condition may read a later field, so hiding can spread backwards, one field a pass. */
const MAX_PASSES = 16;

const MISSING: Record<FieldKind, string> = {
  text: 'An answer is required.',
  'long-text': 'An answer is required.',
  number: 'A number is required.',
  'yes-no': 'Yes or no is required.',
  date: 'A date is required.',
  datetime: 'A date and time is required.',
  choice: 'A choice is required.',
  choices: 'At least one choice is required.',
  photo: 'A photo is required.',
  file: 'A file is required.',
  signature: 'A signature is required.',
  location: 'A location is required.',
  repeat: 'At least one entry is required.',
  json: 'A JSON object or list is required.',
};

/**
 * An absent value takes its field's default; null says that the field was left blank.
 * `shown`, if given, is filled in for whoever draws the form.
 */
export function checkAnswer(fields: readonly Field[], values: JsonObject, scope: Scope, shown?: Shown): CheckedAnswer {
  if (fields.length === 0) return { values, problems: [] };
  const problems: FieldProblem[] = [];

  function check(level: readonly Field[], given: JsonObject, prefix: string, form?: JsonObject): JsonObject {
    const own = withDefaults(level, given, scope);
    const roots = form ? { ...scope, form, item: own } : { ...scope, form: own };
    const hidden = dropHidden(level, own, roots);
    for (const field of level) {
      if (hidden?.has(field) || !hasText(field.name)) continue;
      const path = prefix + field.name;
      const kind = kindOf(field);
      const value = getOwn(own, field.name);
      const required = field.required === true || (hasText(field.requiredIf) && holds(field.requiredIf, roots, false));
      shown?.set(path, required);
      if (!isAnswer(kind, value)) {
        if (required) problems.push({ field: path, message: MISSING[kind] });
        else if (typeof value === 'string' && kind !== 'text' && kind !== 'long-text')
          setOwn<Json>(own, field.name, null);
        continue;
      }
      const place = problems.length;
      if (kind === 'repeat' && isList(value)) {
        const entries = value.map((entry, index) =>
          isObject(entry) ? check(field.fields ?? [], entry, entryPath(path, index), form ?? own) : entry,
        );
        setOwn<Json>(own, field.name, entries);
      }
      const message = faultOf(field, kind, value) ?? ruleFault(field, roots);
      if (message) problems.splice(place, 0, { field: path, message });
    }
    return own;
  }

  return { values: check(fields, values, ''), problems };
}

/** The value that a field starts with. A default that breaks the field's own rules is none. */
export function defaultOf(field: Field, scope: Scope): Json | undefined {
  const value = computedDefault(field, scope) ?? field.defaultValue;
  if (value === undefined) return undefined;
  const kind = kindOf(field);
  if (!isAnswer(kind, value)) return value === '' && kind === 'text' ? value : undefined;
  return faultOf(field, kind, value) ? undefined : value;
}

function computedDefault({ defaultFrom }: Field, scope: Scope): Json {
  if (!hasText(defaultFrom)) return null;
  try {
    return evaluateExpression(defaultFrom, scope);
  } catch {
    return null;
  }
}

function withDefaults(fields: readonly Field[], given: JsonObject, scope: Scope): Values {
  const values = { ...given };
  for (const field of fields) {
    const value = getOwn(given, field.name) === undefined ? defaultOf(field, scope) : undefined;
    if (value !== undefined) setOwn(values, field.name, value);
  }
  return values;
}

/** Takes hidden fields out of `values`, which `roots` reads, until no condition changes its mind. */
function dropHidden(fields: readonly Field[], values: Values, roots: Scope): ReadonlyMap<Field, unknown> | undefined {
  if (!fields.some((field) => field.showIf)) return undefined;
  const hidden = new Map<Field, Json | undefined>();
  for (let pass = 0, changed = true; changed && pass < MAX_PASSES; pass++) {
    changed = false;
    for (const field of fields) {
      // A condition that fails shows its field, so that no answer is dropped by a fault.
      if (!hasText(field.showIf) || holds(field.showIf, roots, true) !== hidden.has(field)) continue;
      changed = true;
      const kept = hidden.get(field);
      if (!hidden.delete(field)) {
        hidden.set(field, getOwn(values, field.name));
        delete values[field.name];
      } else if (kept !== undefined) setOwn(values, field.name, kept);
    }
  }
  return hidden;
}

function holds(condition: string, roots: Scope, onFailure: boolean): boolean {
  try {
    return testCondition(condition, roots);
  } catch {
    return onFailure;
  }
}

function ruleFault({ validIf, invalidMessage }: Field, roots: Scope): string | undefined {
  if (!hasText(validIf) || holds(validIf, roots, false)) return undefined;
  return hasText(invalidMessage) ? invalidMessage : `The answer must meet this rule: ${validIf}`;
}
