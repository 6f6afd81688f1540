import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { JsonObject } from '../../expression/json.js';
import type { Submission } from '../../protocol/commands.js';
import type { FormKey, SavedDraft } from '../../protocol/drafts.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { DraftAttachments } from './draft-attachments.js';

/**
 * Keeps what is typed in one form. A phone can kill the page without notice, so there is no delay to
 * lose words in: each change is written at once, or as soon as the write before it has ended.
 */
export class DraftKeeper implements ReactiveController {
  /** The form's command id too, which is how the store tells its late saves from another form's. */
  readonly formId = crypto.randomUUID();
  /** What the form starts from. Undefined until the stored draft has been looked for. */
  start: JsonObject | undefined;
  /** The stored draft that the form started from. */
  resumed: SavedDraft | undefined;
  /** Undefined while there is nothing to keep. */
  typed: JsonObject | undefined;
  /** The name of the last person to change what is typed. */
  author: string | undefined;
  /** Something was typed in this form, and not only brought back. */
  edited = false;
  /** Why the draft could not be read or, once `start` is there, written. */
  error: unknown;

  readonly #host: ReactiveControllerHost;
  readonly #key: () => FormKey;
  #writing: Promise<void> | undefined;
  #unwritten = false;

  readonly attachments = new DraftAttachments(() => this.#key());

  constructor(host: ReactiveControllerHost, key: () => FormKey) {
    this.#host = host;
    this.#key = key;
    host.addController(this);
  }

  hostConnected(): void {
    addEventListener('beforeunload', this.#warn);
    if (!this.start) void this.load();
  }

  hostDisconnected(): void {
    removeEventListener('beforeunload', this.#warn);
  }

  readonly #warn = (event: Event): void => {
    if (this.typed && this.error) event.preventDefault();
  };

  /** All that was typed here is on disk. */
  get saved(): boolean {
    return this.edited && !this.#writing && !this.error;
  }

  get submission(): Submission {
    return { id: this.formId, by: currentActor(), resumes: this.resumed?.formId };
  }

  /** Whether something was typed that the command with this id did not submit. */
  holdsMoreThan(commandId: string | undefined): boolean {
    const author = this.edited ? this.formId : this.resumed?.formId;
    return this.typed !== undefined && commandId !== author && commandId !== this.formId;
  }

  async load(): Promise<void> {
    await this.#attempt(async () => {
      this.resumed = await engine.getDraft(this.#key());
      this.typed = this.resumed?.values;
      this.author = this.resumed?.by;
      this.start = this.typed ?? {};
    });
  }

  save(typed: JsonObject): void {
    this.typed = typed;
    this.author = currentActor().name;
    this.edited = true;
    this.#writeSoon();
  }

  /** Tabs share a form's stored draft, and one that submits or discards it takes this one's words and files along. */
  saveAgain(): void {
    if (!this.edited) return;
    this.attachments.doubtStored();
    this.#writeSoon();
  }

  #writeSoon(): void {
    this.#unwritten = true;
    this.#writing ??= this.#write();
    this.#host.requestUpdate();
  }

  /** Starts the form again from these values. */
  replace(values: JsonObject): void {
    this.start = { ...values };
    this.save(values);
  }

  async discard(): Promise<void> {
    this.edited = this.#unwritten = false;
    await this.#writing;
    await engine.discardDraft(this.#key());
    this.start = {};
    this.resumed = this.typed = this.error = undefined;
    this.#host.requestUpdate();
  }

  async #write(): Promise<void> {
    do {
      this.#unwritten = false;
      const values = this.typed;
      await this.#attempt(async () => {
        if (!values) return;
        await engine.saveDraft(this.#key(), { formId: this.formId, values, by: this.author });
        await this.attachments.storeLeftovers(values);
      });
    } while (this.#unwritten);
    this.#writing = undefined;
    this.#host.requestUpdate();
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
      this.error = undefined;
    } catch (error) {
      this.error = error;
    }
    this.#host.requestUpdate();
  }
}
