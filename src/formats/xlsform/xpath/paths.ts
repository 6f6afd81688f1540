// Follows a path through the survey, or into a list of choices.
import { member, quoted } from '../../expression-text.js';
import { type ChoiceList, memberFor, valueColumn, withoutEnding } from '../choices.js';
import type { Question } from '../survey.js';
import { cell, plain } from '../tables.js';
import { answersOf, entriesOf, type InList, type InSurvey, type Nodes, type Place } from './nodes.js';
import { type Step, Untranslatable, type XPath } from './parse.js';
import { asNumber, asTruth, at, RANK, settled, type Value } from './value.js';

export type Translate = (xpath: XPath, place: Place) => Value;

/** Of several questions with one name, only one that stands beside the reader can be meant. */
function named(name: string, { form, question, holder, context }: Place): InSurvey {
  const all = form.survey.byName.get(name) ?? [];
  form.spend(all.length);
  const [found, another] = all.length > 1 ? all.filter(({ parent }) => parent === question.parent) : all;
  if (!found || another) throw new Untranslatable(`\${${name}}`);
  // In a filter, a question of the filtered repeat is that of each entry, unless the reader has its own.
  const isOwn = holder.chain.includes(found.holder);
  return { question: found, within: isOwn || 'list' in context ? undefined : context.within };
}

function stepped(from: Nodes, name: string, { form }: Place): Nodes {
  if (name === '.') return from;
  if ('list' in from) {
    if (from.column !== undefined || name === '..') throw new Untranslatable(name);
    return { ...from, column: name };
  }
  const { question, within } = from;
  if (name === '..') {
    // Above a repeat, all its entries are in reach again.
    if (question)
      return { question: question.parent, within: question.entries === within?.holder ? undefined : within };
  } else {
    const child = form.survey.byName.get(name)?.find(({ parent }) => parent === question);
    if (child) return { question: child, within };
  }
  throw new Untranslatable(name);
}

/** `repeat[2]` is one entry, and `repeat[test]` those that pass. A filter on a question tests it in each entry. */
function filtered(from: Nodes, filter: XPath, place: Place, translate: Translate): InSurvey {
  if ('list' in from || !from.question) throw new Untranslatable('[');
  const { question } = from;
  const holder = question.entries ?? question.holder;
  const entries = entriesOf(holder, from.within, place);
  if (!entries.areMany) throw new Untranslatable('[');
  const entry = `e${place.depth + 1}`;
  const context = { question, within: { holder, text: entry, areMany: false } };
  const test = translate(filter, { ...place, context, depth: place.depth + 1 });
  if (test.sort === 'number') {
    if (new RegExp(`\\b${entry}\\b`).test(test.text)) throw new Untranslatable('[');
    return entryAt({ question, within: entries }, test, place);
  }
  const text = `${entries.text}.filter(${entry} -> ${asTruth(test).text})`;
  return { question, within: { holder, text, areMany: true, isFiltered: true } };
}

export function entryAt({ question, within }: InSurvey, position: Value, place: Place): InSurvey {
  const holder = question?.entries ?? question?.holder;
  const entries = holder && entriesOf(holder, within, place);
  if (!entries?.areMany) throw new Untranslatable(question?.name);
  const number = asNumber(position);
  const index = typeof number.literal === 'number' ? number.literal - 1 : `${at(RANK.sum, settled(number))} - 1`;
  return { question, within: { holder: entries.holder, text: `${entries.text}[${index}]`, areMany: false } };
}

/** The row that a select has picked, if `key` is that select and `column` is what it saves. */
export function pickedRow(
  listName: string,
  column: string,
  key: XPath,
  place: Place,
  translate: Translate,
): InList | undefined {
  const nodes = nodesOf(key, place, translate);
  const select: Question | undefined = nodes && !('list' in nodes) ? nodes.question : undefined;
  const list = select?.type.kind === 'choice' ? place.form.pickedList(select) : undefined;
  if (!nodes || 'list' in nodes || !select || list?.name !== withoutEnding(listName)) return undefined;
  const { text, areMany } = answersOf(nodes, place);
  return areMany || plain(column) !== plain(valueColumn(select)) ? undefined : { list, row: text };
}

/** The rows of a list in the form, with just the columns that are read. */
function written(list: ChoiceList, isRead: (member: string) => boolean, { form }: Place): string {
  const columns = ['name', 'label', ...list.columns].filter((column) => isRead(memberFor(list, column) ?? ''));
  form.spend(columns.length * (list.rows?.length ?? 0));
  const rows = list.rows?.map(({ cells }) =>
    columns.map(
      (column) => `${quoted(memberFor(list, column) ?? '')}: ${quoted(form.languages.original(cells.get(column)))}`,
    ),
  );
  return `[${rows?.map((cells) => `{${cells.join(', ')}}`).join(', ')}]`;
}

/** `instance('list')/root/item[test]/column`. A file's rows are in reach only through a select that has picked one. */
function lookedUp(name: string, steps: readonly Step[], place: Place, translate: Translate): InList {
  const [, root, item, column, ...more] = steps;
  const [filter, ...others] = item?.filters ?? [];
  const isPlain = root?.name === 'root' && item?.name === 'item' && more.length + others.length === 0;
  if (!isPlain || !filter || !column || column.filters.length > 0) throw new Untranslatable('instance');
  const [[operator, key] = [], second] = filter.kind === 'operations' ? filter.rest : [];
  const sought = filter.kind === 'operations' && filter.first.kind === 'path' ? filter.first.steps[0]?.name : undefined;
  const picked = operator === '=' && key && sought && !second && pickedRow(name, sought, key, place, translate);
  if (picked) return { ...picked, column: column.name };
  const list = place.form.choices.get(name);
  if (!list) throw new Untranslatable(`instance('${name}')`);
  const row = `r${place.depth + 1}`;
  const test = asTruth(translate(filter, { ...place, context: { list, row }, depth: place.depth + 1 })).text;
  const rows = written(
    list,
    (each) => each === memberFor(list, column.name) || test.includes(member(row, each)),
    place,
  );
  return { list, row: `${rows}.filter(${row} -> ${test})[0]`, column: column.name };
}

/** Undefined if the expression is no path. */
export function nodesOf(xpath: XPath, place: Place, translate: Translate): Nodes | undefined {
  if (xpath.kind === 'reference') return named(xpath.name, place);
  if (xpath.kind === 'context') return place.context;
  if (xpath.kind === 'root') return { question: undefined };
  if (xpath.kind === 'call') return xpath.name === 'current' ? { question: place.question } : undefined;
  if (xpath.kind !== 'path') return undefined;
  const { base, steps } = xpath;
  const [list] = base.kind === 'call' && base.name === 'instance' ? base.inputs : [];
  if (list?.kind === 'literal') return lookedUp(String(list.value), steps, place, translate);
  let nodes = nodesOf(base, place, translate);
  if (!nodes) throw new Untranslatable('name' in base ? base.name : '/');
  for (const { name, filters } of steps) {
    nodes = stepped(nodes, name, place);
    for (const filter of filters) nodes = filtered(nodes, filter, place, translate);
  }
  return nodes;
}

/** A map from each choice of a select to its label. */
export function labelsOf(select: Question, { form }: Place): string {
  const rows = form.listOf(select)?.rows;
  if (!rows) throw new Untranslatable('jr:choice-name');
  const entries = rows.map((row) =>
    [cell(row, 'name') ?? '', form.languages.original(row.cells.get('label'))].map(quoted).join(': '),
  );
  form.spend(entries.length);
  return `{${entries.join(', ')}}`;
}
