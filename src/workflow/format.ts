// The format's types. Each is derived from the members that ./schema and the descriptors declare.
import type { ConfigOf, NodeType } from './node-types/index.js';
import type { Optional } from './optional.js';
import type { ObjectOf } from './schema/shape.js';
import type { EDGE_MEMBERS, NODE_MEMBERS, WORKFLOW_MEMBERS } from './schema/workflow.js';

export type { JoinKind, JoinSettings, JoinTimeout, WhenFired } from './join-kinds.js';
export type { CommonConfig, WaitingConfig } from './node-types/descriptor.js';
export type { Problem } from './problems.js';
export type { Catch } from './schema/catch.js';
export type { Mapping } from './schema/expressions.js';
export type { ForEach } from './schema/for-each.js';
export type { RetryPolicy } from './schema/retry.js';
export type { NodeType };

export interface Workflow extends Omit<ObjectOf<typeof WORKFLOW_MEMBERS>, keyof Drawing | 'workflows'>, Drawing {
  readonly workflows?: Optional<readonly Workflow[]>;
}

/** The steps and paths of a workflow, or of a subflow that is drawn in place. */
export interface Drawing {
  readonly nodes: readonly WorkflowNode[];
  readonly edges: readonly WorkflowEdge[];
}

export interface SubflowConfig extends Omit<ConfigOf<'subflow'>, 'workflow'> {
  readonly workflow?: Optional<Drawing>;
}

type Configs = { [T in NodeType]: T extends 'subflow' ? SubflowConfig : ConfigOf<T> };

export interface NodeOf<T extends NodeType> extends Omit<ObjectOf<typeof NODE_MEMBERS>, 'type' | 'config'> {
  readonly type: T;
  readonly config?: Optional<Configs[T]>;
}

export type WorkflowNode = { [T in NodeType]: NodeOf<T> }[NodeType];

export interface WorkflowEdge extends ObjectOf<typeof EDGE_MEMBERS> {}

export type Defaults = NonNullable<Workflow['defaults']>;
export type OnError = NonNullable<WorkflowNode['onError']>;
export type SplitMode = NonNullable<WorkflowNode['split']>;
export type EdgeTimer = NonNullable<WorkflowEdge['timer']>;

export type StartConfig = ConfigOf<'start'>;
export type EndConfig = ConfigOf<'end'>;
export type GatewayConfig = ConfigOf<'gateway'>;
export type GatewayKind = NonNullable<GatewayConfig['kind']>;
export type ActionConfig = ConfigOf<'action'>;
export type TaskConfig = ConfigOf<'human-task'>;
export type EventConfig = ConfigOf<'receive-event'>;
export type WaitConfig = ConfigOf<'wait'>;
