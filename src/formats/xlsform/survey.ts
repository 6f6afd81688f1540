// The sheet "survey" as a tree of questions, each with a name that is its own among the answers beside it.
import { formWords } from '../../messages/en/xlsform.js';
import { fact } from '../../messages/fact.js';
import { FileError } from '../../snapshot/file-error.js';
import { append } from '../../workflow/collections.js';
import { checkLimit } from './limits.js';
import type { Notes } from './notes.js';
import { type QuestionType, readType, UNKNOWN_TYPE } from './question-types.js';
import { cell, plain, type Row, yesOrNo } from './tables.js';

/** The form itself, or each entry of a repeat. Groups hold no answers of their own, so their names share it. */
export class Holder {
  readonly repeat: Question | undefined;
  /** This and the holders around it, the form first. */
  readonly chain: readonly Holder[];
  /** Hidden calculated fields that expressions turned out to need here, by their expression. */
  readonly helpers = new Map<string, { readonly name: string; readonly type: string }>();
  readonly #counts = new Map<string, number>();

  constructor(repeat?: Question) {
    this.repeat = repeat;
    this.chain = [...(repeat?.holder.chain ?? []), this];
  }

  freeName(wanted: string): string {
    let [name, count] = [wanted, this.#counts.get(wanted) ?? 1];
    while (this.#counts.has(name)) name = `${wanted}_${++count}`;
    this.#counts.set(name, 1).set(wanted, count);
    return name;
  }

  helper(wanted: string, type: string, calculate: string): string {
    const helper = this.helpers.get(calculate) ?? { name: this.freeName(wanted), type };
    this.helpers.set(calculate, helper);
    return helper.name;
  }
}

export interface Question {
  readonly row: Row;
  readonly type: QuestionType;
  /** As the form has it. */
  readonly name: string;
  /** Its field's name. */
  key: string;
  readonly parent: Question | undefined;
  readonly children: Question[];
  readonly holder: Holder;
  /** Of a repeat. */
  entries?: Holder;
}

export interface Survey {
  readonly holder: Holder;
  readonly top: readonly Question[];
  readonly all: readonly Question[];
  readonly byName: ReadonlyMap<string, readonly Question[]>;
}

function changed({ number, cells }: Row, changes: Record<string, string | undefined>): Row {
  const given = Object.entries(changes).flatMap(([column, text]) =>
    text ? [[column, new Map([['', text]])] as const] : [],
  );
  return { number, cells: new Map([...cells, ...given]) };
}

/** KoboToolbox's rating and ranking are groups, whose rows all choose from the list that the group names. */
function withKoboSpeltOut(row: Row, parent: Question | undefined): Row {
  const type = plain(cell(row, 'type') ?? '');
  const list = cell(parent?.row, type === 'score_row' ? 'kobo--score-choices' : 'kobo--rank-items');
  if (!list || !['score_row', 'rank_level'].includes(type)) return row;
  const earlier = type === 'rank_level' ? (parent?.children.slice(-100) ?? []) : [];
  return changed(row, {
    type: `select_one ${list}`,
    required: cell(row, 'required') ?? cell(parent?.row, 'required'),
    constraint: earlier.map(({ name }) => `. != \${${name}}`).join(' and '),
    constraint_message: cell(parent?.row, 'kobo--rank-constraint-message'),
  });
}

function otherRow({ row: { number }, name }: Question): Row {
  const relevant = `selected(../${name}, 'other')`;
  return changed(
    { number, cells: new Map() },
    { type: 'text', name: `${name}_other`, label: formWords.specify(), relevant },
  );
}

const misnested = ({ number }: Row) => new FileError('FOREIGN', fact('xlsform.nesting', { row: number }));

export function readSurvey(rows: readonly Row[], notes: Notes): Survey {
  checkLimit('rows', rows.length);
  const survey = {
    holder: new Holder(),
    top: [] as Question[],
    all: [] as Question[],
    byName: new Map<string, Question[]>(),
  };
  const open: Question[] = [];

  function add(row: Row): void {
    const parent = open.at(-1);
    const written = cell(row, 'type');
    const name = cell(row, 'name') ?? `row_${row.number}`;
    if (yesOrNo(cell(row, 'disabled'))) return notes.leftOut(name, 'disabled');
    if (written === undefined) {
      if (row.cells.has('name')) notes.unsupported(name, 'type: –');
      else if (row.cells.size > 0) notes.leftOut(name, [...([...row.cells.values()][0]?.values() ?? [])].join(' '));
      return;
    }
    const type = readType(written) ?? UNKNOWN_TYPE;
    if (type.role === 'end') {
      if (open.pop()?.type.block !== type.block) throw misnested(parent?.row ?? row);
      return;
    }
    const holder = parent?.entries ?? parent?.holder ?? survey.holder;
    const question: Question = { row, type, name, key: name, parent, children: [], holder };
    if (type.role === 'repeat') question.entries = new Holder(question);
    (parent?.children ?? survey.top).push(question);
    survey.all.push(question);
    append(survey.byName, name, question);
    if (type.block) checkLimit('depth', open.push(question));
    if (type.orOther) add(otherRow(question));
  }

  for (const row of rows) add(withKoboSpeltOut(row, open.at(-1)));
  const unended = open.pop();
  if (unended) throw misnested(unended.row);
  nameFields(survey.all, notes);
  return survey;
}

/** Answers choose first, so that no group or note takes a name from one. */
function nameFields(all: readonly Question[], notes: Notes): void {
  const holdsAnswer = ({ type }: Question) => type.role !== 'group' && type.role !== 'note';
  for (const question of [...all.filter(holdsAnswer), ...all.filter((each) => !holdsAnswer(each))]) {
    question.key = question.holder.freeName(question.name.replace(/^(?:\$|__proto__$)/, 'x$&'));
    if (holdsAnswer(question) && question.key !== cell(question.row, 'name')) {
      notes.add('warning', question.name, fact('xlsform.renamed', { name: question.key }));
    }
  }
}

/** The column `parameters`, as in `start=1 end=5`. */
export function parametersOf({ row }: Question): Map<string, string> {
  const written = (cell(row, 'parameters') ?? '').replaceAll(/\s+/g, ' ').replaceAll(/ ?= ?/g, '=');
  const pairs = written.split(/[ ,;]+/).filter((pair) => pair !== '');
  return new Map(pairs.map((pair) => pair.split('=')).map(([name = '', value = '']) => [name.toLowerCase(), value]));
}
