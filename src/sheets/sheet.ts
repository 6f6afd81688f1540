// What a spreadsheet is, once it has been read.
import { fact } from '../messages/fact.js';
import { FileError } from '../snapshot/file-error.js';

/** A date has no zone: its UTC fields are what the cell shows. A blank cell is null. */
export type SheetCell = string | number | boolean | Date | null;

export interface Sheet {
  /** Empty for a CSV file or pasted text. */
  readonly name: string;
  /** From row 1 and column A, blank rows included. Rows may differ in length. */
  readonly rows: readonly (readonly SheetCell[])[];
}

export const SHEET_LIMITS = {
  bytes: 50 * 2 ** 20,
  /** Of a workbook's parts together, once they are unpacked. */
  unpacked: 200 * 2 ** 20,
  parts: 2000,
  /** From A1 to the last cell that holds anything, in all sheets together. */
  cells: 5_000_000,
};

export function tooLarge(what: keyof typeof SHEET_LIMITS): FileError {
  return new FileError('TOO_LARGE', fact('sheet.tooLarge', { what, limit: SHEET_LIMITS[what] }));
}
