import { messageOf } from '../../engine/refusal.js';
import { causeOf, type Message } from '../../messages/message.js';
import type { Failure, FailureCode } from '../../protocol/failure.js';

/** A failure that the worker expects, with a message for the person. */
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

/** A transaction took something for granted that was not so. It is undone, and runs again without guessing. */
export class WrongGuess extends Error {
  override readonly name = 'WrongGuess';
}

function notFound(what: string): HostError {
  return new HostError('NOT_FOUND', `This ${what} is not on this device. It may have been deleted.`);
}

export const instanceNotFound = () => notFound('instance');
export const workflowNotFound = () => notFound('workflow');

export function storageCleared(): HostError {
  const message =
    'The browser has erased this app’s stored data. Download open answers, then reload and restore a backup.';
  return new HostError('STORAGE_CLEARED', message);
}

/** The usual advice would not do: nothing can be backed up or deleted before the database opens. */
export function tooFullToOpen(): HostError {
  const message =
    'This device’s storage is too full to open the app’s data, which is unharmed. Free some space, then reload.';
  return new HostError('STORAGE_FULL', message);
}

export function refused({ code, message, fields }: Failure): HostError {
  return new HostError(code, message, fields);
}

/** The names of an error and of all that it wraps: a full disk can arrive inside an abort. */
function namesIn(error: unknown): string[] {
  if (!(error instanceof Error)) return [];
  const inner = 'inner' in error ? [error.inner] : [];
  const failures: unknown[] = 'failures' in error && Array.isArray(error.failures) ? error.failures : [];
  return [error.name, ...[...inner, ...failures].flatMap(namesIn)];
}

/** A guess that a key is free shows as wrong when the row is added. */
export function isWrongGuess(error: unknown): boolean {
  return namesIn(error).some((name) => name === 'WrongGuess' || name === 'ConstraintError');
}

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

export function toFailure(error: unknown): Failure {
  if (error instanceof HostError) return { code: error.code, message: error.fact, fields: error.fields };
  const names = namesIn(error);
  const cause = messageOf(error);
  if (names.includes('QuotaExceededError')) {
    const message = 'Not saved: this device’s storage is full. Free some space, or back up and delete old instances.';
    return { code: 'STORAGE_FULL', message };
  }
  if (names.includes('VersionError')) {
    return { code: 'OUTDATED', message: 'A newer version of the app has updated the data. Reload this page to go on.' };
  }
  if (names.some((name) => LOST_CONNECTION.has(name))) {
    const message = `Not saved: the browser’s storage failed (${cause}). Try again, or reload the page.`;
    return { code: 'STORAGE_FAILED', message };
  }
  if (names.includes('FileError') || names.includes('Refused')) return { code: 'BAD_FILE', message: causeOf(error) };
  return { code: 'INTERNAL', message: `Something went wrong, and nothing was changed: ${cause}` };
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
