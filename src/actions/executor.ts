// Actions as executors of the library's `WorkflowEngine`.
import type { Executor } from '../engine/library/options.js';
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import { word } from '../messages/word.js';
import type { Action, AttachmentReader, Perform } from './action.js';
import { readAction } from './action-types.js';
import { attempt, originOf } from './attempt.js';
import { http } from './http.js';
import { type Fetch, webOrigin } from './send.js';

export interface ExecutorOptions {
  /** Nothing is sent to any other origin. Each is an origin, or any address on it. */
  readonly allowedOrigins?: readonly string[] | undefined;
  /** Without it, a step that sends an attachment's bytes fails. */
  readonly readAttachment?: AttachmentReader | undefined;
  readonly fetch?: Fetch | undefined;
}

function readOrigins(addresses: unknown): Set<string> {
  const refuse = (given: unknown) => new TypeError(word(fact('action.wrongAllowed', { given: String(given) })));
  if (!Array.isArray(addresses)) throw refuse(addresses);
  return new Set(
    addresses.map((address: unknown) => {
      const origin = webOrigin(address);
      if (!origin || origin.includes('*')) throw refuse(address);
      return origin;
    }),
  );
}

function checked(action: Action | Perform): Action {
  try {
    return readAction('', action);
  } catch (cause) {
    throw new TypeError(word(causeOf(cause)));
  }
}

/** The library has no outbox and no inbox: an origin that cannot be reached fails the attempt, and a notice is dropped. */
export function toExecutor(given: Action | Perform, options: ExecutorOptions = {}): Executor {
  const {
    allowedOrigins = [],
    readAttachment = () => undefined,
    fetch = (request) => globalThis.fetch(request),
  } = options;
  const action = checked(given);
  const allowed = readOrigins(allowedOrigins);
  return async (call) => {
    const origin = originOf(action, call.inputs);
    if (origin !== undefined && !allowed.has(origin)) {
      return { status: 'failed', error: word(fact('action.notAllowed', { origin })), permanent: true };
    }
    const { error, ...result } = (await attempt(action, call, { fetch, origin, readAttachment })).result;
    return error === undefined ? result : { ...result, error: word(error) };
  };
}

/** The app's own `http` action. */
export function httpExecutor(options?: ExecutorOptions): Executor {
  return toExecutor(http, options);
}
