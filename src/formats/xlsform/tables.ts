// An XLSForm's sheets as rows of text under their headings, however those were typed.
import { toText } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import type { Sheet, SheetCell } from '../../sheets/sheet.js';
import { FileError } from '../../snapshot/file-error.js';

/** One text by the language that its heading names, which is '' where it names none. */
export type Texts = ReadonlyMap<string, string>;

export interface Row {
  /** As the spreadsheet numbers it. */
  readonly number: number;
  /** By column. Blank cells are absent. */
  readonly cells: ReadonlyMap<string, Texts>;
}

const ALIASES = new Map(
  Object.entries({
    command: 'type',
    caption: 'label',
    relevance: 'relevant',
    calculate: 'calculation',
    readonly: 'read_only',
    listname: 'list_name',
    constraining_message: 'constraint_message',
    constraintmsg: 'constraint_message',
    requiredmsg: 'required_message',
    count: 'repeat_count',
  }),
);

/** The columns that can have a language after their name. */
const WORDED = /^(?:label|(?:guidance_)?hint|(?:constraint|required)_message|(?:big-)?image|audio|video)$/;
/** XForms' own words, which a heading may begin with, as in `bind::jr:constraintMsg`. */
const PREFIXES = /^(?:(?:bind|body|control|media|jr) ?::? ?)+/i;
/** A title or a remark may stand above the headings. */
const MOST_ROWS_ABOVE = 20;

/** A name of a sheet, a column or a type, without what varies in how people type it. */
export const plain = (name: string) =>
  name
    .trim()
    .toLowerCase()
    .replaceAll(/[\s_]+/g, '_');

export const cell = (row: Row | undefined, column: string): string | undefined => row?.cells.get(column)?.get('');

function textOf(value: SheetCell | undefined): string {
  if (!(value instanceof Date)) return toText(value).trim();
  const [day = '', time = ''] = (value.toJSON() ?? '').slice(0, 16).split('T');
  // A time with no date is stored as one on the spreadsheet's day zero.
  if (day < '1900') return time;
  return time === '00:00' ? day : `${day}T${time}`;
}

/** Outside the survey, a column such as `count` is the author's own, and no alias. */
function readHeading(heading: string, isSurvey: boolean): { column: string; language: string } {
  const whole = heading.slice(0, 200).normalize('NFKC').replaceAll(/\s+/g, ' ').replace(PREFIXES, '');
  const [, first = '', language = ''] = /^([^:]*):*(.*)$/.exec(whole) ?? [];
  const alias = ALIASES.get(plain(first));
  const column = alias && (isSurvey || alias === 'label' || alias === 'list_name') ? alias : plain(first);
  if (!WORDED.test(column)) return { column: language ? plain(whole) : column, language: '' };
  return { column, language: plain(language) === 'default' ? '' : language.trim() };
}

/** The rows under the first that has the heading `key`. There are none if no row has. */
export function rowsOf(sheet: Sheet | undefined, key: RegExp): Row[] {
  if (!sheet) return [];
  const headingsIn = (cells: readonly SheetCell[]) => cells.map((each) => readHeading(textOf(each), key.test('type')));
  const filled = [...sheet.rows.entries()].filter(([, cells]) => cells.some((each) => textOf(each) !== ''));
  const top = filled
    .slice(0, MOST_ROWS_ABOVE)
    .findIndex(([, cells]) => headingsIn(cells).some(({ column }) => key.test(column)));
  if (top < 0) return [];
  const headings = headingsIn(filled[top]?.[1] ?? []);
  return filled.slice(top + 1).map(([index, values]) => {
    const cells = new Map<string, Map<string, string>>();
    for (const [at, { column, language }] of headings.entries()) {
      const text = column && textOf(values[at]);
      if (text === '') continue;
      const texts = cells.get(column) ?? new Map<string, string>();
      if ((texts.get(language) ?? text) !== text) {
        throw new FileError('FOREIGN', fact('xlsform.twoColumns', { sheet: sheet.name, column }));
      }
      cells.set(column, texts.set(language, text));
    }
    return { number: index + 1, cells };
  });
}

export function sheetNamed(sheets: readonly Sheet[], name: string): Sheet | undefined {
  return sheets.find((sheet) => plain(sheet.name) === name);
}

/** Undefined for anything but a plain yes or no, such as a condition. */
export function yesOrNo(text: string | undefined): boolean | undefined {
  if (text === undefined || /^(?:no|false(?:\(\))?|0)$/i.test(text)) return false;
  return /^(?:yes|true(?:\(\))?|1)$/i.test(text) || undefined;
}
