import type { Actor } from '../engine/command.js';
import type { GivenBy } from '../engine/commands/table.js';
import type { Status } from '../engine/state.js';
import type { JsonObject } from '../expression/json.js';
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

/** What a person can do to an instance at home, besides answering. */
export type Operation = GivenBy<'operator'>;

export type OperationRequest = Authored & Operation & { readonly instanceId: string };

/** The command is committed to disk. */
export interface Receipt {
  readonly instanceId: string;
  readonly status: Status;
  /** This device holds a copy, so home has yet to confirm the command. */
  readonly pending: boolean;
}

export interface CommandsApi {
  start(request: StartRequest): Promise<Receipt>;
  answer(request: AnswerRequest): Promise<Receipt>;
  /** Events are kept for receivers that look back, unless `keep` is false. */
  operate(request: OperationRequest): Promise<Receipt>;
}
