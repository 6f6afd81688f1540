// CSV and its relatives, and what a spreadsheet puts on the clipboard.
import Papa from 'papaparse';
import { fact } from '../messages/fact.js';
import { FileError } from '../snapshot/file-error.js';
import { type Sheet, SHEET_LIMITS, tooLarge } from './sheet.js';

/** In the order in which they win a tie: a comma is the likeliest to be part of a text or a number. */
const SEPARATORS = ['\t', ';', '|', ','];
/** Splits nothing, for a text of one column. */
const NO_SEPARATOR = '\u001d';
/** A table that was copied from a chat or a wiki comes between two of these lines. */
const FENCE = /^```\w*\n([^]*)\n```\s*$/;
const SAMPLE_ROWS = 200;

const isFilled = (cell: string) => cell.trim() !== '';

/** The separator that gives the most rows one and the same number of cells, if that is at least half of them. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(text.slice(0, 2 ** 18), { delimiter, newline: '\n', preview: SAMPLE_ROWS });
    const rows = data.filter((row) => row.some(isFilled));
    const widths = rows.map(({ length }) => length).filter((width) => width > 1);
    const agreeing = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
    // "Smith, Ann" under the heading "Name" is one cell: the heading has no comma, and a space follows every other.
    const isProse =
      delimiter === ',' &&
      rows[0]?.length === 1 &&
      rows.every((row) => row.slice(1).every((cell) => cell.startsWith(' ')));
    return widths.length * 2 >= rows.length && !isProse ? agreeing + widths.length : 0;
  });
  const best = Math.max(...scores);
  return best > 0 ? (SEPARATORS[scores.indexOf(best)] ?? NO_SEPARATOR) : NO_SEPARATOR;
}

/** Throws a `FileError` if a quote is left open, or the text is over a limit. */
export function readDelimited(given: string): Sheet {
  if (given.length > SHEET_LIMITS.bytes) throw tooLarge('bytes');
  const lines = given
    .replace(/^\uFEFF/, '')
    .replaceAll(/\r\n?/g, '\n')
    .replace(FENCE, '$1');
  // Excel's own way to name the separator.
  const [hint = '', named] = /^"?sep=(.)"?[^\S\n]*\n/i.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const delimiter = named ?? separatorOf(text);
  const rows: (string | null)[][] = [];
  let cells = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      if (errors.length > 0) throw new FileError('DAMAGED', fact('sheet.openQuote', { row: rows.length + 1 }));
      cells += data.length;
      if (cells > SHEET_LIMITS.cells) throw tooLarge('cells');
      rows.push(data.map((cell) => (cell === '' ? null : cell)));
    },
  });
  return { name: '', rows };
}
