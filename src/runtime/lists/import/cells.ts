// Reads the cells of one column. All of them are read in one way, or all stay as they were written.
import { toText } from '../../../expression/index.js';
import { asciiDigits } from '../../../expression/unicode.js';
import type { CellFormat } from '../../../protocol/lists.js';
import type { SheetCell } from '../../../sheets/sheet.js';
import { readMoment } from '../../../workflow/fields/dates.js';
import type { Cell, ListColumn } from '../../../workflow/fields/list-row.js';

type Filled = NonNullable<SheetCell>;

export const TYPE_OF_FORMAT: Readonly<Record<CellFormat, ListColumn['type']>> = {
  text: 'text',
  point: 'number',
  comma: 'number',
  'day-first': 'date',
  'month-first': 'date',
  serial: 'date',
};

/** A spreadsheet shows 15 digits, and what lies beyond is the noise of its arithmetic. */
const asShown = (number: number) => Number(number.toPrecision(15));

function asText(cell: Filled): string {
  if (typeof cell === 'number') return toText(asShown(cell));
  if (!(cell instanceof Date)) return typeof cell === 'string' ? cell : String(cell).toUpperCase();
  const [day = '', time = ''] = new Date(Math.round(cell.getTime() / 1000) * 1000).toISOString().split('T');
  const clock = time.slice(0, 8).replace(/:00$/, '');
  // A time of day by itself is counted from a day before the calendar begins.
  if (day < '1900') return clock;
  return clock === '00:00' ? day : `${day} ${clock}`;
}

/** No leading zero and no plus: those are codes and telephone numbers. */
const NUMBERS = {
  point: /^(-?)(0|[1-9]\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?(E[+-]\d+)?$/,
  comma: /^(-?)(0|[1-9]\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,(\d+))?(E[+-]\d+)?$/,
};

function asNumber(cell: Filled, mark: keyof typeof NUMBERS): number | undefined {
  if (typeof cell !== 'string') return typeof cell === 'number' ? asShown(cell) : undefined;
  const text = asciiDigits(cell.replaceAll(/[！-～]/g, (wide) => wide.normalize('NFKC')))
    .replace(/^−/, '-')
    .replace(/^\((.*)\)$|^(.*)-$/, '-$1$2');
  const [, sign, grouped, fraction = '', exponent = ''] = NUMBERS[mark].exec(text) ?? [];
  const whole = grouped?.replaceAll(/\D/g, '');
  if (whole === undefined || whole.length > 15) return undefined;
  const number = Number(`${sign}${whole}.${fraction}0${exponent}`);
  return Number.isFinite(number) ? asShown(number) || 0 : undefined;
}

const MONTHS = 'january february march april may june july august september october november december'.split(' ');

/** Spreadsheets count days from the end of 1899. These are the numbers of the years 2000 to 2049. */
const SERIALS = { first: 36_526, last: 54_788, zero: Date.UTC(1899, 11, 30) };

/** A date whose cell has lost its format is a number, and only a person can tell the two apart. */
function asSerialDate(cell: Filled): string | undefined {
  const days = cell instanceof Date ? Number.NaN : Number(cell);
  const isDay = Number.isInteger(days) && days >= SERIALS.first && days <= SERIALS.last;
  return isDay ? asText(new Date(SERIALS.zero + days * 86_400_000)) : undefined;
}

function asDate(cell: Filled, isDayFirst: boolean): string | undefined {
  const text = asciiDigits(asText(cell)).replace(/[ T]00?:00(?::00)?$/, '');
  const parts = /^(\w+)[-/. ]+(\w+)[-/., ]+(\d{1,4})$/.exec(text)?.slice(1);
  if (!parts) return undefined;
  const [first = '', second = '', third = ''] = parts;
  const monthNamed = (word: string) =>
    word.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(word.toLowerCase())) + 1;
  const monthLeads = monthNamed(first) > 0 || (!isDayFirst && monthNamed(second) === 0);
  let [year, month, day] = monthLeads ? [third, first, second] : [third, second, first];
  if (/^\d{4}$/.test(first)) [year, month, day] = [first, second, third];
  const date = `${year}-${String(monthNamed(month) || month).padStart(2, '0')}-${day.padStart(2, '0')}`;
  // A year of two digits does not say its century, so such a column stays text.
  return year.length === 4 && readMoment('date', date) ? date : undefined;
}

const READERS: Readonly<Record<CellFormat, (cell: Filled) => Cell | undefined>> = {
  text: asText,
  point: (cell) => asNumber(cell, 'point'),
  comma: (cell) => asNumber(cell, 'comma'),
  'day-first': (cell) => asDate(cell, true),
  'month-first': (cell) => asDate(cell, false),
  serial: asSerialDate,
};

/** What stands for "no value" among numbers or dates. */
const PLACEHOLDER = /^(?:[-–—?]+|n\/?a|n\.a\.|nan|null|none|#[a-z/\d]+[!?]?)$/i;

export const isPlaceholder = (cell: SheetCell): boolean =>
  typeof cell === 'string' && PLACEHOLDER.test(cell) && !/^#\d/.test(cell);

/** Nothing, if a cell cannot be read in that way. */
export function readCells(cells: readonly SheetCell[], format: CellFormat): Cell[] | undefined {
  const read: Cell[] = [];
  for (const cell of cells) {
    const value = cell === null || (format !== 'text' && isPlaceholder(cell)) ? null : READERS[format](cell);
    if (value === undefined) return undefined;
    read.push(value);
  }
  return read;
}

export const readTexts = (cells: readonly SheetCell[]): Cell[] => readCells(cells, 'text') ?? [];

export interface ColumnReading {
  readonly format: CellFormat;
  readonly values: readonly Cell[];
}

/** The different ways in which all the cells read as numbers or as dates: none, one or two. */
export function readingsOf(cells: readonly SheetCell[]): ColumnReading[] {
  if (cells.every((cell) => cell === null || isPlaceholder(cell))) return [];
  const readings = (['point', 'comma', 'day-first', 'month-first', 'serial'] as const).flatMap((format) => {
    const values = readCells(cells, format);
    return values ? [{ format, values }] : [];
  });
  const [first] = readings;
  // Paragraphs 1.1 and 1.10 are not one number.
  if (first?.format === 'point' && numbersParagraphs(cells)) return [];
  return readings.filter((each) => each === first || each.values.some((value, at) => value !== first?.values[at]));
}

/** The position of the first cell that keeps a column of mostly numbers from being one. Otherwise -1. */
export function findStray(cells: readonly SheetCell[]): number {
  const isNumber = (cell: SheetCell) =>
    cell !== null && (asNumber(cell, 'point') ?? asNumber(cell, 'comma')) !== undefined;
  const strays = cells.map((cell) => typeof cell === 'string' && !isNumber(cell) && !isPlaceholder(cell));
  return strays.filter(Boolean).length * 3 <= cells.filter(isNumber).length ? strays.indexOf(true) : -1;
}

function numbersParagraphs(cells: readonly SheetCell[]): boolean {
  const texts = new Set(cells);
  return cells.some((cell) => typeof cell === 'string' && /\.[1-9]0$/.test(cell) && texts.has(cell.slice(0, -1)));
}
