// Groups as sections, and repeats as repeating groups.
import { formWords } from '../../messages/en/xlsform.js';
import { fact } from '../../messages/fact.js';
import { type Field, KINDS } from '../../workflow/fields/field.js';
import { withoutHoles } from '../../workflow/fields/live-text.js';
import { fieldOf, ownValue } from './fields.js';
import type { Form } from './form.js';
import { noteLeftovers } from './leftovers.js';
import { conditionOf, translated } from './rules.js';
import type { Holder, Question } from './survey.js';
import { HINTS, textOf, written } from './texts.js';
import { ordered } from './xpath/operators.js';
import { asNumber, at, literal, RANK, type Value } from './xpath/value.js';

/** Where a question stands among the groups of its holder. */
interface Around {
  /** The groups that have a heading, the outermost first. */
  readonly headed: readonly Question[];
  /** The conditions of the innermost of those and of all groups around it, and those of the groups inside it. */
  readonly ofSection: readonly Value[];
  readonly inside: readonly Value[];
}

function allOf(conditions: readonly Value[]): string | undefined {
  return conditions.length > 1 ? conditions.map((each) => at(RANK.and, each)).join(' && ') : conditions[0]?.text;
}

/** Sections do not nest, so one inside another has both names, and a further one goes on with the outer group. */
function sectionFor(form: Form, { headed, ofSection }: Around, holder: Holder, begun: Set<Question>): Field {
  const group = headed.at(-1);
  const name = group && !begun.has(group) ? group.key : holder.freeName(`${group?.key ?? 'section'}_continued`);
  const fresh = headed.filter((each) => !begun.has(each));
  for (const each of fresh) begun.add(each);
  const text = (groups: readonly Question[], columns: readonly string[], separator: string) =>
    form.languages.say(name, (pick) =>
      groups
        .flatMap((each) => columns.map((column) => written(form, each, column, pick(each.row.cells.get(column)))))
        .filter((part) => part !== '')
        .join(separator),
    );
  return {
    name,
    ...KINDS.section,
    label: text(headed, ['label'], ' › '),
    description: text(fresh, HINTS, '\n'),
    showIf: allOf(ofSection),
  };
}

/** The fields of the form, or of one repeat's entries. */
export function fieldsOf(form: Form, questions: readonly Question[], holder: Holder): Field[] {
  const fields: Field[] = [];
  const begun = new Set<Question>();
  let open: Question | undefined;

  function push(field: Field): void {
    form.spend(JSON.stringify({ ...field, fields: undefined }).length);
    fields.push(field);
  }

  function enter(around: Around): void {
    if (around.headed.at(-1) !== open) push(sectionFor(form, around, holder, begun));
    open = around.headed.at(-1);
  }

  function add(question: Question, around: Around): void {
    noteLeftovers(form, question);
    const relevant = conditionOf(form, question, 'relevant');
    const inside = relevant ? [...around.inside, relevant] : around.inside;
    if (question.type.role === 'group') {
      const isHeaded = ['label', ...HINTS].some((column) => question.row.cells.has(column));
      const inner = isHeaded
        ? { headed: [...around.headed, question], ofSection: [...around.ofSection, ...inside], inside: [] }
        : { ...around, inside };
      if (isHeaded && question.children.length === 0) enter(inner);
      for (const child of question.children) add(child, inner);
      return;
    }
    const { field, needs = [] } = question.entries
      ? repeatOf(form, question, question.entries)
      : { field: fieldOf(form, question) };
    if (!field) return;
    enter(around);
    push({ ...field, showIf: allOf([...inside, ...needs]) });
  }

  for (const question of questions) add(question, { headed: [], ofSection: [], inside: [] });
  return fields;
}

/** `needs` are further conditions for showing it. */
function repeatOf(form: Form, question: Question, entries: Holder): { field: Field; needs?: Value[] } {
  const labelIn = (text: string) => written(form, question, 'label', text, { holder: entries });
  const label = form.languages.say(question.key, (pick) =>
    withoutHoles(labelIn(pick(question.row.cells.get('label')))),
  );
  const fields = fieldsOf(form, question.children, entries);
  // A label that shows an answer differs from entry to entry, so it also heads each.
  if (form.languages.original(question.row.cells.get('label')).includes('${')) {
    const name = entries.freeName(question.key);
    fields.unshift({
      name,
      ...KINDS.section,
      label: textOf(form, { ...question, key: name }, ['label'], { holder: entries }),
    });
  }
  const field = { name: question.key, label, description: textOf(form, question, HINTS), ...KINDS.repeat, fields };
  const count = translated(form, question, 'repeat_count', { convert: asNumber });
  if (!count) return { field };
  form.notes.add('warning', question.name, fact('xlsform.count'));
  if (Number.isInteger(count.literal) && Number(count.literal) > 0) {
    return { field: { ...field, required: true, minItems: Number(count.literal), maxItems: Number(count.literal) } };
  }
  const wanted = `Math.trunc(${count.text})`;
  const size = `${ownValue(question)}.size()`;
  const invalidMessage = `${formWords.count()} (\${${size}} / \${${wanted}})`;
  return {
    field: { ...field, required: true, validIf: `${size} == ${wanted}`, invalidMessage },
    needs: [ordered(count, '>=', literal(1))],
  };
}

/** Adds the hidden fields that expressions came to need. They go first, where no section can hide them. */
export function withHelpers(fields: readonly Field[], questions: readonly Question[]): Field[] {
  const repeats = new Map<string, Question>();
  const find = (question: Question): unknown =>
    question.entries ? repeats.set(question.key, question) : question.children.map(find);
  questions.forEach(find);
  return fields.map((field) => {
    const repeat = repeats.get(field.name);
    if (!repeat?.entries) return field;
    const helpers = [...repeat.entries.helpers].map(([calculate, helper]) => ({ ...helper, calculate, hidden: true }));
    return { ...field, fields: [...helpers, ...withHelpers(field.fields ?? [], repeat.children)] };
  });
}
