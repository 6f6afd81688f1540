import type { JsonObject } from '../../expression/json.js';
import type { ActionConfig, NodeOf, RetryPolicy, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import type { Actor } from '../command.js';
import type { Decision as StepDecision } from '../run/host.js';
import type { ActionResult, Instance, NodeError } from './english.js';

export interface ExecutorCall {
  readonly node: NodeOf<'action'>;
  readonly inputs: JsonObject;
  readonly config: ActionConfig;
  readonly instanceId: string;
  readonly visitId: string;
  /** An idempotency key: the visit's id, or another once an operator has retried with changed inputs. */
  readonly key: string;
  readonly attempt: number;
}

export type Executor = (call: ExecutorCall) => ActionResult | PromiseLike<ActionResult>;

/** The instance is a view of the call in progress: read it before the listener returns. */
export interface Listener {
  onWorkflowStarted?(instance: Instance): unknown;
  onNodeEntered?(instance: Instance, node: WorkflowNode): unknown;
  onNodeCompleted?(instance: Instance, node: WorkflowNode, result: ActionResult): unknown;
  onEdgeFollowed?(instance: Instance, edge: WorkflowEdge): unknown;
  onWorkflowCompleted?(instance: Instance): unknown;
  onWorkflowFailed?(instance: Instance, error: Error): unknown;
  onWorkflowCancelled?(instance: Instance): unknown;
}

export type Decision =
  { readonly action: 'fail'; readonly reason?: string } | Exclude<StepDecision, { readonly action: 'fail' }>;

export type Handled = Decision | 'fail' | 'retry' | 'incident';

export type HandleError = (
  instance: Instance,
  node: WorkflowNode,
  result: ActionResult | undefined,
  error: NodeError,
  retry: { readonly attempt: number; readonly policy: RetryPolicy | undefined },
) => Handled | PromiseLike<Handled>;

export type ErrorHandler = HandleError | { readonly handleError: HandleError };

export interface EngineOptions {
  readonly executors?: Readonly<Record<string, Executor>> | undefined;
  readonly listeners?: readonly Listener[] | undefined;
  readonly errorHandler?: ErrorHandler | undefined;
  /** Epoch milliseconds. */
  readonly now?: (() => number) | undefined;
  /** The IANA name of the zone in which a due date that names no offset is read. UTC by default. */
  readonly timeZone?: string | undefined;
  readonly maxTransitions?: number | undefined;
}

/** Who makes a call. It goes into the history, and tasks with an audience or `distinctFrom` need it. */
export interface Authorship {
  readonly by?: Actor | string | undefined;
  readonly onBehalfOf?: string | undefined;
}

export function actorOf(who: Authorship | null | undefined): Actor | undefined {
  return typeof who?.by === 'string' ? { name: who.by } : who?.by;
}
