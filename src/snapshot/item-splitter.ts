import { concatBytes } from '@noble/hashes/utils.js';
import { fact } from '../messages/fact.js';
import { FileError, truncated } from './file-error.js';
import { checkFileSize } from './json-file.js';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode(
  '"\\,[]{}',
);
const SPACE = 0x20;

export interface Item {
  readonly bytes: Uint8Array;
  /** Where it begins in the file. */
  readonly start: number;
}

/**
 * Cuts a JSON list of objects into its items as the bytes come, however it is indented, so that
 * only one item is in memory at a time. `readJsonFile` judges each item.
 */
export class ItemSplitter {
  #pieces: Uint8Array[] = [];
  #size = 0;
  #bytesRead = 0;
  #depth = 0;
  #inText = false;
  #escaped = false;
  #ended = false;

  /** Returns the items that end in this chunk. */
  push(chunk: Uint8Array): Item[] {
    const items: Item[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at] ?? SPACE;
      if (this.#inText) {
        if (byte === QUOTE && !this.#escaped) this.#inText = false;
        this.#escaped = byte === BACKSLASH && !this.#escaped;
      } else if (this.#depth < 2) {
        this.#between(byte);
        start = at;
      } else if (byte === QUOTE) {
        this.#inText = true;
      } else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        this.#depth++;
      } else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && --this.#depth === 1) {
        const bytes = concatBytes(...this.#pieces, chunk.subarray(start, at + 1));
        items.push({ bytes, start: this.#bytesRead + at + 1 - bytes.length });
        this.#pieces = [];
        this.#size = 0;
      }
    }
    if (this.#depth > 1) {
      this.#pieces.push(chunk.subarray(start));
      this.#size += chunk.length - start;
      checkFileSize(this.#size);
    }
    this.#bytesRead += chunk.length;
    return items;
  }

  /** Throws unless the list was closed. */
  end(): void {
    if (!this.#ended) throw truncated();
  }

  #between(byte: number): void {
    if (byte <= SPACE) return;
    if (this.#depth === 0 && !this.#ended) {
      // The caller has seen that a list opens here, so all that can come before it is a byte-order mark.
      if (byte === OPEN_LIST) this.#depth = 1;
    } else if (byte === OPEN_OBJECT && !this.#ended) {
      this.#depth = 2;
    } else if (byte === CLOSE_LIST && !this.#ended) {
      this.#depth = 0;
      this.#ended = true;
    } else if (byte !== COMMA) {
      throw new FileError('DAMAGED', fact('file.strayText'));
    }
  }
}
