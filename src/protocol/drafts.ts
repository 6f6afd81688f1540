import type { JsonObject } from '../expression/json.js';
import type { TaskRef } from './tasks.js';

/** A task's form, or a workflow's start form. */
export type FormKey = TaskRef | { readonly workflowId: string };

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
  readonly savedAt: number;
}

export interface DraftsApi {
  /** A draft outlives its task's withdrawal, and an answer from any other form. */
  getDraft(form: FormKey): Promise<SavedDraft | undefined>;
  /** The latest draft left on another visit of the same step, which can prefill this one. */
  getEarlierDraft(task: TaskRef): Promise<SavedDraft | undefined>;
  saveDraft(form: FormKey, draft: Draft): Promise<void>;
  /** Also frees the attachments that only this form used. */
  discardDraft(form: FormKey): Promise<void>;
  /** Stores the bytes once, for this form until it is submitted or discarded. Gives their SHA-256 in hex. */
  putAttachment(form: FormKey, file: Blob): Promise<string>;
  getAttachment(hash: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
}
