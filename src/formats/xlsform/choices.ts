// The lists that selects choose from: those of the sheets "choices" and "external_choices", and those in files.
import { composed } from '../../expression/unicode.js';
import { fact } from '../../messages/fact.js';
import { columnNameFor } from '../../sheets/headings.js';
import { RESERVED_NAMES } from '../../snapshot/list-content.js';
import { append } from '../../workflow/collections.js';
import type { Notes } from './notes.js';
import { parametersOf, type Question } from './survey.js';
import { cell, plain, type Row } from './tables.js';

export const MEDIA = ['image', 'big-image', 'audio', 'video'];

export interface ChoiceList {
  /** Of a file, without its ending. */
  readonly name: string;
  /** None if they are in a file. */
  readonly rows: readonly Row[] | undefined;
  /** The author's own, which filters read. */
  readonly columns: ReadonlySet<string>;
  /** Two choices have one name, and differ by a filter's column. */
  readonly hasTwins: boolean;
}

export const withoutEnding = (file: string) => file.replace(/\.(?:csv|xml|geojson)$/i, '');

/** What a picked row calls a column. A file's columns are named as any list's are. */
export function memberFor(list: ChoiceList, heading: string): string | undefined {
  const name = list.rows ? plain(heading) : columnNameFor(heading);
  if (list.rows && (name === 'name' || name === 'label')) return name;
  if (list.rows && !list.columns.has(name)) return undefined;
  return RESERVED_NAMES.includes(name) ? `${name}2` : name;
}

/** The heading of the column that a select saves. */
export const valueColumn = (question: Question) => parametersOf(question).get('value') ?? 'name';

export function readChoices(rows: readonly Row[], notes: Notes): Map<string, ChoiceList> {
  const byList = new Map<string, Row[]>();
  for (const given of rows) {
    const list = cell(given, 'list_name');
    const name = given.cells.get('name') ?? given.cells.get('value');
    const row = name && !given.cells.has('name') ? { ...given, cells: new Map(given.cells).set('name', name) } : given;
    if (list !== undefined && name) append(byList, list, row);
    else if (name ?? (list && row.cells.has('label'))) {
      notes.add('error', list ?? 'choices', fact('xlsform.badChoice', { row: row.number }));
    }
  }
  return new Map(
    [...byList].map(([name, own]) => {
      const columns = new Set(own.flatMap(({ cells }) => [...cells.keys()]));
      for (const column of MEDIA) if (columns.delete(column)) notes.unsupported(name, column);
      for (const column of ['list_name', 'name', 'label']) columns.delete(column);
      const hasTwins = new Set(own.map((row) => composed(cell(row, 'name') ?? ''))).size < own.length;
      return [name, { name, rows: own, columns, hasTwins }];
    }),
  );
}
