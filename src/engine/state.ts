// The live part of an instance. It is plain JSON, and a step never changes a record in place: a
// record that a step did not touch keeps its identity, so a store can write only what differs.
import type { Json, JsonObject } from '../expression/json.js';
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
  /** The tokens of open for-each steps and subflows. Only what is inside them stands in `activeBranches`. */
  readonly containers?: readonly Token[];
  /** Items that wait for their turn, each list's in order. */
  readonly queued?: readonly QueuedItem[];
  /** Who has answered which item, in the open lists that are `distinct`. */
  readonly answerers?: readonly Answerer[];
  /** The steps that a button has closed, and that the instance has neither come back to nor gone past. */
  readonly stops?: readonly Stop[];
  /** Presses that found their step closed, until someone acknowledges them. */
  readonly latePresses?: readonly LatePress[];
  /** The versions that the instance was moved from, oldest first. */
  readonly versions?: readonly EarlierVersion[];
  /** Present if it was started for a schedule. */
  readonly occurrence?: OccurrenceState;
}

/** One date of a schedule and, if that has a list, one row: its key, and what the list called it. */
export interface OccurrenceName {
  readonly scheduleId: string;
  readonly date: string;
  readonly row?: string | undefined;
  readonly label?: string | undefined;
}

export interface OccurrenceState extends OccurrenceName {
  readonly starter?: { readonly name: string; readonly groups?: readonly string[] | undefined } | undefined;
  /** The node ids of the tasks that the instance opened first. */
  readonly firstSteps?: readonly string[] | undefined;
  readonly doneOn?: string | undefined;
}

export interface Item {
  /** Its position in its list, from 0. */
  readonly index: number;
  readonly value: Json;
}

export interface QueuedItem extends Item {
  /** The id of its list's scope. */
  readonly list: string;
}

export interface Answerer {
  /** The id of the list's scope. */
  readonly list: string;
  readonly index: number;
  /** The person's name as it is compared, and their profile. */
  readonly name: string;
  readonly id?: string | undefined;
}

interface Pressed {
  readonly edgeId: string;
  /** The words on the button. */
  readonly label: string;
  /** The answers to its form, by field name. */
  readonly output: JsonObject;
  readonly by?: string | undefined;
  /** When it was pressed, in epoch milliseconds. */
  readonly at: number;
  /** Its note in the history. */
  readonly seq: number;
}

export interface Stop extends Pressed {
  readonly nodeId: string;
  /** The id of the scope that the step lies in, if any. */
  readonly scope?: string | undefined;
}

export interface LatePress extends Pressed {
  /** The command's id, which `acknowledge` takes. */
  readonly id: string;
  /** Absent if the present version has no such button. */
  readonly nodeId?: string | undefined;
}

export interface EarlierVersion {
  readonly hash: string;
  /** The length of the history when the instance left it. */
  readonly until: number;
  /** Its node ids that the next version has under other names. */
  readonly nodeMap: Readonly<Record<string, string>>;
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
  /** Only among the `containers`: the items of a for-each step, or the end of a subflow. */
  | 'items'
  | 'subflow'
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
  /** For a finished for-each step or subflow: the history entries of the last visits inside it. */
  readonly through?: readonly number[] | undefined;
  /** The context that a called workflow ended with, while its outputs cannot be read from it. */
  readonly returned?: JsonObject | undefined;
  /** How many branches each `keepOpen` edge has sent for a command that has no id. */
  readonly caught?: Readonly<Record<string, number>> | undefined;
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
  /** The links that are out for it, and not revoked. */
  readonly links?: readonly TaskLink[] | undefined;
}

export interface TaskLink {
  /** The public half of its one-off signing key. */
  readonly key: string;
  /** The person whom it is made out to. Without one, whoever replies gives a name. */
  readonly to?: string | undefined;
}

export interface Audience {
  readonly person?: string;
  readonly groups?: readonly string[];
}

export type Timer =
  | { readonly kind: 'wait' | 'retry'; readonly due: number }
  | { readonly kind: 'timeout'; readonly due: number; readonly held?: true }
  | { readonly kind: 'edge'; readonly due: number; readonly edgeId: string; readonly slot: number };

/** One trip through a split, or the inside of a step. Its place is the one that the token had when it got there. */
export interface Pass extends Place {
  /** The id of the split's visit. A scope's is derived from that of its visit. */
  readonly id: string;
  readonly nodeId: string;
  readonly branchId: string;
  /** The history entry of that visit; kept where steps can run again, or a date can fire a join that nothing came to. */
  readonly seq?: number | undefined;
  /** Present if this is the inside of a step. */
  readonly scope?: StepScope | undefined;
}

/** A list holds the items of a for-each step. An item holds one token at that step, which may be a subflow's. */
export type StepScope = ListScope | ItemScope | SubflowScope;

interface Inside {
  /** The visit that it is the inside of, and that visit's history entry. */
  readonly visit: string;
  readonly seq: number;
}

export interface ListScope extends Inside {
  readonly kind: 'list';
  /** The item's name under `each`. */
  readonly as: string;
  readonly count: number;
  /** The items that an operator added. They are among the `count`. */
  readonly added?: readonly Json[] | undefined;
}

/** What an item or a called workflow keeps to itself. */
export interface OwnValues {
  /** An item's is laid over the context around it. A called workflow's is all that it has. */
  readonly context?: JsonObject | undefined;
  readonly writes?: readonly Write[] | undefined;
}

export interface ItemScope extends Inside, Item, OwnValues {
  readonly kind: 'item';
  /** Like the state's, for this item alone. */
  readonly authors?: Readonly<Record<string, readonly string[]>> | undefined;
}

export interface SubflowScope extends Inside, OwnValues {
  readonly kind: 'drawn' | 'called';
  /** Present once a token has reached an end that counts. */
  readonly ended?: Ended | undefined;
}

/** What the tokens that reached a subflow's ends hand to the one that goes on. */
export interface Ended {
  /** The history entries of those ends. */
  readonly through: readonly number[];
  readonly values?: JsonObject | undefined;
  readonly out?: true | undefined;
}

export interface OpenJoin {
  /** The id that the join's visit gets if it fires. */
  readonly id: string;
  readonly nodeId: string;
  readonly pass: string;
  /** How many branches the split sent toward it; kept for `percent` and `majority`. */
  readonly sent?: number | undefined;
  /** When the first token arrived or, for a timeout at a date, when the pass began; kept if it has a timeout. */
  readonly since?: number | undefined;
  /** The instant that its `timeout.at` gave. */
  readonly at?: number | undefined;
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
  /** As a token's. */
  readonly through?: readonly number[] | undefined;
  /** At the join of a for-each step: the item, with what it wrote if the join reads `context`. */
  readonly item?: (Item & Pick<OwnValues, 'context'>) | undefined;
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
