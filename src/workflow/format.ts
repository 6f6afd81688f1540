import type { Json, JsonObject } from '../expression/json.js';
import type { Field } from './fields/field.js';
import type { Optional } from './optional.js';

export interface Workflow {
  readonly id: string;
  readonly name: string;
  readonly description?: Optional<string>;
  /** The author's own revision number, not a format version. */
  readonly version?: Optional<number>;
  readonly defaults?: Optional<Defaults>;
  readonly nodes: readonly WorkflowNode[];
  readonly edges: readonly WorkflowEdge[];
}

export interface Defaults {
  readonly retry?: Optional<RetryPolicy>;
  readonly onError?: Optional<OnError>;
  /** Deadlines fire on time even while a copy is out with a task that they close. */
  readonly strictDeadlines?: Optional<boolean>;
  /** A step that is bypassed in a later round loses its earlier answer, unless it has `keepAnswer`. */
  readonly freshRounds?: Optional<boolean>;
}

export type OnError = 'fail' | 'incident';
export type SplitMode = 'all' | 'first';
export type GatewayKind = 'parallel' | 'inclusive' | 'exclusive';
export type JoinKind = 'immediate' | 'wait_all' | 'matching' | 'threshold' | 'quorum';
export type WhenFired = 'cancel_heading' | 'cancel_split' | 'ignore';

/** Computes one context key: an event's output, or a value that a join collects. */
export interface Mapping {
  readonly contextKey?: Optional<string>;
  readonly expression?: Optional<string>;
}

export interface JoinSettings {
  readonly kind: JoinKind;
  readonly count?: Optional<number>;
  readonly percent?: Optional<number>;
  /** A fraction such as "2/3", for a share that no percentage states exactly. */
  readonly share?: Optional<string>;
  readonly majority?: Optional<boolean>;
  readonly condition?: Optional<string>;
  readonly resultKey?: Optional<string>;
  readonly collect?: Optional<readonly Mapping[]>;
  readonly whenFired?: Optional<WhenFired>;
  readonly timeout?: Optional<JoinTimeout>;
}

export interface JoinTimeout {
  readonly after: string;
  readonly remindAfter?: Optional<readonly string[]>;
  readonly action?: Optional<'fire' | 'incident'>;
}

export interface RetryPolicy {
  readonly maxAttempts: number;
  readonly delay?: Optional<string>;
  readonly backoff?: Optional<'fixed' | 'exponential'>;
  readonly multiplier?: Optional<number>;
  readonly maxDelay?: Optional<string>;
  readonly jitter?: Optional<boolean>;
}

export interface CommonConfig {
  /** A copy does not run ahead into this step; it opens once home has confirmed the way there. */
  readonly confirmedOnly?: Optional<boolean>;
  /** Under `freshRounds`, its answer stands when a later round bypasses the step. */
  readonly keepAnswer?: Optional<boolean>;
}

export interface WaitingConfig extends CommonConfig {
  /** Closes the step and follows its one `isTimeout` edge. */
  readonly timeout?: Optional<string>;
}

export interface StartConfig extends CommonConfig {
  readonly inputs?: Optional<readonly Field[]>;
}

export interface EndConfig extends CommonConfig {
  readonly outcome?: Json | undefined;
  /** Whether ending here is a good result. If it is absent, the end is neither good nor bad. */
  readonly good?: Optional<boolean>;
  readonly terminate?: Optional<boolean>;
}

export interface GatewayConfig extends CommonConfig {
  readonly kind?: Optional<GatewayKind>;
}

export interface ActionConfig extends WaitingConfig {
  readonly actionType?: Optional<string>;
  readonly inputs?: Optional<JsonObject>;
  readonly outputs?: Optional<readonly Field[]>;
  readonly retry?: Optional<RetryPolicy>;
}

export interface TaskConfig extends WaitingConfig {
  readonly title?: Optional<string>;
  readonly description?: Optional<string>;
  readonly body?: Optional<string>;
  readonly inputs?: Optional<JsonObject>;
  readonly outputs?: Optional<readonly Field[]>;
  /** This and the next three are values or expressions: see `isExpression`. */
  readonly assignee?: Optional<string>;
  readonly candidateGroups?: Optional<string | readonly string[]>;
  /** 0 to 100, higher first. */
  readonly priority?: Optional<number | string>;
  /** A duration from the task's opening, a date, or a date and time. It closes nothing. */
  readonly due?: Optional<string>;
  /** Ids of steps (the start included) that the same person may not also answer. */
  readonly distinctFrom?: Optional<readonly string[]>;
  /** The task does not show the answers that were given on the way to it. */
  readonly hideEarlierAnswers?: Optional<boolean>;
}

export interface EventConfig extends WaitingConfig {
  readonly eventType?: Optional<string>;
  readonly match?: Optional<readonly string[]>;
  readonly outputs?: Optional<readonly Mapping[]>;
  readonly correlationKey?: Optional<{
    readonly subscriptionKey?: Optional<string>;
    readonly eventKey?: Optional<string>;
  }>;
  readonly lookback?: Optional<string>;
}

export interface WaitConfig extends WaitingConfig {
  readonly duration?: Optional<string>;
}

interface Configs {
  start: StartConfig;
  end: EndConfig;
  gateway: GatewayConfig;
  action: ActionConfig;
  'human-task': TaskConfig;
  'receive-event': EventConfig;
  wait: WaitConfig;
}

export type NodeType = keyof Configs;

export interface NodeOf<T extends NodeType> {
  readonly id: string;
  readonly type: T;
  readonly name?: Optional<string>;
  readonly config?: Optional<Configs[T]>;
  readonly position?: Optional<{ readonly x: number; readonly y: number }>;
  readonly split?: Optional<SplitMode>;
  readonly join?: Optional<JoinSettings>;
  readonly onError?: Optional<OnError>;
}

export type WorkflowNode = { [T in NodeType]: NodeOf<T> }[NodeType];

export interface EdgeTimer {
  readonly after: string;
  readonly every?: Optional<string>;
  readonly times?: Optional<number>;
}

export interface WorkflowEdge {
  readonly id: string;
  readonly source: string;
  readonly target: string;
  readonly condition?: Optional<string>;
  readonly label?: Optional<string>;
  readonly priority?: Optional<number>;
  readonly isDefault?: Optional<boolean>;
  readonly isTimeout?: Optional<boolean>;
  readonly timer?: Optional<EdgeTimer>;
}

export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: string;
  readonly nodeId?: string;
  readonly edgeId?: string;
}
