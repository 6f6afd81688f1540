import type { JsonObject } from '../../src/expression/json.js';

/** Milliseconds that an attempt may take. */
export const TIMEOUT = { usual: 30_000, longest: 300_000 } as const;

/** One attempt at one visit of an action step. */
export interface Job {
  /** The step's inputs, resolved when the visit opened: the same for every attempt. */
  readonly inputs: JsonObject;
  /** The names of the outputs that the step declares. */
  readonly outputs: readonly string[];
  /** The visit's id. An attempt can be repeated, so use this to make its effect happen once. */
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

export interface Action {
  /** Where it sends data. It then waits until the device is online and the person has allowed that origin. */
  originOf?(inputs: JsonObject): string | undefined;
  timeoutOf?(inputs: JsonObject): number | undefined;
  /** Throwing fails the attempt, with the error's message. The step's retry policy decides what follows. */
  run(job: Job): Promise<Done> | Done;
}
