// What the errors of IndexedDB and Dexie mean to the runtime.
import { fact } from '../../src/messages/fact.js';
import { causeOf } from '../../src/messages/message.js';
import { HostError } from '../../src/runtime/store/failure.js';
import { StoreError } from '../../src/runtime/store/store.js';

const LOST_CONNECTION = new Set([
  'AbortError',
  'DatabaseClosedError',
  'InvalidStateError',
  'MissingAPIError',
  'OpenFailedError',
  'SecurityError',
  'TimeoutError',
  'TransactionInactiveError',
  'UnknownError',
]);

/** The names of an error and of all that it wraps: a full disk can arrive inside an abort. */
function namesIn(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const inner = 'inner' in error ? [error.inner] : [];
  const failures: unknown[] = 'failures' in error && Array.isArray(error.failures) ? error.failures : [];
  return [error.name, ...[...inner, ...failures].flatMap(namesIn)];
}

/** Dexie's wrapper repeats the message of the browser's own error, twice over. */
function innermost(error: unknown): unknown {
  return error instanceof Error && 'inner' in error && error.inner instanceof Error ? innermost(error.inner) : error;
}

/** Any error that is not about storage comes back as it is. */
export function translated(error: unknown): unknown {
  const names = namesIn(error);
  if (names.includes('QuotaExceededError')) return new StoreError('full', 'The disk is full.', { cause: error });
  if (names.includes('VersionError')) return new HostError('OUTDATED', fact('store.outdated'));
  if (names.includes('ConstraintError')) return new StoreError('duplicate', 'The key is taken.', { cause: error });
  if (!names.some((name) => LOST_CONNECTION.has(name))) return error;
  return new HostError('STORAGE_FAILED', fact('store.browserFailed', { cause: causeOf(innermost(error)) }));
}

export function throwTranslated(error: unknown): never {
  throw translated(error);
}
