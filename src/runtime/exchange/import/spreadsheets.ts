// A spreadsheet that is given to Import becomes a list, or the next version of the list that has its name.
import { fold } from '../../../expression/fold.js';
import { fact } from '../../../messages/fact.js';
import type { ImportItem } from '../../../protocol/import.js';
import type { Sheet } from '../../../sheets/sheet.js';
import { FileError } from '../../../snapshot/file-error.js';
import { nameOfFile } from '../../../snapshot/list-content.js';
import { kindByBytes, SAMPLE } from '../../../snapshot/other-files.js';
import { awaits } from '../../../workflow/fields/awaited-list.js';
import { listsIn } from '../../../workflow/fields/list-row.js';
import { sameJson } from '../../../workflow/json.js';
import { mayChange, publishList } from '../../lists/publish.js';
import { loadList } from '../../lists/read.js';
import { currentEditions } from '../../store/editions.js';
import type { Transaction } from '../../store/transaction.js';
import { bytesOf } from '../files/blobs.js';
import { choicesFor, type Importing } from './importing.js';

export interface OpenedSpreadsheet {
  readonly kind: 'spreadsheet';
  readonly name: string;
  readonly sheets: readonly Sheet[];
}

const loadReader = () => import('../../lists/import/read-list.js');

/** Any text reads as a table of one column, so that takes a spreadsheet's name or several lines of several cells. */
export async function openSpreadsheet(file: Blob): Promise<OpenedSpreadsheet | undefined> {
  const fileName = 'name' in file ? String(file.name) : '';
  const beginning = await bytesOf(file.slice(0, SAMPLE));
  const kind = kindByBytes(beginning, await bytesOf(file.slice(-SAMPLE)));
  const isNamedSo = /\.(?:csv|tsv|xlsx?)$/i.test(fileName);
  const isMeant =
    kind === undefined ? isNamedSo || looksLikeTable(beginning) : ['xlsx', 'oldOffice', 'ods'].includes(kind);
  if (!isMeant && !(kind === 'zip' && isNamedSo)) return undefined;
  return { kind: 'spreadsheet', name: nameOfFile(fileName), sheets: await (await loadReader()).sheetsOf(file) };
}

function looksLikeTable(beginning: Uint8Array): boolean {
  const text = new TextDecoder().decode(beginning);
  const lines = text
    .replaceAll(/"[^"]*"/g, '')
    .split(/[\r\n]+/)
    .slice(0, -1);
  const splitAlike = (separator: RegExp) => {
    const widths = lines.map((line) => line.split(separator).length);
    const usual = widths[Math.floor(widths.length / 2)] ?? 1;
    return usual > 1 && widths.filter((width) => width === usual).length >= Math.max(2, 0.7 * lines.length);
  };
  return !/^\s*[<{[]/.test(text) && [/\t/, /;/, /,(?! )/].some(splitAlike);
}

/** The id under which an imported form, published or not, waits for the file of this name. */
async function awaitedId(tx: Transaction, name: string): Promise<string | undefined> {
  const { designs, workflows, definitions } = tx.tables;
  const published = await definitions.getMany((await workflows.rows()).map(({ hash }) => hash));
  const wanted = listsIn([...(await designs.rows()), ...published].map((row) => row?.workflow));
  const lists = await currentEditions(tx, 'list');
  return wanted.find((id) => awaits(id, name) && !lists.some((list) => list.id === id));
}

export async function importSpreadsheet(
  { name, sheets }: OpenedSpreadsheet,
  importing: Importing,
): Promise<ImportItem> {
  const { database, writes } = importing;
  const key = `spreadsheet:${name}`;
  const namesake = await database.read(async (tx) =>
    (await currentEditions(tx, 'list')).find((head) => fold(head.name) === fold(name) && mayChange(tx, head.id)),
  );
  const awaited = await database.read((tx) => awaitedId(tx, name));
  const keepsBoth = choicesFor(importing, key).includes('keep-both');
  const replaced = keepsBoth ? undefined : namesake;
  const earlier = replaced && (await database.read((tx) => loadList(tx, replaced.hash)))?.content;
  const { content, reading, obstacle } = (await loadReader()).listFrom(sheets, {}, earlier);
  if (obstacle) throw new FileError('UNCLEAR_LIST', obstacle);

  const title = replaced?.name ?? (namesake ? `${name} (2)` : name);
  const changes = !sameJson(content, earlier);
  const saved =
    writes &&
    changes &&
    (await database.write((tx) => publishList(tx, { ...content, id: replaced?.id ?? awaited, name: title })));
  const columns = content.columns.map(({ label }) => label);
  const headline = replaced ? fact('list.becomesVersion') : fact('list.becomesNew', { count: reading.count, columns });
  const offer = { choice: 'keep-both', label: fact('list.keepBoth'), detail: fact('list.keepBothDetail') } as const;
  return {
    key,
    kind: 'list',
    id: saved ? saved.id : replaced?.id,
    title,
    outcome: replaced ? (changes ? 'updated' : 'nothing-new') : 'new',
    changes,
    sentences: changes ? [headline, ...reading.notes] : [fact('edition.known')],
    offers: namesake && changes ? [{ ...offer, suggested: false, taken: keepsBoth }] : [],
    work: [],
  };
}
