import type { Actor } from '../engine/command.js';
import type { GivenBy } from '../engine/commands/table.js';
import type { Status } from '../engine/state.js';
import type { JsonObject } from '../expression/json.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { TaskRef } from './tasks.js';

export interface Authored {
  /** From `crypto.randomUUID()`. An id applies once, however often it is sent: a form keeps one for its life. */
  readonly id: string;
  readonly by?: Actor | undefined;
}

export interface Submission extends Authored {
  /** The `formId` of the draft that the form was filled from, which then goes with the form's own. */
  readonly resumes?: string | undefined;
}

export interface StartRequest extends Submission {
  readonly workflowHash: string;
  readonly inputs: JsonObject;
}

export interface AnswerRequest extends Submission, TaskRef {
  readonly output: JsonObject;
  readonly seen?: string | undefined;
  readonly onBehalfOf?: string | undefined;
}

/** Its form's draft and attachments are kept under `{ instanceId, visit: id }`, with the command's id. */
export interface PressRequest extends Authored, TaskRef {
  readonly edgeId: string;
  /** By field name. */
  readonly output: JsonObject;
}

/** What a person can do to an instance at home, besides answering. */
export type Operation = Exclude<GivenBy<'operator'>, { readonly type: 'migrate' }>;

export type OperationRequest = Authored & Operation & { readonly instanceId: string };

/** The command is committed to disk. */
export interface Receipt {
  readonly instanceId: string;
  readonly status: Status;
  /** This device holds a copy, so home has yet to confirm the command. */
  readonly pending: boolean;
}

export interface PressReceipt extends Receipt {
  /** Its step had closed. It is kept among the instance's `latePresses`. */
  readonly late: boolean;
}

export interface CommandsApi {
  start(request: StartRequest, languages?: Wanted): Promise<Receipt>;
  answer(request: AnswerRequest, languages?: Wanted): Promise<Receipt>;
  /** Presses a `Button`, at home or on a copy. */
  press(request: PressRequest, languages?: Wanted): Promise<PressReceipt>;
  /** Takes a late press off the instance and out of the inbox. Only at home, or by a team's operator. */
  acknowledgePress(request: Authored & { readonly instanceId: string; readonly press: string }): Promise<Receipt>;
  /** Events are kept for receivers that look back, unless `keep` is false. */
  operate(request: OperationRequest): Promise<Receipt>;
}
