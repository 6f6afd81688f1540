import type { Actor } from '../engine/command.js';
import type { Outcome, Visit } from '../engine/history.js';
import type { Refusal } from '../engine/refusal.js';
import type { State, Task } from '../engine/state.js';
import type { Scope } from '../expression/index.js';
import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { Field } from '../workflow/fields/field.js';
import type { ShownField } from '../workflow/labels.js';
import type { Translated, Wanted } from '../workflow/texts/languages.js';
import type { Button, Stopped, StoppedDetail } from './buttons.js';
import type { Page, Paging } from './paging.js';

export interface TaskRef {
  readonly instanceId: string;
  readonly visit: string;
}

/** How a task closed. */
export interface Closing {
  readonly outcome: 'answered' | Outcome;
  readonly at: number;
  /** For an answer given on a copy: when, by that device's clock. */
  readonly answeredAt?: number | undefined;
  readonly by?: string | undefined;
  readonly onBehalfOf?: string | undefined;
  /** Why it went, unless it was answered. */
  readonly reason?: Message | undefined;
  /** Someone answered it on a copy, and home set that answer aside. */
  readonly uncounted?: true;
  /** The id of the command that answered it: a form's own id if that form did. */
  readonly commandId?: string | undefined;
}

/** The people whom `distinctFrom` keeps from a task: their names as they are compared, and the profiles behind them. */
export interface Barred {
  readonly names: readonly string[];
  readonly profiles: NonNullable<State['authorIds']>;
}

/** Times are epoch milliseconds. */
export interface TaskSummary extends TaskRef, Omit<Task, 'seen' | 'links'> {
  readonly title: string;
  readonly nodeId: string;
  readonly workflowId: string;
  readonly workflowName: string;
  readonly instanceTitle: string;
  readonly openedAt: number;
  /** It rests on answers that home has not confirmed. */
  readonly unconfirmed: boolean;
  /** On a copy that is no team's, tasks can be answered but not claimed or reassigned. */
  readonly home: boolean;
  /** Its instance is a team's. */
  readonly team?: true | undefined;
  readonly barred?: Barred | undefined;
  /** While it is open and belongs to an item of a for-each step: that step's visit, and the item's place in the list, from 0. */
  readonly item?: { readonly visit: string; readonly index: number } | undefined;
  /** While it is open: its instance's latest stop. */
  readonly stopped?: Stopped | undefined;
  /** Absent while it is open. */
  readonly closed?: Closing | undefined;
  /** Only in a stored row, and in a `Change`. A call gives one language. */
  readonly translated?:
    | Translated<Pick<TaskSummary, 'title' | 'workflowName' | 'instanceTitle' | 'closed'>>
    | undefined;
}

export interface InboxTask extends TaskSummary {
  readonly hasDraft: boolean;
  /** `distinctFrom` keeps the person who asked from answering it. */
  readonly barsActor?: boolean;
}

export interface TaskDetail extends TaskSummary {
  /** Markdown, with the context's values escaped. */
  readonly body: string | undefined;
  readonly holes: Visit['holes'];
  /** Read-only values, by label. */
  readonly inputs: JsonObject;
  /** How to show each of them. */
  readonly inputFields: readonly ShownField[];
  readonly fields: readonly Field[];
  /** What the fields' rules may read. */
  readonly scope: Scope;
  /** Present when the task stands in for an action that this app cannot run. */
  readonly actionType: string | undefined;
  /** Send it back with the answer. Absent once the task is closed. */
  readonly seen: string | undefined;
  /** Why the person who asked may not answer. */
  readonly refusal: Refusal | undefined;
  /** When a timeout closes it. */
  readonly deadline: number | undefined;
  /** How many of the instance's commands home has set aside, dismissed or not. */
  readonly setAside: number;
  /** On a copy: when the last news from home came. */
  readonly lastNewsAt: number | undefined;
  /** On a copy: the person whose device is home, and who must get the answer. */
  readonly keeper: string | undefined;
  /** Those of its own step and of the steps around it, innermost first. */
  readonly buttons: readonly Button[];
  /** Its instance's, latest first. */
  readonly stops: readonly StoppedDetail[];
  /** It is a ballot of a vote that is still open, and a screen shows its answer only to the voter. */
  readonly sealed: boolean;
  /** What was answered, keyed by field name. */
  readonly answer: JsonObject | undefined;
}

/**
 * `mine`: assigned to the person, or unclaimed and open to them, one of their groups or anyone; never one that
 * `distinctFrom` keeps them from.
 * `unassigned`: nobody has it. `done`: answered or withdrawn, latest first whatever the sort.
 */
export type InboxView = 'mine' | 'unassigned' | 'open' | 'done';

/** Soonest due, highest priority, or oldest first. */
export type TaskSort = 'due' | 'priority' | 'age';

export interface TaskQuery extends Paging {
  readonly view: InboxView;
  /** Whose inbox it is. Without one, `mine` has only what is open to anyone. */
  readonly actor?: Actor | undefined;
  /** `due` unless given. */
  readonly sort?: TaskSort | undefined;
  readonly workflowId?: string | undefined;
  /** Each word must begin a word of the task's title, instance or assignee, in any case or accent. */
  readonly search?: string | undefined;
}

/**
 * Counts of: open incidents; held deadlines; set-aside answers that nobody has dismissed; answers
 * to send home; answers that were exported, and that home has not said it has; and take-overs for whose copies this
 * device has yet to make a file; running instances that are stopped; and, at home or in a team, late presses to acknowledge.
 */
export type Attention =
  'incidents' | 'held' | 'setAside' | 'unsent' | 'unconfirmed' | 'unannounced' | 'stopped' | 'latePresses';

export interface InboxCounts {
  readonly views: Readonly<Record<InboxView, number>>;
  readonly attention: Readonly<Record<Attention, number>>;
  /** Tasks that came by link, and whose reply has not been handed over. They are in none of the views. */
  readonly byLink: number;
  /** The workflows that have instances here, deleted ones too, by name: what a filter can offer. */
  readonly workflows: readonly { readonly id: string; readonly name: string }[];
}

export type FoundCounts = Readonly<Record<Exclude<InboxView, 'done'>, number>>;

export interface TasksApi {
  listTasks(query: TaskQuery, languages?: Wanted): Promise<Page<InboxTask>>;
  countInbox(actor?: Actor, workflowId?: string, languages?: Wanted): Promise<InboxCounts>;
  /** How many tasks a search finds in each view of open ones, up to `limit`. Nothing if its text has no word. */
  countFound(query: Omit<TaskQuery, 'view' | 'sort' | 'after'>): Promise<FoundCounts | undefined>;
  getTask(task: TaskRef, actor?: Actor, languages?: Wanted): Promise<TaskDetail | undefined>;
  /** The open task to offer this person next: one of the same instance if there is one. */
  nextTask(after: TaskRef, actor?: Actor, languages?: Wanted): Promise<TaskSummary | undefined>;
}
