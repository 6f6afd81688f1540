import Papa from 'papaparse';
import { toText } from '../../expression/index.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { keepAsText } from '../../snapshot/text-guard.js';

export type Cell = string | number;

export interface Column {
  /** Cells with one id share a column. */
  readonly id: string;
  readonly heading: string;
  /** The key of the question that it is for, if it is for one. */
  readonly key?: string | undefined;
  /** Goes in front of the heading if another column has the same. */
  readonly step?: string | undefined;
}

/** Without it, Excel reads the file in a legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
/** How much text is held in memory at a time. The rest is in blobs, which the browser keeps on disk if it must. */
const CHARACTERS_AT_ONCE = 500_000;

/** Spreadsheets cut a cell off at 32,767 characters. This leaves room for the apostrophes that keep text as text. */
const LONGEST_CELL = 30_000;

/** A longer text goes on in further columns. It is cut after a line where it has one. */
function partsOf(cell: Cell): Cell[] {
  if (typeof cell === 'number') return [cell];
  const parts: string[] = [];
  let rest = cell;
  while (rest.length > LONGEST_CELL) {
    const halvesCharacter = (rest.codePointAt(LONGEST_CELL - 1) ?? 0) > 0xffff;
    const end = rest.lastIndexOf('\n', LONGEST_CELL - 1) + 1 || LONGEST_CELL - Number(halvesCharacter);
    parts.push(rest.slice(0, end));
    rest = rest.slice(end);
  }
  return [...parts, rest];
}

function sequel({ id, heading, step }: Column, number: number): Column {
  return { id: `${id} ${number}`, heading: RECORD_WORDS.continued(heading), step };
}

/** A table with fixed first columns, and then every column that any row has a cell in. */
export class Sheet {
  readonly #headings: readonly string[];
  readonly #columns = new Map<string, Column & { readonly at: number }>();
  /** The last column is known only after the last row, so rows wait here as JSON. */
  readonly #stored: Blob[] = [];
  #waiting: string[] = [];
  #characters = 0;

  readonly #keys: ReadonlySet<string>;

  /** Given `keys`, it leaves out the columns of all other questions. */
  constructor(headings: readonly string[], keys: readonly string[] = []) {
    this.#headings = headings;
    this.#keys = new Set(keys);
  }

  wants({ key }: Column): boolean {
    return key === undefined || this.#keys.size === 0 || this.#keys.has(key);
  }

  /** Adds the column, unless it is there, and returns its position. */
  column(column: Column): number {
    const known = this.#columns.get(column.id) ?? { ...column, at: this.#headings.length + this.#columns.size };
    this.#columns.set(column.id, known);
    return known.at;
  }

  add(fixed: readonly Cell[], cells: Iterable<readonly [Column, Cell]>): void {
    const row = [...fixed];
    for (const [column, cell] of cells) {
      if (!this.wants(column)) continue;
      for (const [at, part] of partsOf(cell).entries()) row[this.column(at === 0 ? column : sequel(column, at))] = part;
    }
    const json = JSON.stringify(row);
    this.#waiting.push(json);
    this.#characters += json.length + this.#columns.size;
    if (this.#characters > CHARACTERS_AT_ONCE) this.#store();
  }

  #store(): void {
    if (this.#waiting.length > 0) this.#stored.push(new Blob([`[${this.#waiting.join()}]`]));
    this.#waiting = [];
    this.#characters = 0;
  }

  #header(): string[] {
    const columns: Omit<Column, 'id'>[] = [
      ...this.#headings.map((heading) => ({ heading })),
      ...this.#columns.values(),
    ];
    const sharing = Map.groupBy(columns, ({ heading }) => heading);
    const uses = new Map<string, number>();
    return columns.map(({ heading, step }) => {
      const name = step !== undefined && sharing.get(heading)?.length !== 1 ? `${step}: ${heading}` : heading;
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return use === 1 ? name : `${name} (${use})`;
    });
  }

  /** Spreadsheets that write a decimal comma expect semicolons between the columns. */
  async toCsv(decimalComma: boolean): Promise<Blob> {
    const write = (cell: Cell | null | undefined) => {
      if (typeof cell === 'number') return decimalComma ? toText(cell).replace('.', ',') : toText(cell);
      return cell ? keepAsText(cell, decimalComma ? ',' : ';') : '';
    };
    const header = this.#header();
    // Some programs split at any of the usual separators, unless the cell is quoted. A quoted number is still a number.
    const options = { delimiter: decimalComma ? ';' : ',', quotes: (cell: string) => /[;,\t]/.test(cell) };
    const lines = (rows: readonly (readonly (Cell | null)[])[]) =>
      new Blob([
        Papa.unparse(
          rows.map((row) => header.map((_, at) => write(row[at]))),
          options,
        ),
        '\r\n',
      ]);
    this.#store();
    const parts = [BYTE_ORDER_MARK, lines([header])];
    for (const rows of this.#stored) parts.push(lines(JSON.parse(await rows.text()) as (Cell | null)[][]));
    return new Blob(parts, { type: 'text/csv;charset=utf-8' });
  }
}
