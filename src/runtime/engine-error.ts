import type { Message } from '../messages/message.js';
import { wordProblem } from '../messages/word-problem.js';
import type { Failure, FailureCode } from '../protocol/failure.js';
import type { FieldProblem } from '../workflow/fields/field.js';

/** What every failed call to a runtime rejects with. Its message is in English, and fit to show. */
export class EngineError extends Error {
  override readonly name = 'EngineError';
  readonly code: FailureCode;
  /** The message as data, for a program that words it differently. */
  readonly fact: Message;
  /** For an answer that was refused: what is wrong with each field. */
  readonly fields: readonly (FieldProblem & { readonly message: string })[] | undefined;

  constructor({ code, message, fields }: Failure, options?: ErrorOptions) {
    super(wordProblem(message), options);
    this.code = code;
    this.fact = message;
    this.fields = fields?.map((field) => ({ ...field, message: wordProblem(field.message) }));
  }
}
