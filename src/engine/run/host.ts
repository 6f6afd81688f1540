// What a run asks of whoever runs it. With the defaults in `step.ts` it is a pure function.
import type { JsonObject } from '../../expression/json.js';
import type { Message } from '../../messages/message.js';
import type { Graph, GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import type { ActionResult, Effect } from '../command.js';
import type { HistoryEntry } from '../history.js';

export type Phase =
  | 'INPUT_RESOLUTION'
  | 'EXECUTOR_LOOKUP'
  | 'EXECUTION'
  | 'RESULT_VALIDATION'
  | 'OUTPUT_VALIDATION'
  | 'OUTPUT_MAPPING'
  | 'EDGE_CONDITION'
  | 'EDGE_SELECTION'
  | 'JOIN_EXPRESSION'
  | 'ERROR_END';

export interface NodeError {
  readonly phase: Phase;
  readonly nodeId: string;
  readonly message: Message;
  /** What an end raised. Other errors have no code. */
  readonly code?: string | undefined;
  readonly edgeId?: string | undefined;
  /** For a join: the arrival on which its expression failed. */
  readonly arrival?: string | undefined;
  readonly expression?: string | undefined;
  readonly field?: string | undefined;
  readonly cause?: unknown;
  /** The result that failed, if there was one. */
  readonly result?: ActionResult | undefined;
}

export type Decision =
  | { readonly action: 'fail'; readonly reason?: Message }
  | { readonly action: 'retry' }
  | { readonly action: 'incident' }
  | { readonly action: 'transition'; readonly targetNodeId: string };

/** An action's outcome at once, who will bring it later, or that it is an event for this instance. */
export type Acted = 'effect' | 'person' | 'signal' | { readonly result: unknown } | { readonly error: NodeError };

export type Happening =
  | { readonly type: 'started' | 'completed' | 'cancelled' }
  | { readonly type: 'failed'; readonly reason: Message; readonly error: NodeError | undefined }
  | { readonly type: 'entered'; readonly node: GraphNode }
  | { readonly type: 'finished'; readonly node: GraphNode; readonly output: JsonObject }
  | { readonly type: 'followed'; readonly edge: GraphEdge };

/** What a `migrate` command needs. The history gives what only the new version reads of the past. */
export interface MoveTarget {
  readonly next: Graph;
  readonly history: readonly HistoryEntry[];
}

export interface Host {
  readonly move?: MoveTarget | undefined;
  readonly maxTransitions: number;
  /** The zone in which a due date that names no offset is read. */
  readonly timeZone: string;
  /** The host will end a wait that has no duration. Otherwise such a wait takes no time. */
  readonly endsWaits?: true;
  /** A press may write keys that its button does not declare, as the host is a program and no form. */
  readonly takesUndeclared?: true;
  act(effect: Effect): Acted;
  /** `subject` is the id of the token or open join. Without an answer, the node's `onError` decides. */
  readonly decide?: ((error: NodeError, subject: string, attempt: number) => Decision) | undefined;
  readonly observe?: ((happening: Happening) => void) | undefined;
}

export const DEFAULT_MAX_TRANSITIONS = 100_000;

/** The built-in action whose inputs become its outputs. */
export function computeSet({ actionType, inputs }: Effect): Acted | undefined {
  return actionType === 'set' ? { result: { status: 'completed', output: inputs } } : undefined;
}

/** The built-in action whose inputs are an event for its own instance. */
export function sendSignal({ actionType }: Effect): Acted | undefined {
  return actionType === 'signal' ? 'signal' : undefined;
}
