// The parts of a snapshot or a backup, written to a file and read from one.
import type { Json, JsonObject } from '../../../expression/json.js';
import { changedSinceExport } from '../../../snapshot/envelope.js';
import { FileError } from '../../../snapshot/file-error.js';
import { readJsonFile } from '../../../snapshot/json-file.js';
import { PartReader, PartWriter } from '../../../snapshot/parts.js';
import { PieceJoiner } from '../../../snapshot/pieces.js';
import { checkShape } from '../../../snapshot/schema/basics.js';
import { type BackupPart, headSchema } from '../../../snapshot/schema/files.js';
import type { Signer } from '../../signing/commands.js';
import { checkLastPart, signedLastPart } from '../../signing/files.js';
import { bytesOf, itemsOf, type OnFraction, writeList } from './blobs.js';

/** Adds the last part itself, with the signature. `onItem` is called all through a long part, so that progress can be reported. */
export function writeParts(
  parts: AsyncIterable<object> | Iterable<object>,
  signer: Signer,
  onItem?: () => void,
): Promise<Blob> {
  async function* items() {
    const writer = new PartWriter();
    for await (const part of parts) {
      for (const item of writer.write(part)) {
        onItem?.();
        yield item;
      }
    }
    yield* writer.write(await signedLastPart(signer, writer.checksum));
  }
  return writeList(items());
}

export interface PartInFile {
  readonly content: JsonObject;
  /** Reads it from the file once more, after its shape was checked, so that it need not be held in memory. */
  readonly readAgain: () => Promise<BackupPart>;
}

/** Reads the first part. The others throw a `FileError` at one that was changed, or at the end if the last is missing. */
export async function openParts(file: Blob, onFraction: OnFraction) {
  const parts = readParts(file, onFraction);
  const head: unknown = (await parts.next()).value?.content;
  checkShape(headSchema, head);
  return { head, parts };
}

async function* readParts(file: Blob, onFraction: OnFraction): AsyncGenerator<PartInFile, undefined> {
  const reader = new PartReader();
  let partStart: number | undefined;
  let checksumBefore = '';
  for await (const { bytes, start } of itemsOf(file, onFraction)) {
    partStart ??= start;
    const content = reader.read(readItem(bytes));
    if (!content) continue;
    if (content.last === true) await checkLastPart(content, checksumBefore);
    checksumBefore = reader.checksum;
    yield { content, readAgain: rereader(file, partStart, start + bytes.length, partStart === start) };
    partStart = undefined;
  }
  reader.end();
}

/** A line and a column would be counted from the item's start, and nobody mends such a file by hand. */
function readItem(bytes: Uint8Array): Json {
  try {
    return readJsonFile(bytes);
  } catch (error) {
    throw error instanceof FileError && error.code === 'DAMAGED' ? changedSinceExport() : error;
  }
}

/** The text has been checked once, and a browser refuses to read a file that has changed since it was chosen. */
function rereader(file: Blob, start: number, end: number, isOneItem: boolean): PartInFile['readAgain'] {
  return async () => {
    const joiner = new PieceJoiner();
    let part: JsonObject | undefined;
    for await (const bytes of isOneItem ? [bytesOf(file.slice(start, end))] : itemsBetween(file, start, end)) {
      part = joiner.add(JSON.parse(new TextDecoder().decode(bytes)) as Json);
    }
    return part ?? {};
  };
}

async function* itemsBetween(file: Blob, start: number, end: number): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of itemsOf(new Blob(['[', file.slice(start, end), ']']))) yield bytes;
}
