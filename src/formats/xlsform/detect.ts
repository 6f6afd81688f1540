import { SHEET_LIMITS } from '../../sheets/sheet.js';
import { readWorkbook, sheetNamesOf } from '../../sheets/workbook.js';
import { readType } from './question-types.js';
import { cell, plain, rowsOf, sheetNamed } from './tables.js';

/** Tells an XLSForm from a list, which may well have a sheet "Survey" with columns "Name" and "Type". */
export async function isXlsForm(file: Blob): Promise<boolean> {
  if (file.size > SHEET_LIMITS.bytes) return false;
  const bytes = new Uint8Array(await file.arrayBuffer());
  const names = sheetNamesOf(bytes).map(plain);
  if (!names.includes('survey')) return false;
  if (names.includes('choices')) return true;
  const types = rowsOf(sheetNamed(await readWorkbook(bytes), 'survey'), /^type$/).flatMap(
    (row) => cell(row, 'type') ?? [],
  );
  return types.filter(readType).length > types.length / 2;
}
