import type { FieldProblem } from '../workflow/fields/field.js';
import type { Instance } from './instance.js';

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
  | 'HOME_ONLY'
  | 'TOO_LARGE';

/** Why a command was not taken. Nothing has changed. */
export interface Refusal {
  readonly code: RefusalCode;
  readonly message: string;
  readonly fields?: readonly FieldProblem[] | undefined;
}

/** A refusal as the library throws it. */
export class WorkflowError extends Error implements Refusal {
  override readonly name = 'WorkflowError';
  readonly code: RefusalCode;
  readonly fields: readonly FieldProblem[] | undefined;
  /** The instance as due timers left it, if they fired before the command was refused. */
  declare readonly instance?: Instance;

  constructor(code: RefusalCode, message: string, fields?: readonly FieldProblem[]) {
    super(message);
    this.code = code;
    this.fields = fields;
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}
