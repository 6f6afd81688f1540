import type { RefusalCode } from '../engine/refusal.js';
import type { Message } from '../messages/message.js';
import type { FieldProblem } from '../workflow/fields/field.js';

export type FailureCode =
  | RefusalCode
  /** The instance or workflow is not on this device. */
  | 'NOT_FOUND'
  | 'ATTACHMENT_MISSING'
  /** The team's roster, or the device's place in the team, does not allow it. */
  | 'NOT_ALLOWED'
  /** The team's server could not be used; the message says why. */
  | 'TEAM_TROUBLE'
  /** A file cannot be imported or written; the message says why. */
  | 'BAD_FILE'
  /** Nothing was saved, as the disk is full. */
  | 'STORAGE_FULL'
  /** Nothing was saved, as the browser's storage failed. */
  | 'STORAGE_FAILED'
  /** The browser has erased the app's data since this tab opened it. */
  | 'STORAGE_CLEARED'
  /** A newer version of the app has upgraded the database: this tab must reload. */
  | 'OUTDATED'
  /** The worker did not answer. The call may have been applied: repeat it under the same id. */
  | 'UNAVAILABLE'
  | 'INTERNAL';

/** Why a call failed. The message is written for the person at the screen. */
export interface Failure {
  readonly code: FailureCode;
  readonly message: Message;
  readonly fields?: readonly FieldProblem[] | undefined;
}
