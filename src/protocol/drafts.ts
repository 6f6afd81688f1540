import type { Actor } from '../engine/command.js';
import type { JsonObject } from '../expression/json.js';
import type { TaskRef } from './tasks.js';

/** A task's form, a workflow's start form, or the form of a task that came by link. */
export type FormKey = TaskRef | { readonly workflowId: string } | { readonly linkTask: string };

/** What was typed in one open form. Another tab's or another person's typing is another draft. */
export interface Draft {
  /** The id that the form will submit under. Once it has, its late saves are ignored. */
  readonly formId: string;
  /** As typed: they need not be valid. */
  readonly values: JsonObject;
  /** The name of the person who typed them. */
  readonly by?: string | undefined;
  /** Their profile's id. A draft from a file, or from version 1 of the database, has only the name. */
  readonly profile?: string | undefined;
}

export interface SavedDraft extends Draft {
  /** Each save of a draft is later than the one before, whatever the clock says. */
  readonly savedAt: number;
}

/** A draft as it stood after one save. */
export type DraftVersion = Pick<SavedDraft, 'formId' | 'savedAt'>;

export interface DraftSave extends Draft {
  /** The draft that the form opened with. This one takes its place, unless it has been saved again since. */
  readonly continues?: DraftVersion | undefined;
}

export interface FoundDraft extends SavedDraft {
  /** `absent`: its author has no profile on this device. */
  readonly author: 'self' | 'other' | 'absent';
}

/** Wherever a call takes `people`, they are the device's profiles, with the one that asks first. */
export interface DraftsApi {
  /**
   * The draft that a form opens with: the person's own latest or, with none, the latest of an absent author.
   * A draft outlives its task's withdrawal, and an answer from any other form.
   */
  getDraft(form: FormKey, people?: readonly Actor[]): Promise<FoundDraft | undefined>;
  /** Everyone's drafts of the form, latest first. */
  listDrafts(form: FormKey, people?: readonly Actor[]): Promise<FoundDraft[]>;
  /** The latest draft left on another visit of the same step, which can prefill this one. */
  getEarlierDraft(task: TaskRef): Promise<SavedDraft | undefined>;
  saveDraft(form: FormKey, draft: DraftSave): Promise<void>;
  /** Removes the drafts with these ids, or all of the form's, and frees the attachments that only they used. */
  discardDraft(form: FormKey, formIds?: readonly string[]): Promise<void>;
  /** Stores the bytes once, for this form until it is submitted or discarded. Gives their SHA-256 in hex. */
  putAttachment(form: FormKey, file: Blob): Promise<string>;
  getAttachment(hash: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
}
