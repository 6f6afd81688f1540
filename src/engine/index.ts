// The library: `anabranch-flow/engine`.
export { evaluateExpression, ExpressionError, type Scope } from '../expression/index.js';
export type { Json, JsonObject } from '../expression/json.js';
export type { Field, FieldProblem } from '../workflow/fields/field.js';
export type * from '../workflow/format.js';
export { validateWorkflow } from '../workflow/validate.js';
export type { ActionResult, Actor, Resolution } from './command.js';
export { type Firing, type HistoryEntry, isVisit, type Note, type Visit } from './history.js';
export type { Instance } from './instance.js';
export type { AnyInstance } from './library/document.js';
export { WorkflowEngine } from './library/engine.js';
export type { ActionInfo, HumanTaskInfo, PendingRetry, ReceiveEventInfo, WaitInfo } from './library/inspector.js';
export type * from './library/options.js';
export { InvalidWorkflowError, prepareWorkflow } from './library/prepare.js';
export type { Deadline, JoinDescription } from './queries.js';
export { type RefusalCode, WorkflowError } from './refusal.js';
export type { Decision, NodeError, Phase } from './run/host.js';
export type { Incident, Status, Token } from './state.js';
