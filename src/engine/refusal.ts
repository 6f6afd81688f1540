import type { Fact, Message } from '../messages/message.js';
import type { FieldProblem } from '../workflow/fields/field.js';

export type RefusalCode =
  | 'INVALID_WORKFLOW'
  | 'INVALID_INSTANCE'
  | 'WORKFLOW_CHANGED'
  | 'INVALID_COMMAND'
  /** Start inputs or an answer break their fields' rules; `fields` says how. */
  | 'INVALID_ANSWER'
  | 'FINISHED'
  /** The visit, join or incident is not open. Its history entry says why. */
  | 'NOT_OPEN'
  /** The task's title, body or inputs are not what the person saw. */
  | 'TASK_CHANGED'
  | 'DEADLINE_PASSED'
  | 'NOT_IN_AUDIENCE'
  | 'NOT_DISTINCT'
  | 'LINK_REVOKED'
  | 'HOME_ONLY'
  /** Something that is open has no counterpart in the other version. */
  | 'CANNOT_MOVE'
  | 'TOO_LARGE';

/** Why a command was not taken. Nothing has changed. */
export interface Refusal {
  readonly code: RefusalCode;
  readonly message: Message;
  readonly fields?: readonly FieldProblem[] | undefined;
}

/** Ends a command that cannot be taken. `step` returns its refusal, and the library throws that as a `WorkflowError`. */
export class Refused extends Error {
  override readonly name = 'Refused';
  readonly refusal: Refusal;

  constructor(
    code: RefusalCode,
    readonly fact: Message,
    fields?: readonly FieldProblem[],
  ) {
    super(code);
    this.refusal = { code, message: fact, ...(fields && { fields }) };
  }
}

/** An error of the engine's own, such as a value that is no due date. */
export class FactError extends Error {
  constructor(readonly fact: Fact) {
    super(fact.code);
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
