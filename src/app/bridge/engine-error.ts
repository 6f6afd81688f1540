import type { Failure, FailureCode } from '../../protocol/failure.js';

/** What every failed call to the engine rejects with. Its message is fit to show. */
export class EngineError extends Error implements Failure {
  override readonly name = 'EngineError';
  readonly code: FailureCode;
  readonly fields: Failure['fields'];

  constructor({ code, message, fields }: Failure & { readonly message: string }) {
    super(message);
    this.code = code;
    this.fields = fields;
  }
}

/** Goes by the name, since an engine that a host supplies has an error class of its own. */
export function isEngineError(error: unknown): error is EngineError {
  return error instanceof Error && error.name === 'EngineError';
}

export function hasCode(error: unknown, ...codes: FailureCode[]): boolean {
  return isEngineError(error) && codes.includes(error.code);
}
