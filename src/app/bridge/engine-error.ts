import { word } from '../../messages/word.js';
import type { Failure, FailureCode } from '../../protocol/failure.js';

/** What every failed call to the engine rejects with. Its message is fit to show. */
export class EngineError extends Error implements Failure {
  override readonly name = 'EngineError';
  readonly code: FailureCode;
  readonly fields: Failure['fields'];

  constructor({ code, message, fields }: Failure) {
    super(word(message));
    this.code = code;
    this.fields = fields;
  }
}

export function hasCode(error: unknown, ...codes: FailureCode[]): boolean {
  return error instanceof EngineError && codes.includes(error.code);
}
