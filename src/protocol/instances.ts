import type { Actor } from '../engine/command.js';
import type { HistoryEntry } from '../engine/history.js';
import type { describeJoins, listDeadlines } from '../engine/queries.js';
import type { State, Status } from '../engine/state.js';
import type { Message } from '../messages/message.js';
import type { Workflow } from '../workflow/format.js';
import type { Translated, Wanted } from '../workflow/texts/languages.js';
import type { Button, LatePress, Stopped, StoppedDetail } from './buttons.js';
import type { Page, Paging } from './paging.js';
import type { Attention, TaskSummary } from './tasks.js';

/** Times are epoch milliseconds. */
export interface InstanceSummary {
  readonly id: string;
  /** The workflow's name, then what tells this instance apart: its first text inputs or a short id. */
  readonly title: string;
  readonly workflowId: string;
  readonly workflowName: string;
  readonly workflowHash: string;
  /** The hashes of the versions that it was on before. Absent if it has never moved. */
  readonly earlierHashes?: readonly string[] | undefined;
  readonly status: Status;
  /** Its latest stop. */
  readonly stopped?: Stopped | undefined;
  /** Once completed: whether its end is a good one, if the end says. */
  readonly good?: boolean | undefined;
  readonly createdAt: number;
  readonly updatedAt: number;
  readonly openTasks: number;
  /** The names of the first few steps that it waits at or, once completed, of its end. */
  readonly steps: readonly string[];
  readonly attention: Readonly<Record<Attention, number>>;
  /** This device decides. Otherwise it holds a copy. */
  readonly home: boolean;
  /** It was started from a workflow that a team shares. */
  readonly team?: true | undefined;
  /** On a copy: when the last news from home came. */
  readonly lastNewsAt: number | undefined;
  /** Only in a stored row, and in a `Change`. A call gives one language. */
  readonly translated?: Translated<Pick<InstanceSummary, 'title' | 'workflowName' | 'steps' | 'stopped'>> | undefined;
}

export interface InstanceQuery extends Paging {
  readonly status?: Status | undefined;
  /** Only instances with some of this. */
  readonly attention?: Attention | undefined;
  readonly workflowId?: string | undefined;
  /** Only instances that are on this version. */
  readonly workflowHash?: string | undefined;
  /** Only instances that were started at this instant or later, and before that one. */
  readonly startedFrom?: number | undefined;
  readonly startedBefore?: number | undefined;
  /** Each word must begin a word of the title, the start inputs or the id. */
  readonly search?: string | undefined;
}

/** A version that an instance has moved on from. */
export interface EarlierVersion {
  readonly hash: string;
  readonly workflow: Workflow;
}

export interface InstanceDetail extends InstanceSummary {
  /** In the language that was asked for, and then only for showing. `getDefinition` has it as it is stored. */
  readonly workflow: Workflow;
  /** Oldest first. */
  readonly earlierVersions: readonly EarlierVersion[];
  /** The hash of the workflow's current version, if it is running on an earlier one. */
  readonly newerVersion: string | undefined;
  /** On a copy, with the pending answers laid over it. */
  readonly state: State;
  readonly joins: ReturnType<typeof describeJoins>;
  readonly deadlines: ReturnType<typeof listDeadlines>;
  /** The open ones. Of a for-each step's, only the first 50: `listItems` has all. */
  readonly tasks: readonly TaskSummary[];
  readonly buttons: readonly Button[];
  /** Latest first. */
  readonly stops: readonly StoppedDetail[];
  readonly latePresses: readonly LatePress[];
  /** The `seq` of each history entry that rests on answers which home has not confirmed. */
  readonly unconfirmedEntries: readonly number[];
  /** It is a copy, has changed home, lacks attachments, or has work that is out, pending or set aside. If not, skip `getExchangeStatus`. */
  readonly betweenDevices: boolean;
  /** Why its timers could not be fired, if they could not. They are tried again later. */
  readonly fault: Message | undefined;
}

export interface InstancesApi {
  /** Those with incidents first, then the newest. */
  listInstances(query: InstanceQuery, languages?: Wanted): Promise<Page<InstanceSummary>>;
  countInstances(workflowId?: string): Promise<Record<Status, number>>;
  /** `actor` decides each button's `refusal`. */
  getInstance(id: string, actor?: Actor, languages?: Wanted): Promise<InstanceDetail | undefined>;
  /** The open tasks of one visit of a for-each step, in the order of its list. */
  listItems(id: string, visit: string, paging?: Paging, languages?: Wanted): Promise<Page<TaskSummary>>;
  /** In order of `seq`; 500 a page unless given. */
  listHistory(id: string, paging?: Paging, languages?: Wanted): Promise<Page<HistoryEntry>>;
  /** Leaves a tombstone, and frees its drafts and the attachments that nothing else uses. */
  deleteInstance(id: string): Promise<void>;
}
