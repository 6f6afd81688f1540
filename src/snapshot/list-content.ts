// What one version of a list holds, and the rules that it meets however it came.
import * as v from 'valibot';
import { text, texts } from '../engine/schema-parts.js';
import { isList } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Fact } from '../messages/message.js';
import { type Cell, COLUMN_TYPES, isCell, type ListColumn } from '../workflow/fields/list-row.js';
import { excerpt } from './file-error.js';

const LIST_LIMITS = { rows: 200_000, columns: 100, cells: 2_000_000, characters: 20_000_000 };

export interface ListShape {
  readonly columns: readonly ListColumn[];
  /** The names of the columns that together tell a row from all others. */
  readonly key: readonly string[];
  /** The name of the column that a row is shown by. */
  readonly label: string;
}

export interface ListContent extends ListShape {
  /** Each has a cell for each column. */
  readonly rows: readonly (readonly Cell[])[];
}

export interface ListOutline extends ListShape {
  readonly count: number;
}

const schema: v.GenericSchema<unknown, ListContent> = v.object({
  columns: v.array(v.object({ name: text, label: text, type: v.picklist(COLUMN_TYPES) })),
  key: v.pipe(texts, v.minLength(1)),
  label: text,
  rows: v.custom<ListContent['rows']>((rows) => isList(rows) && rows.every((row) => isList(row) && row.every(isCell))),
});

/** A row has its own `key` and `label`, and one with a `hash` could be taken for an attachment. */
export const RESERVED_NAMES = ['key', 'label', 'hash', '__proto__'];

/** Reads the key of a row from its cells. It is empty if they are all blank. */
export function keyReader({ columns, key }: Omit<ListShape, 'label'>): (cells: readonly Cell[]) => string {
  const places = key.map((name) => columns.findIndex((column) => column.name === name));
  return (cells) => {
    const parts = places.map((at) => String(cells[at] ?? '').trim());
    return parts.some((part) => part !== '') ? parts.join(' · ') : '';
  };
}

/** `numberOf` gives the number by which a person finds the row at a position. */
export function keyFault(list: Omit<ListContent, 'label'>, numberOf = (at: number) => at + 1): Fact | undefined {
  const keyOf = keyReader(list);
  const columns = list.columns.filter(({ name }) => list.key.includes(name)).map(({ label }) => label);
  const seen = new Map<string, number>();
  for (const [at, cells] of list.rows.entries()) {
    const key = keyOf(cells);
    const first = seen.get(key);
    if (key === '') return fact('list.blankKey', { columns, row: numberOf(at) });
    if (first !== undefined) {
      return fact('list.repeatedKey', { columns, key: excerpt(key), first: numberOf(first), row: numberOf(at) });
    }
    seen.set(key, at);
  }
  return undefined;
}

export function sizeFault(rows: readonly (readonly unknown[])[], columns: number): Fact | undefined {
  let characters = 0;
  for (const row of rows) for (const cell of row) if (typeof cell === 'string') characters += cell.length;
  const sizes = { rows: rows.length, columns, cells: rows.length * columns, characters };
  const what = (['rows', 'columns', 'cells', 'characters'] as const).find((each) => sizes[each] > LIST_LIMITS[each]);
  return what && fact('list.tooLarge', { what, limit: LIST_LIMITS[what] });
}

export function listFault(content: unknown): Fact | undefined {
  const { success, output: list, issues } = v.safeParse(schema, content, { abortEarly: true });
  if (!success) return fact('list.wrongMember', { member: v.getDotPath(issues[0]) ?? 'content' });
  const names = list.columns.map(({ name }) => name);
  const tooLarge = sizeFault(list.rows, names.length);
  if (tooLarge) return tooLarge;
  const name = names.find((each, at) => each === '' || RESERVED_NAMES.includes(each) || names.indexOf(each) < at);
  if (name !== undefined) return fact('list.columnName', { name });
  const unknown = [...list.key, list.label].find((each) => !names.includes(each));
  if (unknown !== undefined) return fact('list.noColumn', { name: unknown });
  const uneven = list.rows.findIndex(({ length }) => length !== names.length);
  return uneven >= 0 ? fact('list.unevenRow', { row: uneven + 1 }) : keyFault(list);
}

export function outlineOf({ columns, key, label, rows }: ListContent): ListOutline {
  return { columns, key, label, count: rows.length };
}

/** "scaffold_register (1).csv" becomes "Scaffold register". */
export function nameOfFile(fileName: string): string {
  const bare = fileName.slice(0, 150).replace(/(?: ?\(\d+\))?\.\w+$/, '');
  const words = (bare.includes(' ') ? bare : bare.replaceAll(/[-_]+/g, ' ')).trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || 'List';
}
