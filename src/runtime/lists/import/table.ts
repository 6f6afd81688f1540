// Finds the table in a sheet: its headings, and the rows that are neither blank, a title nor a total.
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { Sheet, SheetCell } from '../../../sheets/sheet.js';
import { withoutGuard } from '../../../snapshot/text-guard.js';
import { excerpt, FileError } from '../../../snapshot/file-error.js';
import { sizeFault } from '../../../snapshot/list-content.js';

export interface NumberedRow {
  /** As the spreadsheet numbers it. */
  readonly number: number;
  readonly cells: readonly SheetCell[];
}

export interface FoundTable {
  /** Blank where a column has none. */
  readonly headings: readonly string[];
  readonly headingsRow: number;
  /** Each has a cell for each heading. */
  readonly rows: readonly NumberedRow[];
  readonly notes: readonly Message[];
  readonly fault: Message | undefined;
}

/** The headings are looked for among this many rows that are not blank. */
const TOP = 30;
const TOTAL = /^(?:(?:grand|sub)[ -]?)?(?:totals?|totale?|sum|summe|gesamt|totaal)\s*:?$/i;

function tidy(cell: SheetCell): SheetCell {
  if (typeof cell !== 'string') return cell;
  const text = /^[ -~]*$/.test(cell)
    ? cell
    : cell
        .normalize()
        .replaceAll(/[\u200b\ufeff\u00ad]/g, '')
        .replaceAll(/[\u00a0\u202f]/g, ' ');
  return withoutGuard(text.trim()).replace(/^="([^"]*)"$/, '$1') || null;
}

const filledIn = ({ cells }: NumberedRow) => cells.filter((cell) => cell !== null);
const textOf = (row: NumberedRow) => JSON.stringify(row.cells);
const quoted = (row: NumberedRow) => excerpt(filledIn(row).join(' '));

/** The first row that is nearly as full as any. A title has a cell or two, and "Printed: 5 March" is no heading. */
function findHeadings(rows: readonly NumberedRow[]): number {
  const top = rows.slice(0, TOP).map((row) => ({ number: row.number, cells: filledIn(row) }));
  const most = Math.max(...top.map(({ cells }) => cells.length));
  const isHeading = (cell: SheetCell) => typeof cell === 'string' && /\p{L}/u.test(cell) && !/^#\s|:$/.test(cell);
  const found = top.find(
    ({ cells: { length }, cells }) => length === most || (length > 1 && length >= most * 0.6 && cells.every(isHeading)),
  );
  // One column under a title: a blank row parts them.
  const [first, second, third] = top;
  if (
    most === 1 &&
    first &&
    second &&
    third &&
    second.number > first.number + 1 &&
    third.number === second.number + 1
  ) {
    return first.cells.some((cell) => /\S \S.* \S/.test(String(cell))) ? second.number : first.number;
  }
  return found?.number ?? 0;
}

/** `given` is the number of the row with the headings, or 0 if there is none. */
export function findTable(sheet: Sheet, given: number | undefined): FoundTable {
  const all = sheet.rows
    .map((cells, at) => ({ number: at + 1, cells: cells.map(tidy) }))
    .filter(({ cells }) => cells.some((cell) => cell !== null));
  const headingsRow = given ?? findHeadings(all);
  const kept = all.filter(({ number }) => number >= headingsRow);
  const used = new Set<number>();
  for (const { cells } of kept) for (const [at, cell] of cells.entries()) if (cell !== null) used.add(at);
  const places = [...used].sort((a, b) => a - b);
  const width = places.length;
  const tooLarge = sizeFault(
    kept.slice(1).map(({ cells }) => cells),
    width,
  );
  if (tooLarge) throw new FileError('TOO_LARGE', tooLarge);
  const table = kept.map(({ number, cells }) => ({ number, cells: places.map((at) => cells[at] ?? null) }));
  const head = table[0]?.number === headingsRow ? table.shift() : undefined;

  const notes: Message[] = [];
  const above = all.filter(({ number }) => number < headingsRow);
  if (above[0]) notes.push(fact('list.titleLeftOut', { count: above.length, text: quoted(above[0]) }));
  for (const row of [...(head ? takeUnits(table) : []), ...takeFooter(table, width)])
    notes.push(fact('list.rowLeftOut', { row: row.number, text: quoted(row) }));
  const seen = new Set(head ? [textOf(head)] : []);
  const rows = table.filter((row) => seen.size < seen.add(textOf(row)).size);
  if (rows.length < table.length) notes.push(fact('list.repeatsLeftOut', { count: table.length - rows.length }));
  const headings = places.map((_, at) => headingOf(head?.cells[at] ?? null));
  // In a CSV file, a separator in a cell that lacks its quotation marks moves the cells after it one column on.
  const headed = sheet.name === '' ? (sheet.rows[headingsRow - 1]?.length ?? Infinity) : Infinity;
  const overlong = kept.find(({ cells }) => cells.findLastIndex((cell) => cell !== null) >= headed);
  return { headings, headingsRow, rows, notes, fault: overlong && fact('list.extraCells', { row: overlong.number }) };
}

function headingOf(cell: SheetCell): string {
  return (cell instanceof Date ? cell.toISOString().slice(0, 10) : String(cell ?? '')).replaceAll(/\s+/g, ' ');
}

/** Takes a row such as "m, kg" from under the headings: it has no digit, and fills only columns of numbers. */
function takeUnits(rows: NumberedRow[]): NumberedRow[] {
  const [first, second] = rows;
  const isUnit = (cell: SheetCell, at: number) =>
    cell === null ||
    (at > 0 && typeof cell === 'string' && !/^-?\d/.test(cell) && /^-?\d[\d., ]*$/.test(String(second?.cells[at])));
  return first?.cells.every(isUnit) ? rows.splice(0, 1) : [];
}

/** Takes from the end a row of totals, and remarks that stand alone under a blank row. */
function takeFooter(rows: NumberedRow[], width: number): NumberedRow[] {
  if (width === 1) return [];
  const isTotal = (row: NumberedRow) => {
    const [first, ...others] = filledIn(row);
    return typeof first === 'string' && TOTAL.test(first) && others.every((cell) => !/\p{L}/u.test(String(cell)));
  };
  const isRemark = (row: NumberedRow) => filledIn(row).length === 1 && /\S \S/.test(String(filledIn(row)[0]));
  const last = rows.findLastIndex((row) => !isTotal(row) && !isRemark(row));
  const start = rows.findIndex(
    (row, at) => at > last && (isTotal(row) || row.number > (rows[at - 1]?.number ?? 0) + 1),
  );
  return last < 0 || start < 0 ? [] : rows.splice(start);
}
