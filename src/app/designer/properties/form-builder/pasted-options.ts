// Options, or a checklist's items, from text with one on each line.
import { composed } from '../../../../expression/unicode.js';
import type { FieldOption } from '../../../../workflow/fields/field.js';
import { readNumber } from '../../../form/read-number.js';
import { namer } from '../../edits/create.js';

/** A spreadsheet puts a cell that has several lines between quotes. */
const QUOTED_CELL = /(?<=^|\t)"((?:[^"\t]|"")*\n(?:[^"\t]|"")*)"(?=\t|$)/gm;
const BULLET = /^(?:[-*–]\s|[•◦▪·☐□\uf0b7\uf0a7])\s*/;

/** A list from a document comes with bullets, and rows from a spreadsheet with tabs between their cells. */
export function labelsIn(text: string): string[] {
  return text
    .replaceAll(QUOTED_CELL, (_, cell: string) => cell.replaceAll('""', '"').replaceAll(/\s+/g, ' '))
    .split(/[\n\r\u2028\u2029]/)
    .flatMap((line) => line.replaceAll(/\s+/g, ' ').trim().replace(BULLET, '') || []);
}

/** A label that the field has already is not added again. */
export function withLabelsAdded(
  options: readonly FieldOption[],
  labels: readonly string[],
  at = options.length,
): FieldOption[] {
  const known = new Set(options.map(({ label, value }) => composed(label || String(value))));
  const numbers = new Set(options.flatMap(({ value }) => (typeof value === 'number' ? value : [])));
  const freeText = namer(
    options.map(({ value }) => String(value)),
    ' ',
  );
  let highest = Math.max(...numbers);

  function freeNumber(label: string): number {
    const reading = readNumber(label);
    const number = 'number' in reading && !numbers.has(reading.number) ? reading.number : highest + 1;
    numbers.add(number);
    highest = Math.max(highest, number);
    return number;
  }

  const added = labels.flatMap((label) => {
    if (known.has(composed(label))) return [];
    known.add(composed(label));
    return { label, value: numbers.size > 0 ? freeNumber(label) : freeText(label) };
  });
  return options.toSpliced(at, 0, ...added);
}
