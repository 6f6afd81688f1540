// Files as Blobs, which a browser may keep on disk: read a chunk at a time, and written an item at a time.
import type { Json } from '../../../expression/json.js';
import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';
import { type Item, ItemSplitter } from '../../../snapshot/item-splitter.js';
import { readJsonFile } from '../../../snapshot/json-file.js';
import { HostError } from '../../store/failure.js';

const CHUNK = 2 ** 20;

export type OnFraction = (fraction: number) => void;

export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new FileError('DAMAGED', fact('file.unreadable'));
  }
}

export async function* chunksOf(file: Blob, onFraction?: OnFraction): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < file.size; at += CHUNK) {
    onFraction?.(at / file.size);
    yield await bytesOf(file.slice(at, at + CHUNK));
  }
}

/** The items of a JSON list of objects. */
export async function* itemsOf(file: Blob, onFraction?: OnFraction): AsyncGenerator<Item, undefined> {
  const splitter = new ItemSplitter();
  for await (const chunk of chunksOf(file, onFraction)) yield* splitter.push(chunk);
  splitter.end();
}

export async function* readList(file: Blob, onFraction?: OnFraction): AsyncGenerator<Json, undefined> {
  for await (const { bytes } of itemsOf(file, onFraction)) yield readJsonFile(bytes);
}

export async function writeList(items: AsyncIterable<object>): Promise<Blob> {
  const blobs: Blob[] = [];
  let text = '[';
  let separator = '\n';
  for await (const item of items) {
    text += separator + JSON.stringify(item);
    separator = ',\n';
    if (text.length < CHUNK / 2) continue;
    blobs.push(await keptBlob(text));
    text = '';
  }
  return jsonBlob([...blobs, `${text}\n]\n`]);
}

/**
 * Waits until the browser has taken the content over, so that unwritten content does not pile up in memory.
 * A browser that has no room for a Blob says so only when it is read.
 */
export async function keptBlob(content: BlobPart): Promise<Blob> {
  const blob = new Blob([content]);
  try {
    await blob.slice(-1).arrayBuffer();
  } catch {
    throw new HostError('BAD_FILE', fact('file.noRoom'));
  }
  return blob;
}

export function jsonBlob(pieces: BlobPart[]): Blob {
  return new Blob(pieces, { type: 'application/json' });
}
