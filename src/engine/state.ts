// The live part of an instance. It is plain JSON, and a step never changes a record in place: a
// record that a step did not touch keeps its identity, so a store can write only what differs.
import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';

export type Status = 'waiting' | 'completed' | 'failed' | 'cancelled';

export interface State {
  readonly id: string;
  readonly workflowId: string;
  /** The content hash of the definition that the instance is pinned to. */
  readonly workflowHash: string;
  readonly status: Status;
  readonly failureReason?: Message;
  readonly createdOn: string;
  readonly updatedOn: string;
  readonly context: JsonObject;
  readonly activeBranches: readonly Token[];
  readonly incidents: readonly Incident[];
  readonly passes: readonly Pass[];
  readonly joins: readonly OpenJoin[];
  readonly arrivals: readonly Arrival[];
  /** The length of the history, and so the next entry's `seq`. */
  readonly entries: number;
  /** The end that the instance is known by: the last one reached, or a bad one. Side work's ends do not count. */
  readonly endNodeId?: string;
  /** Transitions used since the last command that was not an action's result. */
  readonly spent?: number;
  /** Who answered the steps that a `distinctFrom` or an `assigneeFrom` names, by node id, the latest last. */
  readonly authors?: Readonly<Record<string, readonly string[]>>;
  /** The profiles behind those names, so that a new name does not make a new person. */
  readonly authorIds?: readonly { readonly name: string; readonly id: string }[];
  /** The workflow's action types that were outward work where it started. The others are tasks, on every device. */
  readonly outward?: readonly string[];
  /** Who last wrote each key, for the steps that can run again. Absent if the workflow has none. */
  readonly writes?: readonly Write[];
  /** Events kept for receivers that open later and look back. */
  readonly events?: readonly KeptEvent[];
}

export interface Write {
  readonly key: string;
  readonly nodeId: string;
  /** The history entry of the visit that wrote it. */
  readonly seq: number;
  /** It replaced a value that was given before the loop. */
  readonly corrects?: true;
}

/** Where something stands among the passes, and what it carries. */
export interface Place {
  /** The innermost pass that it belongs to. */
  readonly pass?: string | undefined;
  /** The edge of that pass's split which names its branch. */
  readonly via?: string | undefined;
  /** It came out of one of that pass's joins; `via` is then the join's first edge. */
  readonly joined?: true | undefined;
  /** What steps wrote on its way since that pass began. Only keys that are read from `branch`. */
  readonly values?: JsonObject | undefined;
}

export type Awaited =
  /** An answer: a human task, or an action that the host leaves to a person. */
  | 'person'
  /** The result of an effect that was handed to the host. */
  | 'effect'
  /** The result of an action whose executor said `pending`. */
  | 'result'
  | 'event'
  | 'time'
  | 'retry'
  | 'operator'
  /** Only in a copy's view: the step is marked `confirmedOnly`. */
  | 'confirmation';

export interface Token extends Place {
  /** The visit's id. */
  readonly id: string;
  readonly nodeId: string;
  /** Apitomy's readable name for the branch. It is not unique. */
  readonly branchId: string;
  /** The visit's history entry. */
  readonly seq: number;
  readonly awaits: Awaited;
  readonly timers?: readonly Timer[] | undefined;
  /** Present when a person is awaited. */
  readonly task?: Task | undefined;
  /** An action's resolved inputs, which every attempt sends unchanged. */
  readonly inputs?: JsonObject | undefined;
  /** An action's current attempt or, while it awaits a retry, its next. */
  readonly attempt?: number | undefined;
  /** An action's idempotency key, once an operator has changed its inputs. Until then that is the visit's id. */
  readonly key?: string | undefined;
  /** An action's request has left the device at least once. */
  readonly dispatched?: true | undefined;
  /** A copy on another device may answer this visit. */
  readonly out?: true | undefined;
}

export interface Task {
  /** A fingerprint of what the task asks and shows, frozen when the visit opened. */
  readonly seen: string;
  /** Who may answer: this person and these groups. Absent means anyone; empty means nobody. */
  readonly audience?: Audience | undefined;
  /** Who has the task now, by the definition, a claim or a reassignment. */
  readonly assignee?: string | undefined;
  readonly priority?: number | undefined;
  /** When it is wanted: its `due` or its timeout, whichever is first. Epoch milliseconds. */
  readonly due?: number | undefined;
  /** When a join last reminded it. */
  readonly reminded?: number | undefined;
  /** The deadline that has passed and is held for answers from copies. */
  readonly held?: number | undefined;
}

export interface Audience {
  readonly person?: string;
  readonly groups?: readonly string[];
}

export type Timer =
  | { readonly kind: 'wait' | 'retry'; readonly due: number }
  | { readonly kind: 'timeout'; readonly due: number; readonly held?: true }
  | { readonly kind: 'edge'; readonly due: number; readonly edgeId: string; readonly slot: number };

/** One trip through a split. Its place is the one that the token had when it got there. */
export interface Pass extends Place {
  /** The id of the split's visit. */
  readonly id: string;
  readonly nodeId: string;
  readonly branchId: string;
  /** The history entry of that visit; kept where steps can run again. */
  readonly seq?: number | undefined;
}

export interface OpenJoin {
  /** The id that the join's visit gets if it fires. */
  readonly id: string;
  readonly nodeId: string;
  readonly pass: string;
  /** How many branches the split sent toward it; kept for `percent` and `majority`. */
  readonly sent?: number | undefined;
  /** When the first token arrived; kept if the join has a timeout. */
  readonly since?: number | undefined;
  /** When its next reminder or its timeout is due. */
  readonly due?: number | undefined;
  /** How many of its reminders have been given. */
  readonly reminders?: number | undefined;
  /** The first edges of the branches that were sent and will not arrive; kept where steps can run again. */
  readonly lost?: readonly string[] | undefined;
  /** A branch came after the deadline, while that was held, and was dropped. */
  readonly late?: true | undefined;
  /** The deadline that an operator gave it, in place of its own. */
  readonly movedTo?: number | undefined;
  /** Its timeout is past: held for answers from copies, or spent on an incident. */
  readonly overdue?: 'held' | 'spent' | undefined;
}

export interface Arrival {
  /** The id that the token's next visit would have had. */
  readonly id: string;
  readonly join: string;
  /** The edge into the join; absent after an error handler's jump. */
  readonly edgeId?: string | undefined;
  /** The history entry of the visit that it came from. */
  readonly from: number;
  /** The branch's name: the split edges taken since the join's split. */
  readonly branch: readonly string[];
  readonly values?: JsonObject | undefined;
  /** A quorum's condition for this token; absent if it threw. */
  readonly vote?: boolean | undefined;
}

/** What the step was doing when it failed, and so what a retry does again. */
export type Stage = 'enter' | 'run' | 'route';

export interface Incident {
  readonly id: string;
  readonly nodeId: string;
  readonly code: string;
  readonly message: Message;
  /** The id of the token or open join that it stops. */
  readonly subject: string;
  /** Present for a step's incident, absent for a join's. */
  readonly stage?: Stage | undefined;
  /** For a join whose expression failed on one branch: the edge by which that branch arrived. */
  readonly edgeId?: string | undefined;
  /** The id of that branch's arrival. A retry's values go to it. */
  readonly arrival?: string | undefined;
}

export interface KeptEvent {
  readonly event: JsonObject;
  readonly at: number;
  /** Receivers that took it; a loop does not take one event twice. */
  readonly takenBy: readonly string[];
}
