// A select as options, or as a picker where its choices are filtered or in a file.
import { formWords } from '../../messages/en/xlsform.js';
import { fact } from '../../messages/fact.js';
import { type Field, KINDS } from '../../workflow/fields/field.js';
import { idOfAwaitedList } from '../../workflow/fields/awaited-list.js';
import type { ListRow } from '../../workflow/fields/list-row.js';
import { hashJson } from '../../workflow/json.js';
import { clip } from '../../workflow/report.js';
import { type ChoiceList, memberFor, valueColumn } from './choices.js';
import type { Form } from './form.js';
import { conditionOf } from './rules.js';
import type { Question } from './survey.js';
import { cell } from './tables.js';
import { withoutMarks } from './texts.js';
import { joined, made, RANK } from './xpath/value.js';

const OTHER = 'other';

export const DROP_DOWN = /^(?:minimal|autocomplete|search)$/;

export const appearancesOf = ({ row }: Question) => cell(row, 'appearance')?.toLowerCase().split(/\s+/) ?? [];

function labelOf(form: Form, { name }: ChoiceList, text: string): string {
  form.spend(text.length + 20);
  if (text.includes('${')) form.notes.unsupported(name, text);
  return withoutMarks(form, name, text);
}

const lacksOther = ({ type }: Question, { rows }: ChoiceList) =>
  type.orOther && !rows?.some((row) => cell(row, 'name') === OTHER);

function optionsOf(form: Form, question: Question, list: ChoiceList): Field['options'] {
  const options = (list.rows ?? []).map((row) => ({
    value: cell(row, 'name'),
    label: form.languages.say(question.key, (pick) => labelOf(form, list, pick(row.cells.get('label')))),
  }));
  return lacksOther(question, list) ? [...options, { value: OTHER, label: formWords.other() }] : options;
}

/** A row's label has one language. Its others are cells, so that they are shown under it and found by a search. */
function rowsOf(form: Form, question: Question, list: ChoiceList): Pick<Field, 'rows' | 'columns'> {
  const { languages } = form;
  const tags = new Set<string>();
  const counts = new Map<string, number>();
  const rows = (list.rows ?? []).map((row): ListRow => {
    const name = cell(row, 'name') ?? '';
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const labels = languages.others(row.cells.get('label'));
    for (const [tag] of labels) tags.add(tag);
    const own = [...row.cells].filter(([column]) => list.columns.has(column));
    form.spend(own.length * 10);
    return {
      ...Object.fromEntries(
        own.map(([column, texts]) => [memberFor(list, column) ?? column, languages.original(texts)]),
      ),
      ...Object.fromEntries(labels.map(([tag, text]) => [`label_${tag}`, labelOf(form, list, text)])),
      key: count > 1 ? `${name} · ${count}` : name,
      label: labelOf(form, list, languages.original(row.cells.get('label'))) || name,
      name,
    };
  });
  if (tags.size > 0) form.notes.add('warning', question.name, fact('xlsform.oneLanguage'));
  const other = lacksOther(question, list) ? [{ key: OTHER, label: formWords.other(), name: OTHER }] : [];
  const translations = [...tags].map((tag) => ({ name: `label_${tag}`, label: tag }));
  return { rows: [...rows, ...other], columns: [...translations, { name: 'name' }] };
}

function fromFile(form: Form, question: Question, list: ChoiceList): Partial<Field> {
  form.notes.add('error', question.name, fact('xlsform.file', { file: (question.type.list ?? '').slice(0, 200) }));
  if (question.type.orOther) form.notes.unsupported(question.name, 'or_other');
  const columns = [{ name: memberFor(list, valueColumn(question)) ?? 'name', label: valueColumn(question) }];
  return { list: idOfAwaitedList(list.name, hashJson(form.id).slice(0, 8)), columns };
}

export function selectMembers(form: Form, question: Question): Partial<Field> {
  const { kind, orOther } = question.type;
  const list = form.listOf(question);
  if (!list) {
    form.notes.add('error', question.name, fact('xlsform.noChoices', { list: clip(question.type.list ?? '') }));
    return KINDS.text;
  }
  if (!form.pickedList(question)) {
    const isDropDown = kind === 'choice' && appearancesOf(question).some((each) => DROP_DOWN.test(each));
    return { ...KINDS[kind], ...(isDropDown && { widget: 'select' }), options: optionsOf(form, question, list) };
  }
  const filter = conditionOf(form, question, 'choice_filter', { context: { list, row: 'row' } });
  const always = orOther ? [made('truth', `row.name == '${OTHER}'`, RANK.equal)] : [];
  return {
    ...KINDS.picker,
    multiple: kind === 'choices' || undefined,
    ...(list.rows ? rowsOf(form, question, list) : fromFile(form, question, list)),
    rowIf: filter && joined('or', [filter, ...always]).text,
  };
}
