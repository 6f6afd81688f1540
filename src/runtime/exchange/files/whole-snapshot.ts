// A snapshot of version 1 is one JSON object, with every attachment's bytes in it. So that it need not be in memory
// all at once, its long texts stay in the file, and short stand-ins take their places in what is parsed.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { isList, isObject, type Json } from '../../../expression/json.js';
import { changedSinceExport } from '../../../snapshot/envelope.js';
import { readJsonFile } from '../../../snapshot/json-file.js';
import { checkShape } from '../../../snapshot/schema/basics.js';
import { SNAPSHOT, wholeSnapshotSchema } from '../../../snapshot/schema/files.js';
import { canonicalJson } from '../../../workflow/json.js';
import { AttachmentChecker } from './attachments.js';
import { bytesOf, chunksOf, type OnFraction } from './blobs.js';

const LONG = 16_384;
/** A multiple of four, so that each stretch of a text in base64 is base64 by itself. */
const STRETCH = 2 ** 20;
/** An attachment's `data` is in an object, in a list, in the snapshot. */
const DEPTH_OF_DATA = 3;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = utf8ToBytes('"\\[]{}');

export interface Document {
  readonly content: Json;
  /** The texts that were left in the file, by their stand-ins. */
  readonly texts: ReadonlyMap<string, Blob>;
}

/** Reads a file that is one JSON value. Only a snapshot's attachments are ever left in the file. */
export async function readDocument(file: Blob, onFraction: OnFraction): Promise<Document> {
  const texts = new Map<string, Blob>();
  const kept: BlobPart[] = [];
  let from = 0;
  for await (const [start, end] of longTextsIn(file, onFraction)) {
    // It is valid base64, as the text that it stands for should be.
    const standIn = crypto.randomUUID().replaceAll('-', '');
    texts.set(standIn, file.slice(start, end));
    kept.push(file.slice(from, start), standIn);
    from = end;
  }
  const content = readJsonFile(await bytesOf(new Blob([...kept, file.slice(from)])));
  const listed = isObject(content) && content.format === SNAPSHOT && isList(content.attachments) && content.attachments;
  const found = (listed || []).filter(
    (each) => isObject(each) && typeof each.data === 'string' && texts.has(each.data),
  );
  return found.length === texts.size
    ? { content, texts }
    : { content: readJsonFile(await bytesOf(file)), texts: new Map() };
}

/** Where the texts lie that may be an attachment's data. One with an escape in it is not, as it stands, its own value. */
async function* longTextsIn(file: Blob, onFraction: OnFraction): AsyncGenerator<readonly [start: number, end: number]> {
  const scanner = new TextScanner();
  for await (const chunk of chunksOf(file, onFraction)) yield* scanner.push(chunk);
}

class TextScanner {
  #bytesRead = 0;
  #depth = 0;
  /** Where the text that is being read began. */
  #start: number | undefined;
  #lastEscape = -Infinity;

  push(chunk: Uint8Array): [start: number, end: number][] {
    const found: [number, number][] = [];
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index];
      const at = this.#bytesRead + index;
      if (this.#start === undefined) {
        if (byte === QUOTE) this.#start = at + 1;
        else if (byte === OPEN_OBJECT || byte === OPEN_LIST) this.#depth++;
        else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) this.#depth--;
      } else if (byte === BACKSLASH && this.#lastEscape !== at - 1) {
        this.#lastEscape = at;
      } else if (byte === QUOTE && this.#lastEscape !== at - 1) {
        const plain = this.#lastEscape < this.#start;
        if (plain && this.#depth === DEPTH_OF_DATA && at - this.#start >= LONG) found.push([this.#start, at]);
        this.#start = undefined;
      }
    }
    this.#bytesRead += chunk.length;
    return found;
  }
}

/** Checks the snapshot's checksum, its shape and its attachments. */
export async function checkWholeSnapshot(document: Document, onFraction: OnFraction) {
  const snapshot: unknown = document.content;
  await checkChecksum(document, onFraction);
  checkShape(wholeSnapshotSchema, snapshot);
  const checker = new AttachmentChecker();
  for (const [at, { hash, data }] of snapshot.attachments.entries()) {
    onFraction(at / snapshot.attachments.length);
    const text = document.texts.get(data);
    if (!text) checker.add({ hash, data }, () => Promise.resolve(data));
    for (let start = 0; text && start < text.size; start += STRETCH) {
      const read = async () => new TextDecoder().decode(await bytesOf(text.slice(start, start + STRETCH)));
      checker.add({ hash, data: await read(), ...(start + STRETCH < text.size && { more: true }) }, read);
    }
  }
  return { snapshot, carried: checker.carried };
}

/** Hashes the canonical text, with each long text from the file in the place of its stand-in. */
async function checkChecksum({ content, texts }: Document, onFraction: OnFraction): Promise<void> {
  const { checksum, ...sealed } = isObject(content) ? content : { checksum: undefined };
  const canonical = canonicalJson(['', sealed]);
  const hash = sha256.create();
  let from = 0;
  for (const [standIn, text] of texts) {
    const at = canonical.indexOf(standIn, from);
    hash.update(utf8ToBytes(canonical.slice(from, at)));
    for await (const chunk of chunksOf(text, () => onFraction(0))) hash.update(chunk);
    from = at + standIn.length;
  }
  if (bytesToHex(hash.update(utf8ToBytes(canonical.slice(from))).digest()) !== checksum) throw changedSinceExport();
}
