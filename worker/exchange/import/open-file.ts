// From a file to what it holds, checked through and through before anything is written.
import { isObject, type Json, type JsonObject } from '../../../src/expression/json.js';
import { foreign, kindOfFile } from '../../../src/snapshot/envelope.js';
import { FileError } from '../../../src/snapshot/file-error.js';
import { checkFileSize, readJsonFile } from '../../../src/snapshot/json-file.js';
import { type Graphs, type Parcel, unpackWorkflow } from '../../../src/snapshot/pack.js';
import { readSnapshot } from '../../../src/snapshot/whole-snapshot.js';
import { BACKUP, ENCRYPTED, type PackedAttachment, SNAPSHOT } from '../../../src/snapshot/schema/files.js';
import { inspect } from '../../../src/workflow/compile.js';
import type { Graph } from '../../../src/workflow/graph/graph.js';
import { hashBytes } from '../../store/attachments.js';
import { fromBase64 } from '../files/base64.js';
import { decrypt } from '../files/encryption.js';
import { bytesOf, hasParts, readParts } from '../files/parts.js';
import type { Importing } from './importing.js';

/** Attachments' bytes, by hash. */
export type Bytes = ReadonlyMap<string, Uint8Array<ArrayBuffer>>;

export type Opened =
  | { readonly kind: 'workflow'; readonly graph: Graph }
  | { readonly kind: 'snapshot'; readonly parcels: readonly Parcel[]; readonly bytes: Bytes }
  | { readonly kind: 'apitomy'; readonly content: JsonObject }
  /** Too large to hold, so it is checked as it is read. */
  | { readonly kind: 'backup'; readonly file: Blob };

export async function openFile(file: Blob, importing: Importing, decrypted = false): Promise<Opened> {
  if (!(await hasParts(file))) {
    checkFileSize(file.size);
    return openDocument(readJsonFile(await bytesOf(file)), importing);
  }
  const parts = readParts(file, (fraction) => importing.onProgress({ stage: 'unlocking', fraction }));
  const head = (await parts.next()).value ?? null;
  const kind = kindOfFile(head);
  if (kind === BACKUP) return { kind: 'backup', file };
  if (kind === ENCRYPTED && !decrypted)
    return openFile(await decrypt(head, parts, importing.options.passphrase), importing, true);
  throw new FileError('FOREIGN', 'The file holds a list. Save each workflow or instance as a file of its own.');
}

async function openDocument(content: Json, { graphs }: Importing): Promise<Opened> {
  const kind = kindOfFile(content);
  if (kind === 'workflow') return { kind, graph: openWorkflow(content, graphs) };
  if (kind === 'apitomy-instance' && isObject(content)) return { kind: 'apitomy', content };
  if (kind !== SNAPSHOT) throw foreign();
  const { parcels, attachments } = readSnapshot(content, graphs);
  return { kind: 'snapshot', parcels, bytes: await unpackAttachments(attachments) };
}

function openWorkflow(content: Json, graphs: Graphs): Graph {
  try {
    return unpackWorkflow(content, graphs);
  } catch (error) {
    if (error instanceof FileError) error.draft = inspect(content).workflow;
    throw error;
  }
}

/** Bytes are stored under their hash, so wrong ones would stand in for the right ones for good. */
export async function unpackAttachments(attachments: readonly PackedAttachment[]): Promise<Bytes> {
  const unpacked = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const { hash, data } of attachments) {
    const bytes = fromBase64(data);
    if ((await hashBytes(bytes)) !== hash) {
      throw new FileError(
        'CHECKSUM',
        'An attachment in the file is not the one that was attached. Have the file sent again.',
      );
    }
    unpacked.set(hash, bytes);
  }
  return unpacked;
}
