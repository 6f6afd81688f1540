// Which attachments an import brings, and which stay missing. A file may refer to bytes that it does not carry.
import type { Attachment } from '../../../workflow/fields/attachment.js';
import type { StoreAhead } from '../../store/arrivals.js';
import { missingAttachments } from '../../store/attachments.js';
import type { Transaction } from '../../store/transaction.js';
import { type Carried, freeBytes } from '../files/attachments.js';
import type { Importing } from './importing.js';

/** About how many bytes are stored in one transaction. */
const BYTES_AT_ONCE = 4 * 2 ** 20;

export interface BytesNeeded {
  /** The hashes of the attachments that the device lacked and a file carries. */
  readonly brought: readonly string[];
  /** The attachments that neither the device nor any of the files has. */
  readonly missing: readonly Attachment[];
}

export const NO_BYTES: BytesNeeded = { brought: [], missing: [] };

/** Undoes a transaction that needs bytes which were not stored ahead. */
class NotStoredAhead extends Error {
  override readonly name = 'NotStoredAhead';
}

/** The bytes that all the files of one import carry between them. */
export class IncomingBytes {
  readonly #carried: Carried;
  readonly #storeAhead: StoreAhead;
  readonly #importing: Importing;
  readonly #stored = new Set<string>();

  constructor(carried: Carried, storeAhead: StoreAhead, importing: Importing) {
    this.#carried = carried;
    this.#storeAhead = storeAhead;
    this.#importing = importing;
  }

  /** Goes by the device as it was before this import, so that a preview and an import say the same. */
  async neededFor(tx: Transaction, wanted: readonly Attachment[]): Promise<BytesNeeded> {
    if (wanted.length === 0) return NO_BYTES;
    const lacking = [...(await missingAttachments(tx, wanted)), ...wanted.filter(({ hash }) => this.#stored.has(hash))];
    return {
      brought: lacking.map(({ hash }) => hash).filter((hash) => this.#carried.has(hash)),
      missing: lacking.filter(({ hash }) => !this.#carried.has(hash)),
    };
  }

  /**
   * Runs `work` in one transaction. An import first runs it without writing, to learn which bytes it needs, and
   * stores those ahead. Bytes that the device had then may have been freed since, and it begins again if so.
   */
  async transact<T extends BytesNeeded>(work: (tx: Transaction, writes: boolean) => Promise<T[]>): Promise<T[]> {
    const { database, writes } = this.#importing;
    const rehearse = () => database.read((tx) => work(tx, false));
    if (!writes) return rehearse();
    if (this.#carried.size > this.#stored.size) await this.#store(this.#stillDue(await rehearse()));
    for (;;) {
      let due: string[] = [];
      try {
        return await database.write(async (tx) => {
          const results = await work(tx, true);
          due = this.#stillDue(results);
          if (due.length > 0) throw new NotStoredAhead();
          return results;
        });
      } catch (error) {
        if (!(error instanceof NotStoredAhead)) throw error;
        await this.#store(due);
      }
    }
  }

  #stillDue(results: readonly BytesNeeded[]): string[] {
    return [...new Set(results.flatMap(({ brought }) => brought))].filter((hash) => !this.#stored.has(hash));
  }

  async #store(due: readonly string[]): Promise<void> {
    let contents = new Map<string, Uint8Array<ArrayBuffer>>();
    let size = 0;
    for (const [at, hash] of due.entries()) {
      const bytes = await this.#carried.get(hash)?.();
      if (bytes) contents.set(hash, bytes);
      size += bytes?.length ?? 0;
      if (size < BYTES_AT_ONCE && at < due.length - 1) continue;
      await this.#storeAhead(contents);
      for (const [stored, content] of contents) {
        this.#stored.add(stored);
        freeBytes(content);
      }
      this.#importing.onProgress({ stage: 'importing', fraction: this.#stored.size / this.#carried.size });
      contents = new Map();
      size = 0;
    }
  }
}
