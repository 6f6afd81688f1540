// The one place where an answer meets its fields' rules. The step and the form both call it.
import { evaluateExpression, type Scope } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { hasText } from '../optional.js';
import { faultOf, isAnswer } from './check-value.js';
import { isImpossibleDate } from './dates.js';
import { entryPath, type Field, type FieldProblem, kindOf } from './field.js';
import { hide, holds, type Question } from './hide.js';
import { FIELD_KINDS } from './kinds.js';
import { findOption } from './options.js';

export interface CheckedAnswer {
  /** Keyed by field name: defaults applied, hidden fields dropped, undeclared keys kept. */
  readonly values: JsonObject;
  /** At most one for each field, in the form's order. */
  readonly problems: readonly FieldProblem[];
}

/** For each field that is shown, by its path: whether it is required. */
export type Shown = Map<string, boolean>;

type Values = Record<string, Json>;

/**
 * An absent value takes its field's default; null says that the field was left blank.
 * `shown`, if given, is filled in for whoever draws the form.
 */
export function checkAnswer(fields: readonly Field[], values: JsonObject, scope: Scope, shown?: Shown): CheckedAnswer {
  if (fields.length === 0) return { values, problems: [] };
  const form = withDefaults(fields, values, scope);
  const questions = questionsOf(fields, form, '', { ...scope, form }, scope);
  const hidden = hide(questions);
  const problems: FieldProblem[] = [];

  function check(question: Question): void {
    if (hidden.has(question)) return;
    const { field, path, holder, roots, inner } = question;
    const kind = kindOf(field);
    const value = getOwn(holder, field.name);
    const required = field.required === true || (hasText(field.requiredIf) && holds(field.requiredIf, roots, false));
    shown?.set(path, required);
    const message = isAnswer(kind, value)
      ? (faultOf(field, kind, value) ?? ruleFault(field, roots))
      : required && fact('field.required', { kind });
    if (message) problems.push({ field: path, message });
    inner.forEach(check);
  }

  questions.forEach(check);
  return { values: form, problems };
}

/** Gives each group in `holder` copies of its entries, with their defaults, so that hiding can work on them in place. */
function questionsOf(fields: readonly Field[], holder: Values, prefix: string, roots: Scope, scope: Scope): Question[] {
  return fields
    .filter(({ name }) => hasText(name))
    .map((field) => {
      const path = prefix + field.name;
      const value = getOwn(holder, field.name);
      if (!FIELD_KINDS[kindOf(field)].hasEntries || !isList(value)) return { field, path, holder, roots, inner: [] };
      const asked = field.fields ?? [];
      const entries = value.map((entry) => (isObject(entry) ? withDefaults(asked, entry, scope) : entry));
      setOwn<Json>(holder, field.name, entries);
      const inner = entries.flatMap((item, index) =>
        isObject(item) ? questionsOf(asked, item, entryPath(path, index), { ...roots, item }, scope) : [],
      );
      return { field, path, holder, roots, inner };
    });
}

/**
 * The value that a field starts with. A default that breaks the field's own rules is none. A computed day that the
 * calendar lacks is kept, to be refused by name: no check on save can have warned of it.
 */
export function defaultOf(field: Field, scope: Scope): Json | undefined {
  const kind = kindOf(field);
  const computed = computedDefault(field, scope);
  if (FIELD_KINDS[kind].sort === 'date' && isImpossibleDate(computed)) return computed;
  const value = computed ?? field.defaultValue;
  if (value === undefined) return undefined;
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
    const own = getOwn(given, field.name);
    const value = own === undefined ? defaultOf(field, scope) : own;
    if (value !== undefined) setOwn(values, field.name, asStored(field, value));
  }
  return values;
}

/** Blank text is null in a field that holds no text, and a choice is spelt as its option is. */
function asStored(field: Field, value: Json): Json {
  const { isText, hasOptions, hasItems } = FIELD_KINDS[kindOf(field)];
  if (isText) return value;
  if (typeof value === 'string' && !hasText(value)) return null;
  if (!hasOptions) return value;
  const asOffered = (chosen: Json) => findOption(field, chosen)?.value ?? chosen;
  if (!hasItems) return asOffered(value);
  return isList(value) && value.length <= (field.options?.length ?? 0) ? value.map(asOffered) : value;
}

function ruleFault({ validIf, invalidMessage }: Field, roots: Scope): Message | undefined {
  if (!hasText(validIf) || holds(validIf, roots, false)) return undefined;
  return hasText(invalidMessage) ? invalidMessage : fact('field.breaksRule', { rule: validIf });
}
