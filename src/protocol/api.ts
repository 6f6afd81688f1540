import type { ActionsApi } from './actions.js';
import type { Change } from './change.js';
import type { CommandsApi } from './commands.js';
import type { DeviceApi } from './device.js';
import type { DraftsApi } from './drafts.js';
import type { EarlierApi } from './earlier.js';
import type { ExchangeApi } from './exchange.js';
import type { Failure } from './failure.js';
import type { InstancesApi } from './instances.js';
import type { LinksApi } from './links.js';
import type { ListsApi } from './lists.js';
import type { MigrationApi } from './migration.js';
import type { ReportsApi } from './reports.js';
import type { SchedulesApi } from './schedules.js';
import type { TasksApi } from './tasks.js';
import type { TeamApi } from './team.js';
import type { WorkflowsApi } from './workflows.js';

/** The calls that the worker has at start-up. Those on files load at first use. */
type CoreApi = WorkflowsApi & CommandsApi & TasksApi & DraftsApi & EarlierApi & InstancesApi & ActionsApi & DeviceApi;

/**
 * Every call is safe to repeat, because the bridge repeats any whose worker died under it.
 * One that takes `languages` gives a workflow's texts in the best match, or records that its form was read in that.
 */
export type Api = CoreApi & MigrationApi & ExchangeApi & LinksApi & ListsApi & ReportsApi & SchedulesApi & TeamApi;

/** What screens and custom elements work with: a runtime on the page, or the bridge to one in a worker. */
export interface Engine {
  readonly api: Api;
  /** Hears of every commit, in this tab or another. Returns the way to stop. */
  subscribe(listener: (change: Change) => void): () => void;
}

/** Failures cross the boundary as data, since Comlink drops an error's fields. */
export type Reply = { readonly value: unknown } | { readonly failure: Failure };

export interface Greeting {
  /** The BroadcastChannel that carries each `Change`. */
  readonly channel: string;
  /** A Web Lock that the worker holds for as long as it lives. */
  readonly lifeline: string;
}

/** What the worker exposes through Comlink. */
export interface Endpoint {
  /** `base` is the app's own address, under which the examples are found. */
  greet(base: string): Promise<Greeting>;
  call(method: string, ...args: unknown[]): Promise<Reply>;
}
