import Papa from 'papaparse';
import type { Json } from '../../expression/json.js';
import { type Field, labelOf } from '../../workflow/fields/field.js';
import { answerText } from '../form/answer-text.js';

export type Cell = string | number;

/** What makes a spreadsheet read a cell as a formula, also after blanks and in the full-width forms. */
const FORMULA = /^[\s\p{C}]*[=+\-@＝＋－＠]|^[\t\r]/u;
/** Without it, Excel reads the file in a legacy encoding. */
const BYTE_ORDER_MARK = '\uFEFF';
const LINES_AT_ONCE = 1000;

/** A table with fixed first columns, and then one column for each key that any row has a value under. */
export class Sheet {
  readonly #headings: readonly string[];
  readonly #columns = new Map<string, { readonly at: number; readonly label: string }>();
  readonly #rows: Cell[][] = [];

  constructor(headings: readonly string[]) {
    this.#headings = headings;
  }

  /** Gives the key a column, unless it has one, and returns its position. */
  column(key: string, field: Field | undefined): number {
    const column = this.#columns.get(key) ?? {
      at: this.#headings.length + this.#columns.size,
      label: field ? labelOf(field) : key,
    };
    this.#columns.set(key, column);
    return column.at;
  }

  add(fixed: readonly Cell[], values: Iterable<readonly [key: string, value: Json, field: Field | undefined]>): void {
    const row = [...fixed];
    for (const [key, value, field] of values) {
      row[this.column(key, field)] = typeof value === 'number' ? value : answerText(value, field);
    }
    this.#rows.push(row);
  }

  #header(): string[] {
    const uses = new Map(this.#headings.map((heading) => [heading, 1]));
    for (const { label } of this.#columns.values()) uses.set(label, (uses.get(label) ?? 0) + 1);
    const labels = [...this.#columns].map(([key, { label }]) => (uses.get(label) === 1 ? label : `${label} (${key})`));
    return [...this.#headings, ...labels];
  }

  /** Spreadsheets that write a decimal comma expect semicolons between the columns. */
  toCsv(decimalComma: boolean): Blob {
    const write = (cell: Cell = '') => {
      if (typeof cell === 'number') return decimalComma ? String(cell).replace('.', ',') : String(cell);
      return FORMULA.test(cell) ? `'${cell}` : cell;
    };
    const header = this.#header();
    const lines = [header, ...this.#rows];
    const parts = [BYTE_ORDER_MARK];
    // Some programs split at any of the usual separators, unless the cell is quoted.
    const options = { delimiter: decimalComma ? ';' : ',', quotes: (cell: string) => /[;\t]|,\D/.test(cell) };
    for (let from = 0; from < lines.length; from += LINES_AT_ONCE) {
      const some = lines.slice(from, from + LINES_AT_ONCE).map((row) => header.map((_, at) => write(row[at])));
      parts.push(Papa.unparse(some, options), '\r\n');
    }
    return new Blob(parts, { type: 'text/csv;charset=utf-8' });
  }
}
