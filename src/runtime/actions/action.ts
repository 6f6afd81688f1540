import type { ActionResult } from '../../engine/command.js';
import type { JsonObject } from '../../expression/json.js';
import type { Field } from '../../workflow/fields/field.js';

/** Milliseconds that an attempt may take. */
export const TIMEOUT = { usual: 30_000, longest: 300_000 } as const;

/** One attempt at one visit of an action step. */
export interface Job {
  /** The step's inputs, resolved when the visit opened: the same for every attempt. */
  readonly inputs: JsonObject;
  /** The names of the outputs that the step declares. */
  readonly outputs: readonly string[];
  /** Those outputs as they are declared, with their types. */
  readonly fields: readonly Field[];
  /** The same for all attempts with these inputs. Use it to make the effect happen once. */
  readonly key: string;
  /** Aborts at the timeout. */
  readonly signal: AbortSignal;
  /** `fetch`, held to the action's origin, with the idempotency key and no credentials or redirects. */
  readonly send: (url: string, init?: RequestInit) => Promise<Response>;
}

export interface Done {
  /** Merged into the context. */
  readonly output?: JsonObject;
  /** Shown to the person, and stored in the same transaction as the result. */
  readonly notice?: { readonly title?: string | undefined; readonly message: string };
}

/** A failure that says what should follow. Any other error leaves that to the step's retry policy. */
export class ActionError extends Error {
  override readonly name = 'ActionError';

  constructor(
    message: string,
    readonly advice: Pick<ActionResult, 'permanent' | 'retryAfter'> = { permanent: true },
  ) {
    super(message);
  }
}

export interface Action {
  /** Where it sends data. It then waits until the device is online and the person has allowed that origin. */
  originOf?(inputs: JsonObject): string | undefined;
  timeoutOf?(inputs: JsonObject): number | undefined;
  /** Throwing fails the attempt, with the error's message. The step's retry policy decides what follows. */
  run(job: Job): Promise<Done> | Done;
}
