// The one place where an answer meets its fields' rules. The step and the form both call it.
import { evaluateExpression, type Scope, withinSteps } from '../../expression/index.js';
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { append } from '../collections.js';
import { oncePer } from '../once.js';
import { hasText } from '../optional.js';
import { calculate, calculationOrder } from './calculations.js';
import { checklistFault, isChecklistAnswer, itemPath, itemsOf, resultOf, scored } from './checklist.js';
import { faultOf, isAnswer } from './check-value.js';
import { isImpossibleDate } from './dates.js';
import { entryPath, type Field, type FieldProblem, holdsAnswer, isAsked, isCalculated, kindOf } from './field.js';
import { hide, holds, type Question } from './hide.js';
import { FIELD_KINDS } from './kinds.js';
import { filledIn } from './live-text.js';
import { findOption } from './options.js';
import { narrowingFault } from './picker.js';
import { ANSWER_DAY } from './reads.js';
import { showConditions } from './sections.js';

export interface CheckedAnswer {
  /** Keyed by field name: defaults applied, calculations made, hidden fields dropped, undeclared keys kept. */
  readonly values: JsonObject;
  /** At most one for each field and each item of a checklist, in the form's order. */
  readonly problems: readonly FieldProblem[];
}

/** For each field that is shown, by its path: whether it is required. */
export type Shown = Map<string, boolean>;

type Values = Record<string, Json>;

type CheckedQuestions = CheckedAnswer & { readonly questions: readonly Question[] };

/** The steps that all the rules of a form may take between them, for one answer. */
const FORM_STEPS = 20_000_000;

/**
 * An absent value takes its field's default; null says that the field was left blank.
 * `shown`, if given, is filled in for whoever draws the form.
 */
export function checkAnswer(fields: readonly Field[], values: JsonObject, scope: Scope, shown?: Shown): CheckedAnswer {
  if (fields.length === 0) return { values, problems: [] };
  const checked = checkQuestions(fields, values, scope, shown);
  return { values: checked.values, problems: checked.problems };
}

/** As `checkAnswer`, with the questions that the fields came to, hidden ones too. */
export function checkQuestions(
  fields: readonly Field[],
  values: JsonObject,
  scope: Scope,
  shown?: Shown,
): CheckedQuestions {
  const { result, exceeded } = withinSteps(FORM_STEPS, () => applyRules(fields, values, scope, shown));
  if (!exceeded) return result;
  const field = (result.questions.find(({ field }) => holdsAnswer(field)) ?? result.questions[0])?.path ?? '';
  return { ...result, problems: [{ field, message: fact('field.rulesTooCostly', { limit: FORM_STEPS }) }] };
}

/** Whether any field, at any depth, has a condition or a calculation. */
const hidesOrCalculates: (fields: readonly Field[]) => boolean = oncePer((fields) =>
  fields.some(
    (field) => hasText(field.showIf) || isCalculated(field) || (field.fields && hidesOrCalculates(field.fields)),
  ),
);

function applyRules(fields: readonly Field[], values: JsonObject, scope: Scope, shown?: Shown): CheckedQuestions {
  const form = withDefaults(fields, values, scope);
  if (ANSWER_DAY in form) delete form[ANSWER_DAY];
  const questions = questionsOf(fields, form, '', { ...scope, form }, scope);
  const hidden = hidesOrCalculates(fields) ? hide(questions, calculator(fields, questions)) : undefined;
  const problems: FieldProblem[] = [];

  function check(question: Question): void {
    if (hidden?.has(question)) return;
    const { field, path, holder, roots, inner } = question;
    const kind = kindOf(field);
    const value = getOwn(holder, field.name);
    const required =
      holdsAnswer(field) &&
      (field.required === true || (hasText(field.requiredIf) && holds(field.requiredIf, roots, false)));
    shown?.set(path, required);
    const isGiven = isAnswer(kind, value);
    const fault = isGiven ? (faultOf(field, kind, value) ?? narrowingFault(field, value, roots)) : undefined;
    const byItem = kind === 'checklist' && !fault;
    const message = isGiven ? (fault ?? ruleFault(field, roots)) : required && !byItem && missing(field);
    if (message) problems.push({ field: path, message });
    if (byItem) checkItems(question, required);
    else inner.forEach(check);
  }

  /** A required checklist needs a result for every item. */
  function checkItems({ field, path, holder, inner }: Question, required: boolean): void {
    const followUps = new Map<Json | undefined, Question[]>();
    for (const question of inner) append(followUps, question.holder['item'], question);
    for (const { item } of itemsOf(field)) {
      const isMissing = required && !resultOf(getOwn(holder, field.name), item);
      if (isMissing) problems.push({ field: itemPath(path, item), message: missing(field) });
      followUps.get(item)?.forEach(check);
    }
  }

  questions.forEach(check);
  return { values: form, problems, questions };
}

const namedFields = oncePer((fields: readonly Field[]) => fields.filter(({ name }) => hasText(name)));

function questionsOf(fields: readonly Field[], holder: Values, prefix: string, roots: Scope, scope: Scope): Question[] {
  return namedFields(fields).map((field) => {
    const path = prefix + field.name;
    const inner =
      typeof getOwn(holder, field.name) === 'object' ? questionsInside(field, path, holder, roots, scope) : [];
    return { field, path, holder, roots, conditions: showConditions(field, fields), inner };
  });
}

/** Gives a group in `holder` copies of its entries, with their defaults, so that hiding can work on them in place. */
function questionsInside(field: Field, path: string, holder: Values, roots: Scope, scope: Scope): Question[] {
  const kind = kindOf(field);
  const value = getOwn(holder, field.name);
  const asked = field.fields ?? [];
  const around = holder === roots['form'] ? roots : { ...roots, parent: holder };
  const ask = (item: Values, at: string, index: number) =>
    questionsOf(asked, item, at, { ...around, item, position: index + 1 }, scope);
  if (kind === 'checklist' && isChecklistAnswer(value) && !checklistFault(field, value)) {
    const failures = value.failures.map((failure) => ({
      ...withDefaults(asked, failure, scope),
      item: failure.item,
    }));
    setOwn<Json>(holder, field.name, { ...value, failures });
    return failures.flatMap((failure, index) => ask(failure, `${itemPath(path, failure.item)}.`, index));
  }
  if (!FIELD_KINDS[kind].hasEntries || !isList(value)) return [];
  const entries = value.map((entry) => (isObject(entry) ? withDefaults(asked, entry, scope) : entry));
  setOwn<Json>(holder, field.name, entries);
  return entries.flatMap((item, index) => (isObject(item) ? ask(item, entryPath(path, index), index) : []));
}

/** Gives a function that works out every calculated field that is not hidden. Those in a circle are blank. */
function calculator(fields: readonly Field[], questions: readonly Question[]) {
  const places = new Map<Field, Question[]>();
  const collect = (question: Question) => {
    if (isCalculated(question.field)) append(places, question.field, question);
    question.inner.forEach(collect);
  };
  questions.forEach(collect);
  const all = [...places.values()].flat();
  const ordered = all.length > 0 ? calculationOrder(fields).ordered.flatMap((field) => places.get(field) ?? []) : [];
  return (hidden: ReadonlyMap<Question, unknown>) => {
    for (const each of all) if (!hidden.has(each)) setOwn<Json>(each.holder, each.field.name, null);
    for (const each of ordered) {
      if (!hidden.has(each)) setOwn(each.holder, each.field.name, calculate(each.field, each.roots));
    }
  };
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
    if (!isAsked(field)) {
      delete values[field.name];
      continue;
    }
    const own = getOwn(given, field.name);
    const value = own === undefined ? defaultOf(field, scope) : own;
    if (value !== undefined) setOwn(values, field.name, asStored(field, value));
  }
  return values;
}

/** Blank text is null in a field that holds no text, a choice is spelt as its option is, and a checklist is scored. */
function asStored(field: Field, value: Json): Json {
  const { isText, hasOptions, hasItems } = FIELD_KINDS[kindOf(field)];
  if (isText) return value;
  if (typeof value === 'string' && !hasText(value)) return null;
  if (kindOf(field) === 'checklist') return checklistFault(field, value) ? value : scored(field, value);
  if (!hasOptions) return value;
  const asOffered = (chosen: Json) => findOption(field, chosen)?.value ?? chosen;
  if (!hasItems) return asOffered(value);
  return isList(value) && value.length <= (field.options?.length ?? 0) ? value.map(asOffered) : value;
}

function missing(field: Field): Message {
  return isCalculated(field) ? fact('field.notCalculated') : fact('field.required', { kind: kindOf(field) });
}

function ruleFault({ validIf, invalidMessage }: Field, roots: Scope): Message | undefined {
  if (!hasText(validIf) || holds(validIf, roots, false)) return undefined;
  return hasText(invalidMessage) ? filledIn(invalidMessage, roots) : fact('field.breaksRule', { rule: validIf });
}
