import type { Message } from '../../messages/message.js';
import type { Graph } from '../../workflow/graph/graph.js';
import type { NodeMap } from '../command.js';
import type { State } from '../state.js';

/** Open work of one kind at one node, and the node that it goes to. */
export interface Carried {
  readonly nodeId: string;
  readonly to: string;
  /** `arrival`: a branch that a join has counted. */
  readonly kind: 'task' | 'step' | 'join' | 'arrival' | 'timer';
  readonly count: number;
}

export interface Obstacle {
  /** In the old version. */
  readonly nodeId?: string;
  readonly message: Message;
  /** Nodes of the new version that the node could be mapped to. */
  readonly candidates: readonly string[];
}

export interface MovePlan {
  readonly carried: readonly Carried[];
  /** The move is refused unless there are none. */
  readonly obstacles: readonly Obstacle[];
}

// PENDING(engine)
export function planMove(_graph: Graph, _state: State, _next: Graph, _nodeMap: NodeMap = {}): MovePlan {
  return { carried: [], obstacles: [] };
}
