import type { Json, JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { OccurrenceName } from './state.js';

export interface Actor {
  readonly name: string;
  readonly groups?: readonly string[] | undefined;
  /** The person's profile, which stays the same through a change of name. */
  readonly id?: string | undefined;
  /** Tasks that were given to one of these names, or claimed under it, are still this person's. */
  readonly formerNames?: readonly string[] | undefined;
  /** A team's roster lists other people for the device too, and any of them could have used this name. */
  readonly sharedDevice?: true | undefined;
}

export interface ActionResult {
  readonly status: 'completed' | 'failed' | 'pending';
  readonly output?: JsonObject | null | undefined;
  /** Why it failed. */
  readonly error?: Message | undefined;
  /** It would only fail again, so the retry policy makes no further attempt. */
  readonly permanent?: boolean | undefined;
  /** The next attempt waits at least this many milliseconds. */
  readonly retryAfter?: number | undefined;
}

export type Resolution = 'fire' | 'retry' | 'skip' | 'cancel';

/** A person's answer to a task. */
export interface Answer {
  readonly type: 'answer';
  readonly visit: string;
  /** Keyed by field name. Keys that the task does not declare are dropped. */
  readonly output: JsonObject;
  readonly onBehalfOf?: string | undefined;
  /** The task's `seen` where the person answered; the answer is refused if it differs here. */
  readonly seen?: string | undefined;
  /** Marks an answer given on a copy, at this time by that device's clock. */
  readonly answeredAt?: number | undefined;
  /** Marks a reply to a link, by the public key of that link. */
  readonly link?: string | undefined;
  /** The language that the person read the form in, if the workflow has several. */
  readonly language?: string | undefined;
}

/** A person presses a button. */
export interface Press {
  readonly type: 'press';
  /** The visit of the step that has the edge. */
  readonly visit: string;
  readonly edgeId: string;
  /** Keyed by field name. Keys that the button does not declare are dropped. */
  readonly output: JsonObject;
  /** Marks a press on a copy, at this time by that device's clock. */
  readonly answeredAt?: number | undefined;
  /** If the step has closed, the press is not refused but kept among the `latePresses`. */
  readonly keep?: boolean | undefined;
  readonly language?: string | undefined;
}

/** New node ids by old, where they differ. */
export type NodeMap = Readonly<Record<string, string>>;

export type Instruction =
  /** `team` is the id of the team whose instance it is. The engine makes nothing of it. */
  | {
      readonly type: 'start';
      readonly instanceId: string;
      readonly context: JsonObject;
      readonly team?: string | undefined;
      readonly occurrence?: OccurrenceName | undefined;
      readonly language?: string | undefined;
    }
  | Answer
  | Press
  /** Takes a late press, named by its command's id, off the instance. */
  | { readonly type: 'acknowledge'; readonly press: string }
  /** `visit` is that of the for-each step as a whole. */
  | { readonly type: 'add-item'; readonly visit: string; readonly item: Json }
  /** Moves the instance between the versions with these hashes. The step must be given the new one. */
  | { readonly type: 'migrate'; readonly from: string; readonly to: string; readonly nodeMap: NodeMap }
  /** An effect's outcome. It draws on the budget of the command that led to it. */
  | { readonly type: 'result'; readonly visit: string; readonly attempt: number; readonly result: ActionResult }
  /** Records that an action's request is about to leave the device. */
  | { readonly type: 'dispatch'; readonly visit: string }
  /** The host finishes any waiting step itself. */
  | {
      readonly type: 'complete';
      readonly visit: string;
      readonly result: ActionResult;
      readonly onBehalfOf?: string | undefined;
    }
  /** Goes to every receiver that matches. With `keep`, also to later ones that look back. */
  | { readonly type: 'event'; readonly event: JsonObject; readonly keep?: boolean | undefined }
  /** Only fires the timers that are due, as every command does first. */
  | { readonly type: 'tick' }
  /** Claims (to oneself), reassigns (to another, or to anyone with `reassign`) or releases (null) a task. */
  | {
      readonly type: 'assign';
      readonly visit: string;
      readonly to: string | null;
      readonly reassign?: boolean | undefined;
    }
  /** Moves the timeout or the wait of a visit, or the timeout of an open join. A time that has passed ends it now. */
  | {
      readonly type: 'reschedule';
      readonly subject: string;
      readonly kind: 'timeout' | 'wait' | 'due';
      readonly to: number;
    }
  /** Records that a copy is out with these visits, or with all open ones. */
  | { readonly type: 'send'; readonly visits?: readonly string[] | undefined }
  /** Lets whoever holds the private half of `key` answer a task: under the name `to`, if that is given. */
  | { readonly type: 'link'; readonly visit: string; readonly key: string; readonly to?: string | undefined }
  | { readonly type: 'revoke-link'; readonly visit: string; readonly key: string }
  /** Fires the timeout of a visit or open join now: how a held deadline is closed. */
  | { readonly type: 'expire'; readonly subject: string }
  /** Runs an action that awaits a retry now. */
  | { readonly type: 'retry'; readonly visit: string }
  /** Fires an open join with what has arrived. */
  | { readonly type: 'fire'; readonly join: string }
  | {
      readonly type: 'resolve';
      readonly incident: string;
      readonly resolution: Resolution;
      /** Changed values, by context key, for `retry`; the step's outputs for `skip`. */
      readonly values?: JsonObject | undefined;
    }
  | { readonly type: 'cancel-branch'; readonly visit: string }
  | { readonly type: 'cancel' };

export type CommandType = Instruction['type'];

export type CommandOf<T extends CommandType> = Extract<Instruction, { readonly type: T }>;

export interface Stamp {
  readonly id: string;
  /** Epoch milliseconds: the only clock that a step sees. */
  readonly at: number;
  readonly by?: Actor | undefined;
  readonly device?: string | undefined;
}

export type Command = Instruction & Stamp;

/** Outward work for the host, which reports back with a `result` command. */
export interface Effect {
  readonly visit: string;
  /** The idempotency key, where it is not the visit's id. It is the same for all attempts with the same inputs. */
  readonly key?: string;
  readonly attempt: number;
  readonly nodeId: string;
  readonly actionType: string;
  readonly inputs: JsonObject;
}
