// What a path leads to, and how a field at some place in the form reads that.
import { member, quoted } from '../../expression-text.js';
import { type ChoiceList, memberFor, valueColumn } from '../choices.js';
import type { Form } from '../form.js';
import type { Holder, Question } from '../survey.js';
import { cell } from '../tables.js';
import { Untranslatable } from './parse.js';
import { made, nullable, type Sort, type Value } from './value.js';

/** One entry of a repeat, or many. */
export interface Entries {
  readonly holder: Holder;
  readonly text: string;
  readonly areMany: boolean;
  /** A filter has left what is meant to be one. */
  readonly isFiltered?: boolean | undefined;
}

/** A question or a group, or else the form. With no `within`, it is the one nearest to the field that reads it. */
export interface InSurvey {
  readonly question: Question | undefined;
  readonly within?: Entries | undefined;
}

/** A row of choices, or one of its cells. */
export interface InList {
  readonly list: ChoiceList;
  readonly row: string;
  readonly column?: string;
}

export type Nodes = InSurvey | InList;

export interface Place {
  readonly form: Form;
  /** The question whose expression it is. */
  readonly question: Question;
  /** The holder of its field. */
  readonly holder: Holder;
  /** What `.` is. */
  readonly context: Nodes;
  /** It is a condition, and its value is not saved or shown. */
  readonly isTest: boolean;
  /** How many lambdas are around it. */
  readonly depth: number;
}

export const TYPE_OF_SORT: Partial<Record<Sort, string>> = { number: 'number', truth: 'boolean' };

/**
 * Reads a member of the entry of `holder` that lies around `from`. A field sees its own entry and the one around it, so
 * a value from further out is handed inward by hidden fields.
 */
function readAround(holder: Holder, key: string, type: string, from: Holder): string {
  if (!holder.repeat) return member('form', key);
  if (holder === from) return member('item', key);
  const outer = from.repeat?.holder ?? holder;
  return member('parent', outer === holder ? key : outer.helper(key, type, readAround(holder, key, type, outer)));
}

/** The entries of `holder`, from those of a holder around it or from where the field stands. */
export function entriesOf(holder: Holder, within: Entries | undefined, place: Place): Entries {
  const { repeat } = holder;
  if (within?.holder === holder) return within;
  if (!repeat) throw new Untranslatable('..');
  const { text, areMany } = readMember(repeat.holder, repeat.key, 'object', within, place, 'flatMap');
  return { holder, text, areMany: true, isFiltered: areMany && within?.isFiltered };
}

function readMember(
  holder: Holder,
  key: string,
  type: string,
  within: Entries | undefined,
  place: Place,
  method = 'map',
) {
  const isInside = within !== undefined && holder.chain.includes(within.holder);
  if (!isInside && place.holder.chain.includes(holder)) {
    if (type === 'object' && holder.repeat && place.holder.chain.length - holder.chain.length > 1)
      throw new Untranslatable(key);
    return { text: readAround(holder, key, type, place.holder), areMany: false };
  }
  const { text, areMany } = entriesOf(holder, isInside ? within : undefined, place);
  return { text: areMany ? `${text}.${method}(e -> ${member('e', key)})` : member(text, key), areMany };
}

const SORTS: Readonly<Record<string, Sort>> = {
  text: 'text',
  note: 'text',
  choice: 'text',
  choices: 'choices',
  number: 'number',
  date: 'date',
  datetime: 'date',
  time: 'time',
  location: 'location',
};

export function declaredSort(question: Question, form: Form): Sort {
  if (question.type.role === 'select' && !form.listOf(question)) return 'text';
  return SORTS[question.type.kind] ?? 'other';
}

/** The values that a question has. If they are many, `text` is their list, and `each` reads one of them. */
export interface Answers {
  readonly text: string;
  readonly areMany: boolean;
  readonly each: (text: string) => Value;
}

export function answersOf({ question, within }: InSurvey, place: Place): Answers {
  const { form } = place;
  if (!question) throw new Untranslatable('..');
  const { role, kind } = question.type;
  if (role === 'today') return { text: 'today', areMany: false, each: (text) => made('date', text) };
  if (role === 'repeat') {
    return { ...entriesOf(question.entries ?? question.holder, within, place), each: (text) => made('other', text) };
  }
  if (!['asked', 'select', 'calculate'].includes(role)) throw new Untranslatable(question.name);
  const sort = role === 'calculate' ? (form.calculations.get(question)?.sort ?? 'cell') : declaredSort(question, form);
  const picked = form.pickedList(question);
  const type = picked || ['choices', 'location', 'other'].includes(sort) ? 'object' : (TYPE_OF_SORT[sort] ?? 'string');
  const each = (text: string): Value => {
    if (!picked) {
      const rows = kind === 'choice' ? form.listOf(question)?.rows : undefined;
      form.spend(rows?.length ?? 0);
      return { ...nullable(sort, text), options: rows?.map((row) => cell(row, 'name') ?? '') };
    }
    const column = memberFor(picked, valueColumn(question)) ?? 'name';
    if (sort === 'choices') return nullable(sort, `${text}.map(r -> '' += ${member('r', column)})`);
    return nullable(picked.rows ? 'text' : 'cell', member(text, column));
  };
  return { ...readMember(question.holder, question.key, type, within, place), each };
}

/** The one value of a path. Of what a filter has left, that is the first. */
export function valueOf(nodes: Nodes, place: Place): Value {
  if ('list' in nodes) {
    const column = memberFor(nodes.list, nodes.column ?? 'name');
    if (column === undefined) throw new Untranslatable(nodes.column);
    return nullable(nodes.list.rows ? 'text' : 'cell', member(nodes.row, column));
  }
  const { text, areMany, each } = answersOf(nodes, place);
  if (nodes.question?.entries) return nullable('other', text);
  if (areMany && !nodes.within?.isFiltered) throw new Untranslatable(nodes.question?.name);
  return each(areMany ? `${text}[0]` : text);
}

/** How many there are. A question that is not shown is not counted, and a blank one is. */
export function countOf({ question, within }: InSurvey, place: Place): Value {
  if (!question) throw new Untranslatable('count');
  const { text, areMany } = entriesOf(question.entries ?? question.holder, within, place);
  if (!areMany) throw new Untranslatable(question.name);
  let mayBeHidden = false;
  for (let at: Question | undefined = question; at && !at.entries; at = at.parent)
    mayBeHidden ||= at.row.cells.has('relevant');
  const shown = mayBeHidden ? `${text}.filter(e -> e.containsKey(${quoted(question.key)}))` : text;
  return made('number', `${shown}.size().orElse(0)`);
}

/** The number of an entry, from 1. Only its own fields can read that, so a hidden one holds it for all others. */
export function positionOf({ question, within }: InSurvey, place: Place): Value {
  const holder = question?.entries ?? question?.holder;
  if (!holder?.repeat) throw new Untranslatable('position');
  if (holder === place.holder && within?.holder !== holder) return made('number', 'position');
  const { text, areMany } = readMember(
    holder,
    holder.helper('position', 'number', 'position'),
    'number',
    within,
    place,
  );
  if (areMany) throw new Untranslatable('position');
  return made('number', text);
}
