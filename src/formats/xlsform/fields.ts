// One question as one field.
import { rootsRead } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { faultOf } from '../../workflow/fields/check-value.js';
import { type Field, KIND_NAMES, KINDS, kindOf } from '../../workflow/fields/field.js';
import { clip } from '../../workflow/report.js';
import { member } from '../expression-text.js';
import type { Form } from './form.js';
import { conditionOf, converterFor, translated } from './rules.js';
import { appearancesOf, selectMembers } from './selects.js';
import { parametersOf, type Question } from './survey.js';
import { cell, plain, yesOrNo } from './tables.js';
import { HINTS, textOf } from './texts.js';
import { TYPE_OF_SORT } from './xpath/nodes.js';
import { Untranslatable } from './xpath/parse.js';
import { joined, literal, made, RANK, type Value } from './xpath/value.js';

export const ownValue = ({ holder, key }: Question) => member(holder.repeat ? 'item' : 'form', key);

/** A `range` is a number between its ends, on one of its steps. */
function rangeOf(question: Question): { members: Partial<Field>; rule?: Value } | undefined {
  if (plain(cell(question.row, 'type') ?? '') !== 'range') return undefined;
  const given = (name: string) => Number.parseFloat(parametersOf(question).get(name) ?? '');
  const [start = 1, end = 10, step = 1] = ['start', 'end', 'step']
    .map(given)
    .map((each) => (Number.isFinite(each) ? each : undefined));
  const members = {
    min: Math.min(start, end),
    max: Math.max(start, end),
    integer: [start, step].every(Number.isInteger) || undefined,
  };
  if (step === 0 || (members.integer && Math.abs(step) === 1)) return { members };
  return {
    members,
    rule: made('truth', `(${ownValue(question)} - ${literal(start).text}) % ${literal(step).text} == 0`, RANK.equal),
  };
}

function kindMembers(form: Form, question: Question): Partial<Field> {
  const { role, kind, members } = question.type;
  if (role === 'select') return selectMembers(form, question);
  if (role === 'calculate') return { type: TYPE_OF_SORT[form.calculations.get(question)?.sort ?? 'text'] ?? 'string' };
  const looks = appearancesOf(question);
  if (kind === 'text' && looks.includes('multiline')) return KINDS['long-text'];
  if (kind === 'photo' && looks.includes('signature')) return KINDS.signature;
  return { ...KINDS[kind], ...members };
}

function constantFor(field: Field, text: string): Json {
  const row = (name: string) => field.rows?.find((each) => each['name'] === name) ?? name;
  const kind = kindOf(field);
  if (kind === 'number') return Number(text);
  if (kind === 'choices' || field.multiple) return text.split(/\s+/).map(row);
  return kind === 'time' ? text.slice(0, 5) : row(text);
}

/** A default is an expression if it reads an answer or calls a function. It is worked out before there are any answers. */
function defaultOf(form: Form, question: Question, field: Field): Partial<Field> {
  const text = cell(question.row, 'default');
  if (text === undefined) return {};
  if (/\$\{|^[a-z][a-z:-]*\(.*\)/s.test(text)) {
    const convert = (value: Value) => {
      if (rootsRead(value.text).some((root) => root !== 'today'))
        throw new Untranslatable(/\$\{[^}]*\}/.exec(text)?.[0] ?? text);
      return converterFor(form, question)(value);
    };
    return { defaultFrom: translated(form, question, 'default', { convert })?.text };
  }
  const defaultValue = constantFor(field, text);
  if (defaultValue !== null && !faultOf(field, kindOf(field), defaultValue)) return { defaultValue };
  form.notes.add(
    'error',
    question.name,
    fact('xlsform.expression', { column: 'default', text: clip(text), part: clip(text) }),
  );
  return {};
}

/** An answer that nobody may change is a calculation of its default. */
function sourceOf(form: Form, question: Question, field: Field): Partial<Field> {
  const { row, type, name } = question;
  const calculation = form.calculations.get(question);
  const isUnseen = type.role === 'calculate' || !(row.cells.has('label') || row.cells.has('hint'));
  if (calculation) return { calculate: calculation.text, hidden: isUnseen || undefined };
  const start = defaultOf(form, question, field);
  const isFixed = yesOrNo(cell(row, 'read_only'));
  if (row.cells.has('calculation') || (isFixed === false && type.role !== 'calculate')) return start;
  const { defaultFrom, defaultValue = null } = start;
  if (isFixed === undefined || field.type === 'object' || typeof defaultValue === 'boolean') {
    form.notes.unsupported(name, 'read_only');
    return start;
  }
  const constant = typeof defaultValue === 'object' ? 'null' : literal(defaultValue).text;
  return { calculate: defaultFrom ?? constant, hidden: isUnseen || undefined };
}

function requiredOf(form: Form, question: Question): Partial<Field> {
  const required = yesOrNo(cell(question.row, 'required'));
  if (required === undefined) return { requiredIf: conditionOf(form, question, 'required')?.text };
  return required ? { required } : {};
}

/** ODK's authors make a note required to stop the form while it is shown. */
function noteField(form: Form, question: Question): Field {
  const { key: name } = question;
  const { required, requiredIf } = requiredOf(form, question);
  const description = textOf(form, question, HINTS);
  if (!required && !requiredIf) {
    return { name, ...KINDS.note, body: textOf(form, question, ['label'], { isMarkdown: true }), description };
  }
  const label = textOf(form, question, ['label']);
  return {
    name,
    ...KINDS.text,
    label,
    description,
    calculate: "'!'",
    validIf: requiredIf ? `!(${requiredIf})` : 'false',
    invalidMessage: label,
  };
}

/** Undefined for what a device records or loads by itself. */
export function fieldOf(form: Form, question: Question): Field | undefined {
  const { name, key, row, type } = question;
  if (type.role === 'metadata') form.notes.add('warning', name, fact('xlsform.metadata'));
  if (type.role === 'attachment') form.notes.leftOut(name, cell(row, 'type') ?? '');
  if (type.role === 'metadata' || type.role === 'attachment') return undefined;
  if (type.role === 'note') return noteField(form, question);
  const label = textOf(form, question, ['label']);
  if (type.role === 'today') return { name: key, label, ...KINDS.date, calculate: 'today', hidden: true };

  const range = rangeOf(question);
  const field: Field = {
    name: key,
    label,
    description: textOf(form, question, HINTS),
    ...kindMembers(form, question),
    ...range?.members,
  };
  if (type.differs) {
    form.notes.add(
      type.differs,
      name,
      fact('xlsform.otherKind', { type: clip(cell(row, 'type') ?? ''), kind: KIND_NAMES[kindOf(field)] }),
    );
  }
  const source = sourceOf(form, question, field);
  const rules = [range?.rule, conditionOf(form, question, 'constraint')].filter((rule) => rule !== undefined);
  return {
    ...field,
    ...source,
    // ODK never stops at a question that it does not show.
    ...(!source.hidden && requiredOf(form, question)),
    ...(rules.length > 0 && {
      validIf: joined('and', rules).text,
      invalidMessage: textOf(form, question, ['constraint_message']),
    }),
  };
}
