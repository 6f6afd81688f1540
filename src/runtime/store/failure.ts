import { fact } from '../../messages/fact.js';
import { causeOf, type Message } from '../../messages/message.js';
import type { Failure, FailureCode } from '../../protocol/failure.js';
import { StoreError } from './store.js';

/** A failure that the runtime expects, with a message for the person. */
export class HostError extends Error {
  override readonly name = 'HostError';
  readonly code: FailureCode;
  readonly fields: Failure['fields'];

  constructor(
    code: FailureCode,
    readonly fact: Message,
    fields?: Failure['fields'],
  ) {
    super(typeof fact === 'string' ? fact : fact.code);
    this.code = code;
    this.fields = fields;
  }
}

/** A transaction acted on a cached instance that was out of date. It is undone, and runs again from what is stored. */
export class StaleCache extends Error {
  override readonly name = 'StaleCache';
}

export const instanceNotFound = () => new HostError('NOT_FOUND', fact('runtime.instanceNotFound'));
export const workflowNotFound = () => new HostError('NOT_FOUND', fact('runtime.workflowNotFound'));

/** Something that should never happen has, such as a stored row going missing. */
export function unexpected(cause: Message): HostError {
  return new HostError('INTERNAL', fact('runtime.unexpected', { cause }));
}

export function refused({ code, message, fields }: Failure): HostError {
  return new HostError(code, message, fields);
}

/** The cache does not say which commands the log has, so a repeated one shows only when its key is added again. */
export function isStaleCache(error: unknown): boolean {
  return error instanceof StaleCache || (error instanceof StoreError && error.kind === 'duplicate');
}

export function toFailure(error: unknown): Failure {
  if (error instanceof HostError) return { code: error.code, message: error.fact, fields: error.fields };
  const cause = causeOf(error);
  const kind = error instanceof StoreError ? error.kind : undefined;
  const name = error instanceof Error ? error.name : undefined;
  // A browser can also run out of room for a file that is being put together.
  if (kind === 'full' || name === 'QuotaExceededError') return { code: 'STORAGE_FULL', message: fact('store.full') };
  if (kind === 'failed') return { code: 'STORAGE_FAILED', message: fact('store.failed', { cause }) };
  if (name === 'FileError' || name === 'Refused') return { code: 'BAD_FILE', message: cause };
  return toFailure(unexpected(cause));
}

/** For work on many instances: gives undefined for one that is damaged. If storage itself fails, so does this. */
export async function unlessDamaged<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (toFailure(error).code.startsWith('STORAGE_')) throw error;
    return undefined;
  }
}
