// From a spreadsheet's bytes to sheets of cells, in Node and in browsers. Content tells the kind, never the name.
import { fact } from '../messages/fact.js';
import { FileError } from '../snapshot/file-error.js';
import { readDelimited } from './delimited.js';
import { type Sheet, SHEET_LIMITS, tooLarge } from './sheet.js';
import { readWorkbook } from './workbook.js';

/** Whether it begins as an .xlsx or an .xls does. */
function isWorkbook([first, second, third]: Uint8Array): boolean {
  return (first === 0x50 && second === 0x4b && third === 3) || (first === 0xd0 && second === 0xcf && third === 0x11);
}

/** An .xlsx workbook's sheets, or a CSV file as one. Throws a `FileError` that names the cause and the way out. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  if (bytes.length > SHEET_LIMITS.bytes) throw tooLarge('bytes');
  if (isWorkbook(bytes)) return readWorkbook(bytes, { padsCodes: true });
  const text = textOf(bytes);
  // Some programs write a web page or XML, and call it .xls.
  if (/^\s*(?:<(?:\?xml|!doctype|html|table)|%PDF-)/i.test(text))
    throw new FileError('FOREIGN', fact('sheet.otherKind'));
  return [readDelimited(text)];
}

function textOf(bytes: Uint8Array): string {
  try {
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // The message below fits this too.
  }
  throw new FileError('FOREIGN', fact('sheet.notUtf8'));
}
