// Edits of a choice's options. The tests of an option follow it, and so do the other steps that save the same answer.
import { isList } from '../../../../expression/json.js';
import { keysReadBy } from '../../../../workflow/answers.js';
import { rewriteExpressions } from '../../../../workflow/expressions.js';
import {
  type Field,
  type FieldOption,
  keyOf,
  kindOf,
  optionsOf,
  type OptionValue,
} from '../../../../workflow/fields/field.js';
import type { Workflow } from '../../../../workflow/format.js';
import { declaredFields } from '../../../../workflow/reading.js';
import { readNumber } from '../../../form/read-number.js';
import { mapNodes, patched } from '../../edits/members.js';
import { isUnnamed, valueFor } from '../form-builder/naming.js';
import { isKey, readsOwnAnswers, withFields } from './keys.js';
import { type FieldSite, isNamedIn, itemWordsOf, withField } from './questions.js';
import { type MemberTest, withValueReplaced } from './respell.js';

function withEachSharer(workflow: Workflow, question: FieldSite, change: (field: Field) => Field): Workflow {
  if (question.groups.length > 0) return withField(workflow, question, change);
  const shares = (field: Field) => keyOf(field) === keyOf(question.field);
  return mapNodes(workflow, (node) => {
    const fields = declaredFields(node);
    return fields.some(shares)
      ? withFields(
          node,
          fields.map((field) => (shares(field) ? change(field) : field)),
        )
      : node;
  });
}

function withValueFollowed(workflow: Workflow, question: FieldSite, from: OptionValue, to: OptionValue): Workflow {
  const key = keyOf(question.field);
  const lists = workflow.nodes
    .flatMap(({ join, forEach }) => [...(join?.collect ?? []), ...(forEach?.join?.collect ?? [])])
    .filter(({ expression }) => keysReadBy({ text: expression ?? '' }).includes(key));
  const keys = question.groups.length > 0 ? [] : [key, ...lists.map(({ contextKey }) => contextKey ?? '')];
  const reread = rewriteExpressions(workflow, (site) => {
    if (!readsOwnAnswers(site)) return site.text;
    const items = itemWordsOf(question.workflow, site, question.field);
    const isItem: MemberTest = (member) => member.owner === 'each' && items.includes(member.key);
    const tests = [isNamedIn(question, site), isItem, ...keys.map(isKey)];
    return withValueReplaced(site.text, (member) => tests.some((test) => test(member)), from, to);
  });
  const swap = <T>(value: T) => (value === from ? to : value);
  return withEachSharer(reread, question, (field) =>
    patched(field, {
      options: field.options?.map((option) => (option.value === from ? { ...option, value: to } : option)),
      defaultValue: isList(field.defaultValue) ? field.defaultValue.map(swap) : swap(field.defaultValue),
    }),
  );
}

function withOption(workflow: Workflow, question: FieldSite, index: number, patch: FieldOption): Workflow {
  return withField(workflow, question, (field) => ({
    ...field,
    options: field.options?.map((option, at) => (at === index ? { ...option, ...patch } : option)),
  }));
}

export function otherValues({ options }: Field, index: number): OptionValue[] {
  return (options ?? []).toSpliced(index, 1).flatMap(({ value }) => value ?? []);
}

export function withOptionValue(question: FieldSite, index: number, value: OptionValue): Workflow {
  const { workflow, field } = question;
  const old = field.options?.[index]?.value;
  // A value that two options have stays with the other one.
  const follows = old != null && old !== value && !otherValues(field, index).includes(old);
  return withOption(follows ? withValueFollowed(workflow, question, old, value) : workflow, question, index, { value });
}

function numberIn(label: string): number | undefined {
  const reading = readNumber(label);
  return 'number' in reading ? reading.number : undefined;
}

/** An option is saved as its label, unless the author has chosen a code for it. */
function valueAfter({ field }: FieldSite, index: number, label: string): OptionValue {
  const { label: oldLabel, value } = field.options?.[index] ?? {};
  const others = otherValues(field, index);
  if (typeof value === 'number') {
    const number = numberIn(label);
    return number === undefined || others.includes(number) ? value : number;
  }
  // Reports count an item's failures by its value, over all versions, so rewording keeps it.
  if (value && kindOf(field) === 'checklist' && !isUnnamed({ label: oldLabel ?? value })) return value;
  const isCode = value && value !== valueFor(oldLabel ?? value, others.map(String));
  return isCode ? value : valueFor(label, others.map(String));
}

export function withOptionLabel(question: FieldSite, index: number, label: string): Workflow {
  const old = question.field.options?.[index];
  const value = valueAfter(question, index, label);
  const isTwin = (option: FieldOption) => option.value === value && option.label === old?.label;
  const shared = withEachSharer(withOptionValue(question, index, value), question, (field) =>
    patched(field, { options: field.options?.map((option) => (isTwin(option) ? { ...option, label } : option)) }),
  );
  return withOption(shared, question, index, { label });
}

/** Saves the options as numbers, taken from their labels or else counted from 1, or as their labels again. */
export function withNumberOptions(question: FieldSite, areNumbers: boolean): Workflow {
  const options = optionsOf(question.field);
  const numbers = options.map(({ label }) => numberIn(label));
  const areUsable = !numbers.includes(undefined) && new Set(numbers).size === numbers.length;
  const texts: string[] = [];
  let workflow = question.workflow;
  for (const [index, { label, value }] of options.entries()) {
    const text = valueFor(label, texts);
    texts.push(text);
    const number = (areUsable ? numbers[index] : undefined) ?? index + 1;
    workflow = withValueFollowed(workflow, question, value, areNumbers ? number : text);
  }
  return withEachSharer(workflow, question, (field) => ({ ...field, type: areNumbers ? 'number' : 'string' }));
}
