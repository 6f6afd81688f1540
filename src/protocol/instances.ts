import type { HistoryEntry } from '../engine/history.js';
import type { describeJoins, listDeadlines } from '../engine/queries.js';
import type { State, Status } from '../engine/state.js';
import type { Message } from '../messages/message.js';
import type { Workflow } from '../workflow/format.js';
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
  readonly status: Status;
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
  /** On a copy: when the last news from home came. */
  readonly lastNewsAt: number | undefined;
}

export interface InstanceQuery extends Paging {
  readonly status?: Status | undefined;
  /** Only instances with some of this. */
  readonly attention?: Attention | undefined;
  readonly workflowId?: string | undefined;
  /** Each word must begin a word of the title, the start inputs or the id. */
  readonly search?: string | undefined;
}

export interface InstanceDetail extends InstanceSummary {
  readonly workflow: Workflow;
  /** On a copy, with the pending answers laid over it. */
  readonly state: State;
  readonly joins: ReturnType<typeof describeJoins>;
  readonly deadlines: ReturnType<typeof listDeadlines>;
  readonly tasks: readonly TaskSummary[];
  /** The `seq` of each history entry that rests on answers which home has not confirmed. */
  readonly unconfirmedEntries: readonly number[];
  /** It is a copy, has changed home, lacks attachments, or has work that is out, pending or set aside. If not, skip `getExchangeStatus`. */
  readonly betweenDevices: boolean;
  /** Why its timers could not be fired, if they could not. They are tried again later. */
  readonly fault: Message | undefined;
}

export interface InstancesApi {
  /** Those with incidents first, then the newest. */
  listInstances(query: InstanceQuery): Promise<Page<InstanceSummary>>;
  countInstances(workflowId?: string): Promise<Record<Status, number>>;
  getInstance(id: string): Promise<InstanceDetail | undefined>;
  /** In order of `seq`; 500 a page unless given. */
  listHistory(id: string, paging?: Paging): Promise<Page<HistoryEntry>>;
  /** Leaves a tombstone, and frees its drafts and the attachments that nothing else uses. */
  deleteInstance(id: string): Promise<void>;
}
