// From a file to what it holds, checked through and through before anything is written.
import { isObject, type Json, type JsonObject } from '../../../expression/json.js';
import { fact } from '../../../messages/fact.js';
import { PASTED_TEXT } from '../../../protocol/import.js';
import { type Edition, splitEditions, unpackEdition } from '../../../snapshot/editions.js';
import { foreign, kindOfFile } from '../../../snapshot/envelope.js';
import { FileError, type FileErrorCode } from '../../../snapshot/file-error.js';
import { checkFileSize } from '../../../snapshot/json-file.js';
import { checkLooksLikeJson, SAMPLE } from '../../../snapshot/other-files.js';
import { type Graphs, type Parcel, unpackWorkflow } from '../../../snapshot/pack.js';
import { unpackSnapshot } from '../../../snapshot/parts.js';
import { checkShape } from '../../../snapshot/schema/basics.js';
import { BACKUP, ENCRYPTED, SNAPSHOT, type SnapshotPart, snapshotPartSchema } from '../../../snapshot/schema/files.js';
import { inspect } from '../../../workflow/compile.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { type OpenedLinks, openLinks } from '../../links/open-text.js';
import { checkRecord } from '../../signing/records.js';
import { packEdition } from '../../store/editions.js';
import { AttachmentChecker, type Carried } from '../files/attachments.js';
import { bytesOf, type OnFraction, readList } from '../files/blobs.js';
import { decrypt } from '../files/encryption.js';
import { openParts } from '../files/parts.js';
import { checkWholeSnapshot, readDocument } from '../files/whole-snapshot.js';
import type { IncomingEdition } from './editions.js';
import type { Importing } from './importing.js';
import { type OpenedBackup, openBackup } from './open-backup.js';
import { type OpenedSpreadsheet, openSpreadsheet } from './spreadsheets.js';

export type Opened =
  | { readonly kind: 'workflow'; readonly graph: Graph; readonly editions: readonly IncomingEdition[] }
  | {
      readonly kind: 'snapshot';
      readonly parcels: readonly Parcel[];
      readonly carried: Carried;
      readonly editions?: readonly IncomingEdition[];
      /** The key that signed the file as a whole. */
      readonly writer?: string | undefined;
    }
  | { readonly kind: 'apitomy'; readonly content: JsonObject }
  | OpenedBackup
  | OpenedSpreadsheet
  | OpenedLinks;

/** The ways in which a chat or a mail thread fails as JSON. One that begins with `[` may seem to be damaged JSON. */
const MAY_BE_TEXT: readonly FileErrorCode[] = ['FOREIGN', 'DAMAGED', 'TRUNCATED'];

export async function openFile(file: Blob, importing: Importing, onFraction: OnFraction): Promise<Opened> {
  if (file.type === PASTED_TEXT) {
    const links = await openLinks(file, importing.database);
    if (!links) throw new FileError('FOREIGN', fact('link.noneInText'));
    return links;
  }
  try {
    return await openJson(file, importing, onFraction);
  } catch (error) {
    if (!(error instanceof FileError) || !MAY_BE_TEXT.includes(error.code)) throw error;
    const links = await openLinks(file, importing.database);
    const opened = links ?? (await openSpreadsheet(file));
    if (opened) return opened;
    throw error;
  }
}

/** Opens any file but a text with links, which only the device that made them can read. */
export async function openJson(
  file: Blob,
  importing: Pick<Importing, 'graphs' | 'options' | 'onProgress'>,
  onFraction: OnFraction,
  decrypted = false,
): Promise<Opened> {
  const { graphs, options, onProgress } = importing;
  const beginning = await bytesOf(file.slice(0, SAMPLE));
  checkLooksLikeJson(beginning, await bytesOf(file.slice(-SAMPLE)));
  if (!/^\s*\[\s*\{/.test(new TextDecoder().decode(beginning))) return openDocument(file, graphs, onFraction);

  const items = readList(file, (fraction) => fraction > 0 && onProgress({ stage: 'unlocking', fraction }));
  const first = (await items.next()).value ?? null;
  const kind = kindOfFile(first);
  if (kind === SNAPSHOT) return openSnapshot(file, graphs, onFraction);
  if (kind === BACKUP) return openBackup(file, graphs, onFraction);
  if (kind === ENCRYPTED && !decrypted) {
    onProgress({ stage: 'unlocking', fraction: 0 });
    const passphrases = [options.passphrase ?? '', ...(options.earlierPassphrases ?? [])].filter((each) => each !== '');
    return openJson(await decrypt(first, items, passphrases), importing, onFraction, true);
  }
  throw new FileError('FOREIGN', fact('file.list'));
}

async function openSnapshot(file: Blob, graphs: Graphs, onFraction: OnFraction): Promise<Opened> {
  const checker = new AttachmentChecker();
  const contents: SnapshotPart[] = [];
  for await (const { content, readAgain } of (await openParts(file, onFraction)).parts) {
    const part: unknown = content;
    checkShape(snapshotPartSchema, part);
    const { attachments = [], ...rest } = part;
    checker.addPart(attachments, readAgain);
    contents.push(rest);
  }
  const parcels = await checkSigned(unpackSnapshot(contents, graphs));
  const editions = contents.flatMap((part) => part.editions ?? []).map((each) => incoming(unpackEdition(each)));
  return { kind: 'snapshot', parcels, editions, carried: checker.carried, writer: contents.at(-1)?.key };
}

function incoming(edition: Edition): IncomingEdition {
  const { head, text } = packEdition(edition);
  return { head, readText: async () => text };
}

async function checkSigned(parcels: readonly Parcel[]): Promise<readonly Parcel[]> {
  await Promise.all(parcels.map(({ record }) => checkRecord(record)));
  return parcels;
}

async function openDocument(file: Blob, graphs: Graphs, onFraction: OnFraction): Promise<Opened> {
  checkFileSize(file.size);
  const document = await readDocument(file, onFraction);
  const { content } = document;
  const kind = kindOfFile(content);
  if (kind === 'workflow') {
    const { definition, editions } = splitEditions(content);
    return { kind, graph: openWorkflow(definition, graphs), editions: editions.map(incoming) };
  }
  if (kind === 'apitomy-instance' && isObject(content)) return { kind: 'apitomy', content };
  if (kind !== SNAPSHOT) throw foreign();
  const { snapshot, carried } = await checkWholeSnapshot(document, onFraction);
  return { kind: 'snapshot', parcels: await checkSigned(unpackSnapshot([snapshot], graphs)), carried };
}

function openWorkflow(content: Json, graphs: Graphs): Graph {
  try {
    return unpackWorkflow(content, graphs);
  } catch (error) {
    if (error instanceof FileError) error.draft = inspect(content).workflow;
    throw error;
  }
}
