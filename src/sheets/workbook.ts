// An .xlsx workbook. Its reader trusts the archive, so the parts are unpacked and measured here first.
import { Unzip, type UnzipFileInfo, UnzipInflate, unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { fact } from '../messages/fact.js';
import { FileError } from '../snapshot/file-error.js';
import { withPaddedCodes } from './padded-codes.js';
import { type Sheet, type SheetCell, SHEET_LIMITS, tooLarge } from './sheet.js';

/** Deflate packs at most about a thousand bytes into one, so this much of an archive unpacks to at most 4 MB. */
const STRETCH = 4096;

const INDEX = 'xl/workbook.xml';
/** Bytes of the list of sheets, packed. */
const LARGEST_INDEX = 65_536;

const isXml = (name: string) => /\.xml(?:\.rels)?$/.test(name);
const damaged = () => new FileError('DAMAGED', fact('sheet.damaged'));

/** Throws a `FileError` for anything that is no sound workbook within the limits. Text is not trimmed. */
export async function readWorkbook(bytes: Uint8Array, { padsCodes = false } = {}): Promise<Sheet[]> {
  if (bytes.length > SHEET_LIMITS.bytes) throw tooLarge('bytes');
  // The container of .xls files also holds workbooks that have a password.
  if (bytes[0] === 0xd0 && bytes[1] === 0xcf) throw new FileError('FOREIGN', fact('sheet.oldExcel'));
  try {
    checkDirectory(bytes);
    const parts = unpack(bytes);
    checkCells(Object.values(parts));
    // Parts that are merely stored also keep the reader from starting workers of its own.
    const sheets = await readExcelFile(new Blob([zipSync(padsCodes ? withPaddedCodes(parts) : parts, { level: 0 })]), {
      trim: false,
    });
    // The reader lists a sheet whose part is missing.
    if (!sheets.every(({ data }) => Array.isArray(data))) throw damaged();
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data as unknown as SheetCell[][] }));
  } catch (error) {
    throw error instanceof FileError ? error : damaged();
  }
}

/** The names of a workbook's sheets, as its XML spells them, without unpacking any sheet. */
export function sheetNamesOf(bytes: Uint8Array): string[] {
  const isIndex = ({ name, size, originalSize }: UnzipFileInfo) =>
    name === INDEX && Math.max(size, originalSize / 16) < LARGEST_INDEX;
  let found = 0;
  const xml = new TextDecoder().decode(unzipSync(bytes, { filter: (file) => isIndex(file) && found++ === 0 })[INDEX]);
  return Array.from(xml.matchAll(/<(?:\w+:)?sheet\s[^<>]*?\bname=["']([^"'<>]*)/g), ([, name = '']) => name);
}

/** Goes by what the archive says of itself, and unpacks nothing. */
function checkDirectory(bytes: Uint8Array): void {
  const names: string[] = [];
  let size = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (names.push(name) > SHEET_LIMITS.parts) throw tooLarge('parts');
      if (isXml(name)) size += originalSize;
      if (size > SHEET_LIMITS.unpacked) throw tooLarge('unpacked');
      return false;
    },
  });
  if (!names.includes(INDEX)) throw new FileError('FOREIGN', fact('sheet.otherKind'));
}

/** Counts the bytes as they come, since an archive may lie about their number. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  const chunks = new Map<string, Uint8Array[]>();
  let size = 0;
  const archive = new Unzip((file) => {
    if (!isXml(file.name)) return;
    const own: Uint8Array[] = [];
    if (chunks.set(file.name, own).size > SHEET_LIMITS.parts) throw tooLarge('parts');
    file.ondata = (error, chunk) => {
      if (error) throw error;
      size += chunk.length;
      if (size > SHEET_LIMITS.unpacked) throw tooLarge('unpacked');
      own.push(chunk);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STRETCH) {
    archive.push(bytes.subarray(at, at + STRETCH), at + STRETCH >= bytes.length);
  }
  return Object.fromEntries([...chunks].map(([name, own]) => [name, joined(own)]));
}

function joined(chunks: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

const ROW_OR_CELL = /<(?:[^\s<>:]+:)?(row|c)(\s[^<>]*)/g;
/** Attributes as spreadsheets write them. With any others, the place that is found here might not be the reader's. */
const PLAIN_ATTRIBUTES = /^(?:\s+[\w:.-]+=(?:"[^"'=]*"|'[^"'=]*'))*\s*\/?$/;
const PLACE = /[\s:]r=["'][^"']*/g;

/** The reader fills in every cell up to the last, so one value in a far corner could take all memory. */
function checkCells(parts: readonly Uint8Array[]): void {
  let cells = 0;
  for (const part of parts) {
    const xml = new TextDecoder().decode(part);
    if (xml.includes('<!DOCTYPE')) throw damaged();
    if (!xml.includes('sheetData')) continue;
    let [rows, filledRows, columns] = [0, 0, 0];
    for (const [, tag, attributes = ''] of xml.matchAll(ROW_OR_CELL)) {
      const [place = '', ...others] = attributes.match(PLACE) ?? [];
      const [, letters = '', digits] = /^([A-Z]*)(\d*)$/.exec(place.slice(' r="'.length)) ?? [];
      if (digits === undefined || others.length > 0 || !PLAIN_ATTRIBUTES.test(attributes)) throw damaged();
      rows = Math.max(rows + Number(tag === 'row' && digits === ''), Number(digits));
      if (tag === 'row' || attributes.endsWith('/')) continue;
      filledRows = rows;
      columns = Math.max(columns, columnNumber(letters));
    }
    cells += Math.max(rows, filledRows * columns);
    if (cells > SHEET_LIMITS.cells) throw tooLarge('cells');
  }
}

function columnNumber(letters: string): number {
  return letters.split('').reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}
