// Lists, and the spreadsheets that they are read from.
import { formatList, wordsLocale } from '../language.js';
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20);
const named = (names: readonly string[]) => formatList(names.map((name) => t('“{name}”', { name })));

type Type = 'text' | 'number' | 'date';
type Key = { columns: readonly string[]; row: number };

export const lists = {
  'sheet.tooLarge': (p: { what: 'bytes' | 'unpacked' | 'parts' | 'cells'; limit: number }) =>
    t(
      '{what, select, bytes {This spreadsheet is larger than {size, number} MB.} unpacked {This spreadsheet unpacks to more than {size, number} MB.} parts {This spreadsheet has more than {limit, number} parts.} other {This spreadsheet spans more than {limit, number} cells, counting the blank ones up to its last.}} Copy the rows and columns that you need to a new one.',
      { what: p.what, limit: p.limit, size: megabytes(p.limit) },
    ),
  'sheet.oldExcel': () =>
    t(
      'This is an older Office file, such as an .xls workbook, or one with a password. Open it in a spreadsheet program, and save it as .xlsx without a password.',
    ),
  'sheet.otherKind': () =>
    t('This is neither an .xlsx workbook nor a CSV file. Open it in a spreadsheet program, and save it as .xlsx.'),
  'sheet.damaged': () =>
    t('This workbook is damaged or cut short. Open it in a spreadsheet program, and save it as .xlsx.'),
  'sheet.notUtf8': () => t('This file is not in the UTF-8 encoding. Save it as “CSV UTF-8” or as .xlsx.'),
  'sheet.openQuote': (p: { row: number }) =>
    t(
      'In row {row}, a cell begins with a quotation mark and does not end with one. Mend it, or save the file as .xlsx.',
      { row: p.row },
    ),

  'edition.unsound': (p: { name: string; cause: Message }, say: Say) =>
    t('“{name}” cannot be used. {cause}', { name: p.name, cause: say(p.cause) }),
  'edition.new': (p: { kind: string; rows?: number | undefined }) =>
    t(
      '{kind, select, list {This list is new to this device. It has {rows, plural, one {# row} other {# rows}}.} other {This schedule is new to this device.}}',
      { kind: p.kind, rows: p.rows ?? 0 },
    ),
  'edition.newer': (p: { version: number; here: number }) =>
    t('Version {version} was published after version {here}, which this device has, and takes its place.', {
      version: p.version,
      here: p.here,
    }),
  'edition.older': () => t('This device has a later version, which stays the current one.'),
  'edition.known': () => t('This device has it already.'),
  'edition.carried': (p: { names: readonly string[] }) =>
    t('The file also holds all of {names}.', { names: named(p.names) }),
  'edition.restored': (p: { count: number }) =>
    t('{count, plural, one {# list or schedule comes} other {# lists or schedules come}} with it.', { count: p.count }),

  'list.notFound': () => t('This list is not on this device.'),
  'list.teams': () => t('This list is the team’s. Only an operator or an admin can change it.'),
  'list.neededByLink': (p: { field: string }) =>
    t('The list that “{field}” picks from is not on this device, so a link cannot carry it.', { field: p.field }),
  'list.name': (p: { limit: number }) => t('Give the list a name of at most {limit} characters.', { limit: p.limit }),
  'list.inUse': (p: { names: readonly string[] }) =>
    t('This list cannot be deleted while it is used by {names}.', { names: named(p.names) }),
  'list.tooLarge': (p: { what: string; limit: number }) =>
    t(
      'A list can have at most {limit, number} {what, select, rows {rows} columns {columns} cells {cells} other {characters}}. Leave out what nobody picks by, or split it.',
      { what: p.what, limit: p.limit },
    ),
  'list.wrongMember': (p: { member: string }) =>
    t('Its member “{member}” is missing, or of the wrong kind.', { member: p.member }),
  'list.columnName': (p: { name: string }) =>
    t('The column name “{name}” is blank, reserved or used twice.', { name: p.name }),
  'list.noColumn': (p: { name: string }) => t('It has no column “{name}”.', { name: p.name }),
  'list.unevenRow': (p: { row: number }) => t('Row {row} does not have one cell for each column.', { row: p.row }),
  'list.blankKey': (p: Key) =>
    t(
      'Row {row} has nothing under {columns}, which tells the rows apart. Fill it in, or choose another column for that.',
      { row: p.row, columns: named(p.columns) },
    ),
  'list.repeatedKey': (p: Key & { key: string; first: number }) =>
    t(
      'Rows {first} and {row} both have “{key}” under {columns}, which tells the rows apart. Change one, or choose another column for that.',
      { first: p.first, row: p.row, key: p.key, columns: named(p.columns) },
    ),
  'list.keyColumnGone': (p: { column: string }) =>
    t(
      'The column “{column}”, which tells this list’s rows apart, is missing. Put it back, or choose another column for that.',
      { column: p.column },
    ),
  'list.empty': () => t('There is nothing in it. A list needs a row of headings, and a row for each entry.'),
  'list.noRows': () => t('There are headings, but no rows under them.'),
  'list.extraCells': (p: { row: number }) =>
    t(
      'Row {row} has more cells than there are headings. If a cell holds the sign that separates cells, put it in quotation marks, or save the file as .xlsx.',
      { row: p.row },
    ),
  'list.unreadableColumn': (p: { column: string }) =>
    t('Some cells under “{column}” cannot be read in the chosen way.', { column: p.column }),
  'list.twoReadings': (p: { column: string; row: number; text: string }) =>
    t('“{text}”, in row {row} under “{column}”, can be read in two ways. Choose how that column is read.', {
      text: p.text,
      row: p.row,
      column: p.column,
    }),
  'list.reading': (p: { type: Type; value: string | number }) => {
    if (p.type === 'date')
      return new Date(p.value).toLocaleDateString(wordsLocale(), { dateStyle: 'long', timeZone: 'UTC' });
    return p.type === 'text'
      ? t('As text')
      : p.value.toLocaleString(wordsLocale(), { useGrouping: false, maximumFractionDigits: 15 });
  },
  'list.oneSheet': (p: { sheet: string; count: number }) =>
    t('Of {count} sheets, only “{sheet}” is read.', { count: p.count, sheet: p.sheet }),
  'list.titleLeftOut': (p: { count: number; text: string }) =>
    t('{count, plural, one {# row above the headings is} other {# rows above the headings are}} left out: “{text}”.', {
      count: p.count,
      text: p.text,
    }),
  'list.rowLeftOut': (p: { row: number; text: string }) =>
    t('Row {row} is left out, as units, a total or a remark: “{text}”.', { row: p.row, text: p.text }),
  'list.repeatsLeftOut': (p: { count: number }) =>
    t(
      '{count, plural, one {# row that only repeats another is} other {# rows that only repeat others are}} left out.',
      { count: p.count },
    ),
  'list.placeholders': (p: { column: string }) =>
    t('Under “{column}”, cells such as “n/a” or “-” count as blank.', { column: p.column }),
  'list.staysText': (p: { column: string; row: number; text: string }) =>
    t('“{column}” is kept as text, since row {row} has “{text}”.', { column: p.column, row: p.row, text: p.text }),
  'list.changes': (p: { added: number; changed: number; removed: number }) =>
    t('Rows added: {added, number}. Changed: {changed, number}. Removed: {removed, number}.', {
      added: p.added,
      changed: p.changed,
      removed: p.removed,
    }),
  'list.columnsGone': (p: { columns: readonly string[] }) =>
    t('It no longer has {columns}. A condition that reads such a column will find it blank.', {
      columns: named(p.columns),
    }),
  'list.typeChanged': (p: { column: string; type: Type }) =>
    t('“{column}” now holds {type, select, number {numbers} date {dates} other {text}}.', {
      column: p.column,
      type: p.type,
    }),
  'list.becomesNew': (p: { count: number; columns: readonly string[] }) =>
    t(
      'This becomes a new list that forms can pick from, with {count, plural, one {# row} other {# rows}} under {columns}.',
      { count: p.count, columns: named(p.columns) },
    ),
  'list.namedTwice': () => t('Another of these files has the same name. Import them one after the other.'),
  'list.becomesVersion': () => t('This becomes the next version of the list of that name.'),
  'list.keepBoth': () => t('Import it as another list'),
  'list.keepBothDetail': () => t('The list that is here stays as it is.'),
};
