// The library: `anabranch-flow/engine`.
export { ExpressionError, type Scope } from '../expression/index.js';
export type { Json, JsonObject } from '../expression/json.js';
export type { Field } from '../workflow/fields/field.js';
export type * from '../workflow/format.js';
export type { Actor, NodeMap, Resolution } from './command.js';
export type { Firing } from './history.js';
export type { AnyInstance } from './library/document.js';
export {
  type ActionResult,
  type FieldProblem,
  type HistoryEntry,
  type Incident,
  type Instance,
  isVisit,
  type JoinDescription,
  type Note,
  type NodeError,
  type Problem,
  type Visit,
  WorkflowError,
} from './library/english.js';
export { WorkflowEngine } from './library/engine.js';
export { evaluateExpression, validateWorkflow } from './library/functions.js';
export type {
  ActionInfo,
  ButtonInfo,
  HumanTaskInfo,
  MigrationPlan,
  PendingRetry,
  ReceiveEventInfo,
  WaitInfo,
} from './library/inspector.js';
export type * from './library/options.js';
export { InvalidWorkflowError, prepareWorkflow } from './library/prepare.js';
export type { Deadline } from './queries.js';
export type { RefusalCode } from './refusal.js';
export type { Phase } from './run/host.js';
export type { Status, Token } from './state.js';
