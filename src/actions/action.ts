// The contract of an action type. The app's worker, a runtime in Node, a host's page and the library all use it.
import type { ActionResult } from '../engine/command.js';
import type { ExecutorCall } from '../engine/library/options.js';
import type { Json, JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { Attachment } from '../workflow/fields/attachment.js';
import type { Field } from '../workflow/fields/field.js';

/** Milliseconds that an attempt may take. */
export const TIMEOUT = { usual: 30_000, longest: 300_000 } as const;

/** One attempt at one visit of an action step. It has all that the library gives an executor. */
export interface Job extends ExecutorCall {
  /** The names of the outputs that the step declares. */
  readonly outputs: readonly string[];
  /** Those outputs as they are declared, with their types. */
  readonly fields: readonly Field[];
  /** Aborts at the timeout, and when the runtime closes. */
  readonly signal: AbortSignal;
  /** `fetch`, held to the action's origin, with the idempotency key and no credentials or redirects. */
  readonly send: (url: string, init?: RequestInit) => Promise<Response>;
  /** The bytes of a file that a person attached to this instance. It rejects for any other value. */
  readonly readAttachment: (attachment: Json | undefined) => Promise<Uint8Array<ArrayBuffer>>;
}

/** How an attempt ended. Its status is `completed` unless it says otherwise. */
export interface Done extends Partial<ActionResult> {
  /** Shown to the person, and stored in the same transaction as the result. */
  readonly notice?: { readonly title?: string | undefined; readonly message: string } | undefined;
}

/** Throwing fails the attempt, with the error's message. The step's retry policy decides what follows. */
export type Perform = (job: Job) => Done | void | PromiseLike<Done | void>;

export interface Action {
  /** What the designer calls it. */
  readonly label?: string | undefined;
  /** The designer's help text for it. */
  readonly description?: string | undefined;
  /** The names of the inputs that the designer offers. */
  readonly inputs?: readonly string[] | undefined;
  /** Where it sends data. It then waits until the device is online and the person has allowed that origin. */
  originOf?(inputs: JsonObject): string | undefined;
  /** Milliseconds. */
  timeoutOf?(inputs: JsonObject): number | undefined;
  readonly run: Perform;
}

/** Action types by name. A function stands for an action that has only `run`. */
export type Actions = Readonly<Record<string, Action | Perform>>;

/** Gives an attachment's bytes, or nothing if they are not there. */
export type AttachmentReader = (
  attachment: Attachment,
  instanceId: string,
) => Uint8Array | null | undefined | PromiseLike<Uint8Array | null | undefined>;

/** A failure that says what should follow. Any other error leaves that to the step's retry policy. */
export class ActionError extends Error {
  override readonly name = 'ActionError';

  constructor(
    readonly fact: Message,
    readonly advice: Pick<ActionResult, 'permanent' | 'retryAfter'> = { permanent: true },
  ) {
    super(typeof fact === 'string' ? fact : fact.code);
  }
}
