import type { JsonObject } from '../../expression/json.js';
import type { FormKey } from '../../protocol/drafts.js';
import { type Attachment, attachmentsIn } from '../../workflow/fields/attachment.js';
import { hasCode } from '../bridge/engine-error.js';
import type { AppContext } from '../context.js';
import { attachmentOf, type AttachmentStore } from '../form/attachments.js';
import { hashOf, type HeldFiles } from '../form/memory-attachments.js';

/** One form's attachments. A photo may not be had twice, so one that storage fails to take waits in memory. */
export class DraftAttachments implements AttachmentStore {
  readonly #app: AppContext;
  readonly #key: FormKey;
  readonly #added = new Map<string, ArrayBuffer>();
  /** The hashes of those added that may not be in storage. */
  readonly #leftovers = new Set<string>();
  /** How often storage may have lost files. One that was on its way in meanwhile is in doubt too. */
  #doubts = 0;

  constructor(app: AppContext, key: FormKey) {
    this.#app = app;
    this.#key = key;
  }

  async put(file: File): Promise<Attachment> {
    const doubts = this.#doubts;
    const storedAs = await this.#app.engine.putAttachment(this.#key, file).catch((error: unknown) => {
      if (hasCode(error, 'TOO_LARGE')) throw error;
      return undefined;
    });
    const bytes = await file.arrayBuffer();
    const hash = storedAs ?? hashOf(bytes);
    if (!storedAs || doubts !== this.#doubts) this.#leftovers.add(hash);
    this.#added.set(hash, bytes);
    return attachmentOf(file, hash);
  }

  async get(hash: string): Promise<Blob | undefined> {
    const bytes = this.#added.get(hash);
    return bytes ? new Blob([bytes]) : this.#app.attachments.get(hash).catch(() => undefined);
  }

  /** Takes files, by hash, that an earlier page could not store. */
  adopt(files: HeldFiles): void {
    for (const [hash, bytes] of files) {
      this.#added.set(hash, bytes);
      this.#leftovers.add(hash);
    }
  }

  /** The files that `values` refers to and that may be in memory alone, by hash. */
  unstored(values: JsonObject = {}): HeldFiles {
    const wanted = new Set(attachmentsIn(values).map(({ hash }) => hash));
    return new Map([...this.#added].filter(([hash]) => wanted.has(hash) && this.#leftovers.has(hash)));
  }

  doubtStored(): void {
    this.#doubts++;
    for (const hash of this.#added.keys()) this.#leftovers.add(hash);
  }

  /** Tries again to store those that `values` still refers to. */
  async storeLeftovers(values: JsonObject): Promise<void> {
    for (const { hash } of attachmentsIn(values)) {
      const file = this.#leftovers.has(hash) && (await this.get(hash));
      if (file) await this.#app.engine.putAttachment(this.#key, file);
      this.#leftovers.delete(hash);
    }
  }
}
