// Backups and encrypted files are JSON lists of parts, read and written one part at a time.
import type { Json } from '../../../src/expression/json.js';
import { FileError } from '../../../src/snapshot/file-error.js';
import { ItemSplitter } from '../../../src/snapshot/item-splitter.js';
import { readJsonFile } from '../../../src/snapshot/json-file.js';

const CHUNK = 2 ** 20;

export type OnFraction = (fraction: number) => void;

export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new FileError('DAMAGED', 'The file cannot be read. It may have been moved or changed: choose it again.');
  }
}

export async function* chunksOf(file: Blob, onFraction: OnFraction): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  for (let at = 0; at < file.size; at += CHUNK) {
    onFraction(at / file.size);
    yield await bytesOf(file.slice(at, at + CHUNK));
  }
}

export async function hasParts(file: Blob): Promise<boolean> {
  return /^\s*\[\s*\{/.test(new TextDecoder().decode(await bytesOf(file.slice(0, 4096))));
}

export async function* readParts(file: Blob, onFraction: OnFraction): AsyncGenerator<Json, undefined> {
  const splitter = new ItemSplitter();
  for await (const chunk of chunksOf(file, onFraction)) {
    for (const item of splitter.push(chunk)) yield readJsonFile(item);
  }
  splitter.end();
}

/** Each part becomes a Blob at once, which the browser may keep on disk. */
export async function writeParts(parts: AsyncIterable<object>): Promise<Blob> {
  const blobs: Blob[] = [];
  for await (const part of parts) blobs.push(new Blob([blobs.length === 0 ? '[\n' : ',\n', JSON.stringify(part)]));
  return jsonBlob([...blobs, '\n]\n']);
}

export function jsonBlob(pieces: BlobPart[]): Blob {
  return new Blob(pieces, { type: 'application/json' });
}
