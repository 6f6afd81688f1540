// The library: `anabranch-flow/engine`.
export { evaluateExpression, ExpressionError, type Scope } from '../expression/index.js';
export type { Json, JsonObject } from '../expression/json.js';
export type { Field, FieldProblem } from '../workflow/fields/field.js';
export type * from '../workflow/format.js';
export { validateWorkflow } from '../workflow/validate.js';
export type { Actor, Resolution } from './command.js';
export type { Firing } from './history.js';
export type { AnyInstance } from './library/document.js';
export {
  type ActionResult,
  type HistoryEntry,
  type Incident,
  type Instance,
  isVisit,
  type JoinDescription,
  type Note,
  type NodeError,
  type Visit,
  WorkflowError,
} from './library/english.js';
export { WorkflowEngine } from './library/engine.js';
export type { ActionInfo, HumanTaskInfo, PendingRetry, ReceiveEventInfo, WaitInfo } from './library/inspector.js';
export type * from './library/options.js';
export { InvalidWorkflowError, prepareWorkflow } from './library/prepare.js';
export type { Deadline } from './queries.js';
export type { RefusalCode } from './refusal.js';
export type { Phase } from './run/host.js';
export type { Status, Token } from './state.js';
