// A definition, indexed and analysed once, so that a step only looks things up.
import type { JoinSettings, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import type { WaitingKind } from '../join-kinds.js';

export type { WaitingKind };

export interface Graph {
  /** A frozen copy of the definition. */
  readonly workflow: Workflow;
  readonly hash: string;
  readonly start: GraphNode;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly edges: ReadonlyMap<string, GraphEdge>;
  /** The keys that expressions read from `branch`, and so the values that tokens must carry. */
  readonly branchKeys: ReadonlySet<string> | 'all';
}

export interface GraphNode {
  readonly id: string;
  readonly name: string;
  /** Its position in the definition. */
  readonly index: number;
  readonly def: WorkflowNode;
  readonly incoming: GraphEdge[];
  /** Every outgoing edge, by priority and then declaration. */
  readonly outgoing: GraphEdge[];
  /** The ordinary edges among them. */
  readonly flows: GraphEdge[];
  readonly timers: GraphEdge[];
  timeout: GraphEdge | undefined;
  takesAll: boolean;
  /** It can send more than one token. */
  isSplit: boolean;
  /** Its passes matter to some join, so the state records them. */
  opensPass: boolean;
  /** The waiting join at this node. */
  join: Join | undefined;
  /** The waiting joins whose split this is. */
  readonly serves: Join[];
  /** The joins that a token is on its way to when it enters this node. */
  readonly joinsAhead: Join[];
  /** The steps that the same person may not also answer, whichever of the two names the other. */
  readonly distinctFrom: GraphNode[];
  /** Some task is for whoever answered here. */
  namesAssignee: boolean;
  /** Absent for the start and for nodes that it does not reach. */
  dominator: GraphNode | undefined;
  /** Its subtree's range in the dominator tree; -1 if it is unreachable. */
  first: number;
  last: number;
  /** When a depth-first search from the start was done with it: successors first, loops aside. */
  finished: number;
}

export interface GraphEdge {
  readonly id: string;
  readonly def: WorkflowEdge;
  readonly source: GraphNode;
  readonly target: GraphNode;
  /** Its position among all edges, by priority and then declaration. */
  readonly order: number;
  /** The joins that a token on this edge is on its way to. */
  readonly joinsAhead: Join[];
}

export interface Join {
  readonly node: GraphNode;
  /** The join's immediate dominator. */
  readonly split: GraphNode;
  readonly kind: WaitingKind;
  readonly settings: JoinSettings;
  readonly inferred: boolean;
  /** The nodes on the way from the split. An inner region is there by its split and its join alone. */
  readonly region: GraphNode[];
  /** The waiting joins among them. */
  readonly inner: Join[];
  /** The split's edges that lead here with no join between. */
  readonly entries: GraphEdge[];
  /** Those, and the ones that lead here through another join of the same split; in order. */
  feeders: readonly GraphEdge[];
  /** The splits on the way that can send it more than one token. Their edges name branches. */
  readonly forks: Set<GraphNode>;
  /** A timer edge that leads here. */
  timer: GraphEdge | undefined;
  /** Inner joins have lower ranks. */
  rank: number;
}

export function isReachable(node: GraphNode): boolean {
  return node.first >= 0;
}

/** Whether every path from the start to `node` goes through `above`. A node dominates itself. */
export function dominates(above: GraphNode, node: GraphNode): boolean {
  return above.first <= node.first && node.first <= above.last;
}

export function isTimed(node: GraphNode): boolean {
  return node.timers.length > 0;
}

export function quoted(node: GraphNode): string {
  return `“${node.name}”`;
}
