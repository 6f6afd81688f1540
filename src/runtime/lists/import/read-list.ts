// From a spreadsheet, or pasted text, to a list.
import { getOwn } from '../../../expression/json.js';
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ListQuestion, ListReading, ListSource, ReadListOptions } from '../../../protocol/lists.js';
import { readDelimited } from '../../../sheets/delimited.js';
import { readSheets } from '../../../sheets/read-sheets.js';
import { type Sheet, SHEET_LIMITS, tooLarge } from '../../../sheets/sheet.js';
import { excerpt, FileError } from '../../../snapshot/file-error.js';
import { keyFault, keyReader, type ListContent, outlineOf } from '../../../snapshot/list-content.js';
import type { Cell } from '../../../workflow/fields/list-row.js';
import { checkBlobs } from '../../api/check-request.js';
import { bytesOf } from '../../exchange/files/blobs.js';
import {
  type ColumnReading,
  findStray,
  isPlaceholder,
  readCells,
  readingsOf,
  readTexts,
  TYPE_OF_FORMAT,
} from './cells.js';
import { findKey, findLabel, nameColumns } from './columns.js';
import { findTable, type FoundTable } from './table.js';

const SAMPLE_ROWS = 5;

export interface ReadList {
  readonly content: ListContent;
  readonly reading: ListReading;
  /** Why it cannot be saved as it is. */
  readonly obstacle: Message | undefined;
}

export async function sheetsOf(source: ListSource): Promise<Sheet[]> {
  if (typeof source === 'string') return [readDelimited(source)];
  checkBlobs('source', [source]);
  if (source.size > SHEET_LIMITS.bytes) throw tooLarge('bytes');
  return readSheets(await bytesOf(source));
}

/** `earlier` is the version that it is to replace. Throws a `FileError` if no table can be read. */
export async function readList(source: ListSource, options: ReadListOptions, earlier?: ListContent): Promise<ReadList> {
  return listFrom(await sheetsOf(source), options, earlier);
}

const filledCells = ({ rows }: Sheet) => rows.reduce((sum, row) => sum + row.filter((cell) => cell !== null).length, 0);

export function listFrom(all: readonly Sheet[], options: ReadListOptions, earlier?: ListContent): ReadList {
  const sheets = all.map((sheet) => ({ ...sheet, size: filledCells(sheet) })).filter(({ size }) => size > 0);
  // A cover or a page of notes often comes first.
  const sheet = sheets.find(({ name }) => name === options.sheet) ?? sheets.toSorted((a, b) => b.size - a.size)[0];
  const table = sheet && findTable(sheet, options.headings);
  if (!table || table.headings.length === 0) throw new FileError('EMPTY', fact('list.empty'));

  const { content, questions, unreadable, remarks } = readTable(table, options, earlier);
  const lostKey = earlier?.columns.find(
    ({ name }) => !options.key && earlier.key.includes(name) && !content.key.includes(name),
  );
  const problem =
    (content.rows.length === 0 ? fact('list.noRows') : undefined) ??
    (lostKey && fact('list.keyColumnGone', { column: lostKey.label })) ??
    table.fault ??
    unreadable ??
    keyFault(content, (at) => table.rows[at]?.number ?? 0);
  const notes = [
    ...(sheets.length > 1 ? [fact('list.oneSheet', { sheet: sheet.name, count: sheets.length })] : []),
    ...table.notes,
    ...remarks,
    ...(earlier && !problem ? changesFrom(earlier, content) : []),
  ];
  const reading = {
    ...outlineOf(content),
    sheets: sheets.map(({ name }) => name),
    sheet: sheet.name,
    headings: table.headingsRow,
    sample: content.rows.slice(0, SAMPLE_ROWS),
    questions,
    problem,
    notes,
  };
  return { content, reading, obstacle: problem ?? questions[0]?.message };
}

function readTable(table: FoundTable, options: ReadListOptions, earlier: ListContent | undefined) {
  const found = nameColumns(table.headings, earlier?.columns ?? []).map((column, at) => {
    const cells = table.rows.map((row) => row.cells[at] ?? null);
    return { ...column, cells, texts: readTexts(cells), readings: readingsOf(cells) };
  });
  const rowsOf = (columns: readonly (readonly Cell[])[]) =>
    table.rows.map((_, at) => columns.map((cells) => cells[at] ?? null));
  const has = (name: string) => found.some((column) => column.name === name);
  const isWorded = (name: string) =>
    found.some(
      (each) =>
        each.name === name &&
        each.readings.length === 0 &&
        each.texts.some((text) => /\p{L}/u.test(String(text ?? ''))),
    );
  const asWritten = {
    columns: found.map(({ name, label }) => ({ name, label, type: 'text' as const })),
    rows: rowsOf(found.map(({ texts }) => texts)),
  };
  const key =
    [options.key, earlier?.key].find((names) => names?.length && names.every(has)) ?? findKey(asWritten, isWorded);
  const label =
    [options.label, earlier?.label].find((name) => name && has(name)) ?? findLabel({ ...asWritten, key }, isWorded);

  const questions: ListQuestion[] = [];
  let unreadable: Message | undefined;
  const read = found.map(({ name, label: heading, cells, texts, readings }): ColumnReading => {
    const asText = { format: 'text', values: texts } as const;
    const format = getOwn(options.formats ?? {}, name);
    const values = format && readCells(cells, format);
    if (format && values) return { format, values };
    if (format) unreadable ??= fact('list.unreadableColumn', { column: heading });
    // A code stays as it was written, whatever it looks like.
    const wasText = earlier?.columns.some((column) => column.name === name && column.type === 'text');
    if (wasText || name === label || (key.length === 1 && key[0] === name)) return asText;
    const [first = asText, second] = readings;
    if (!second) return first;
    const at = first.values.findIndex((value, row) => value !== second.values[row]);
    const answers = [first, second, asText].map((each) => ({
      format: each.format,
      label: fact('list.reading', { type: TYPE_OF_FORMAT[each.format], value: each.values[at] ?? '' }),
    }));
    const where = { column: heading, row: table.rows[at]?.number ?? 0, text: String(texts[at]) };
    questions.push({ column: name, message: fact('list.twoReadings', where), answers });
    return asText;
  });
  const columns = asWritten.columns.map((column, at) => ({
    ...column,
    type: TYPE_OF_FORMAT[read[at]?.format ?? 'text'],
  }));
  const content: ListContent = { columns, key, label, rows: rowsOf(read.map(({ values }) => values)) };
  const remarks = found.flatMap(({ name, label: column, cells, texts, readings }, at) => {
    if (read[at]?.format !== 'text') return cells.some(isPlaceholder) ? fact('list.placeholders', { column }) : [];
    const stray = readings.length > 0 || name === label || key.includes(name) ? -1 : findStray(cells);
    const row = table.rows[stray]?.number;
    return row === undefined ? [] : fact('list.staysText', { column, row, text: excerpt(String(texts[stray])) });
  });
  return { content, questions, unreadable, remarks };
}

function changesFrom(earlier: ListContent, next: ListContent): Message[] {
  const shared = next.columns.filter(({ name }) => earlier.columns.some((column) => column.name === name));
  const byKey = (list: ListContent) => {
    const places = shared.map(({ name }) => list.columns.findIndex((column) => column.name === name));
    const keyOf = keyReader(list);
    return new Map(list.rows.map((cells) => [keyOf(cells), JSON.stringify(places.map((at) => cells[at]))]));
  };
  const before = byKey(earlier);
  const counts = { added: 0, changed: 0, removed: before.size };
  for (const [key, cells] of byKey(next)) {
    if (before.has(key)) counts.removed--;
    if (before.get(key) !== cells) counts[before.has(key) ? 'changed' : 'added']++;
  }
  const gone = earlier.columns.filter(({ name }) => !shared.some((column) => column.name === name));
  const untyped = shared.filter(({ name, type }) =>
    earlier.columns.some((each) => each.name === name && each.type !== type),
  );
  return [
    fact('list.changes', counts),
    ...(gone.length > 0 ? [fact('list.columnsGone', { columns: gone.map(({ label }) => label) })] : []),
    ...untyped.map(({ label, type }) => fact('list.typeChanged', { column: label, type })),
  ];
}
