import type { JsonObject } from '../../expression/json.js';
import type { Submission } from '../../protocol/commands.js';
import type { DraftSave, DraftVersion, FormKey, FoundDraft } from '../../protocol/drafts.js';
import { hasCode } from '../bridge/engine-error.js';
import type { ControllerHost } from '../context.js';
import { peopleWithFirst } from '../people.js';
import { DraftAttachments } from './draft-attachments.js';
import { dropSpare, keepSpare, type SpareDraft, sparesOf } from './spare-drafts.js';

/**
 * Keeps what one profile types in one open form. A phone can kill the page without notice, so there is no delay to
 * lose words in: each change is written at once, or as soon as the write before it has ended.
 */
export class DraftKeeper {
  /** The id of its draft and of its command, which is how the store tells its late saves from another form's. */
  readonly formId = crypto.randomUUID();
  readonly attachments: DraftAttachments;
  readonly loaded: Promise<void>;
  /** Zero until the stored draft has been looked for. It rises whenever the form must start again from `typed`. */
  version = 0;
  /** The stored draft that the form started from. */
  resumed: FoundDraft | undefined;
  /** Undefined while there is nothing to keep. */
  typed: JsonObject | undefined;
  /** The form last started with no draft and no offer. */
  openedBlank = true;
  /** Something was typed in this form, and not only brought back. */
  edited = false;
  /** The form is preparing photos or files, which are not yet in `typed`. */
  working = false;
  /** Why the draft could not be read or, once `version` is above zero, written. */
  error: unknown;
  /** The database has refused the draft, and a spare copy holds all of it. */
  hasSpare = false;

  readonly #host: ControllerHost;
  readonly #key: FormKey;
  readonly #profile: string;
  #name: string | undefined;
  /** The form has been without a draft, so it is not bound to one. */
  #followsAny = false;
  /** The draft that the first save takes the place of. */
  #continues: DraftVersion | undefined;
  #writing: Promise<void> | undefined;
  #unwritten = false;
  #spareWritten = false;
  /** It took over a spare copy that an earlier page left. */
  #fromSpare = false;
  #submitted = false;

  constructor(host: ControllerHost, key: FormKey, profile: string, picked?: FoundDraft) {
    this.#host = host;
    this.#key = key;
    this.#profile = profile;
    this.attachments = new DraftAttachments(host.app, key);
    if (picked) this.#resume(picked);
    this.loaded = picked ? Promise.resolve() : this.load();
  }

  /** All that was typed here is on disk. */
  get saved(): boolean {
    return this.edited && !this.working && !this.#writing && !this.error;
  }

  /** Something is on this screen and nowhere that the person could get it back from. */
  get atRisk(): boolean {
    if (this.#submitted) return false;
    if (this.working || (this.#writing && this.attachments.unstored(this.typed).size > 0)) return true;
    return this.edited && this.error !== undefined && (!this.hasSpare || hasCode(this.error, 'STORAGE_CLEARED'));
  }

  get submission(): Submission {
    return { id: this.formId, resumes: this.#standsFor };
  }

  /** The other draft that goes when this one is submitted or discarded. */
  get #standsFor(): string | undefined {
    return this.resumed?.author === 'absent' ? this.resumed.formId : this.#continues?.formId;
  }

  get #draft(): DraftSave {
    const values = this.typed ?? {};
    return { formId: this.formId, values, by: this.#name, profile: this.#profile, continues: this.#continues };
  }

  /** Whether something was typed that the command with this id did not submit. */
  holdsMoreThan(commandId: string | undefined): boolean {
    const author = this.edited ? this.formId : this.resumed?.formId;
    return this.typed !== undefined && commandId !== author && commandId !== this.formId;
  }

  async load(): Promise<void> {
    const [spare] = await this.#storeSpares();
    await this.#attempt(async () => this.#resume(await this.#find()));
    if (!spare) return;
    const { formId, values, continues } = spare.draft;
    this.#continues = this.resumed?.formId === formId ? this.#continues : continues;
    this.resumed = undefined;
    this.#fromSpare = true;
    this.attachments.adopt(spare.files);
    this.replace(values);
    await this.#writing;
    if (this.saved || this.hasSpare) dropSpare(this.#key, formId);
  }

  /** Gives those that the database still refuses. */
  async #storeSpares(): Promise<SpareDraft[]> {
    const refused: SpareDraft[] = [];
    if (!this.#keepsSpares) return refused;
    // Erased storage takes the profiles along, so the person may have had another when they typed.
    const [, ...others] = peopleWithFirst(this.#host.app.people.value, this.#profile);
    for (const spare of await sparesOf(this.#key, others).catch(() => [])) {
      try {
        for (const bytes of spare.files.values())
          await this.#host.app.engine.putAttachment(this.#key, new Blob([bytes]));
        await this.#host.app.engine.saveDraft(this.#key, spare.draft);
        dropSpare(this.#key, spare.draft.formId);
      } catch {
        refused.push(spare);
      }
    }
    return refused;
  }

  #find(): Promise<FoundDraft | undefined> {
    return this.#host.app.engine.getDraft(this.#key, peopleWithFirst(this.#host.app.people.value, this.#profile));
  }

  #resume(draft: FoundDraft | undefined): void {
    this.resumed = draft;
    this.typed = draft?.values;
    this.openedBlank = !draft;
    this.#followsAny ||= !draft;
    this.#continues = draft?.author === 'self' ? { formId: draft.formId, savedAt: draft.savedAt } : undefined;
    this.version++;
  }

  /**
   * Until something is typed here, the form keeps up with what the person saves in another tab: with the draft that it
   * opened with or, if it opened with none, with their latest.
   */
  async follow(): Promise<void> {
    const isIdle = () => this.version > 0 && !this.edited && !this.working;
    if (!isIdle()) return;
    const [outcome] = await Promise.allSettled([this.#find()]);
    if (outcome.status === 'rejected' || !isIdle()) return;
    const found = outcome.value;
    const isSame = found?.formId === this.resumed?.formId;
    if (isSame ? found?.savedAt === this.resumed?.savedAt : found && !this.#followsAny) return;
    this.#resume(found);
    this.#host.requestUpdate();
  }

  /**
   * The draft goes when a tab that went on with it submits or discards, and when the browser erases everything. So does
   * a file that no stored draft held at that moment.
   */
  async saveIfGone(): Promise<void> {
    this.attachments.doubtStored();
    if (!this.typed) return;
    try {
      if ((await this.#find())?.author !== 'self' || this.error) this.saveAgain();
      else if (this.typed && !this.#submitted) await this.attachments.storeLeftovers(this.typed);
    } catch (error) {
      // Even a draft that was only brought back is now nowhere but on this screen.
      if (hasCode(error, 'STORAGE_CLEARED') && this.typed) this.save(this.typed);
    }
  }

  save(typed: JsonObject): void {
    this.typed = typed;
    this.#name = peopleWithFirst(this.#host.app.people.value, this.#profile)[0]?.name;
    this.edited = true;
    this.saveAgain();
  }

  /** Starts the form again from these values. */
  replace(values: JsonObject): void {
    this.openedBlank = false;
    this.version++;
    this.save(values);
  }

  saveAgain(): void {
    if (!this.edited || this.#submitted) return;
    this.#unwritten = true;
    this.#writing ??= this.#write();
    this.#host.requestUpdate();
  }

  /** Tries once more to save, and resolves when that has ended either way. */
  async flush(): Promise<void> {
    if (this.error) this.saveAgain();
    await this.#writing;
  }

  /** For when the page may be about to end, with a write under way that would end with it. */
  keepUnwritten(): void {
    if (this.#writing && !this.#submitted) void this.#keepSpare();
  }

  markSubmitted(): void {
    this.#submitted = true;
    this.#dropSpare();
  }

  async discard(): Promise<void> {
    await this.#writing;
    const other = this.#standsFor;
    // With its instance or all storage gone, only the spare copy is left to discard.
    if (!hasCode(this.error, 'NOT_FOUND', 'STORAGE_CLEARED'))
      await this.#host.app.engine.discardDraft(this.#key, other === undefined ? [this.formId] : [this.formId, other]);
    this.edited = false;
    this.#dropSpare();
    this.#resume(undefined);
    await this.load();
  }

  async #write(): Promise<void> {
    do {
      this.#unwritten = false;
      const draft = this.#draft;
      await this.#attempt(async () => {
        await this.#host.app.engine.saveDraft(this.#key, draft);
        this.#continues = undefined;
        await this.attachments.storeLeftovers(draft.values);
      });
      if (this.error && !this.#submitted) this.hasSpare = await this.#keepSpare();
    } while (this.#unwritten);
    if (!this.error) this.#dropSpare();
    this.#writing = undefined;
    this.#host.requestUpdate();
  }

  /** Spare copies lie in the page's own storage, which an embedded form must leave alone. */
  get #keepsSpares(): boolean {
    return this.#host.app.stock !== undefined;
  }

  /** Gives whether all of it was kept. */
  async #keepSpare(): Promise<boolean> {
    if (!this.#keepsSpares) return false;
    // What was typed for a deleted instance must not stay on the device unseen.
    if (hasCode(this.error, 'NOT_FOUND') && !this.#fromSpare) return false;
    this.#spareWritten = true;
    const spare = { draft: this.#draft, files: this.attachments.unstored(this.typed) };
    const [kept] = await Promise.allSettled([keepSpare(this.#key, spare)]);
    return kept.status === 'fulfilled';
  }

  #dropSpare(): void {
    if (this.#spareWritten) dropSpare(this.#key, this.formId);
    this.#spareWritten = this.hasSpare = false;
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
