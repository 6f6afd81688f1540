// A definition, indexed and analysed once, so that a step only looks things up.
import type { Field } from '../fields/field.js';
import type { Defaults, JoinSettings, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import type { WaitingKind } from '../join-kinds.js';

export type { WaitingKind };

export interface Graph {
  /** A frozen copy of the definition. */
  readonly workflow: Workflow;
  readonly hash: string;
  readonly start: GraphNode;
  /** With those of every subflow. An edge never leads from one drawing into another. */
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly edges: ReadonlyMap<string, GraphEdge>;
  /** The keys that expressions read from `branch`, and so the values that tokens must carry. */
  readonly branchKeys: ReadonlySet<string> | 'all';
}

export interface GraphNode {
  /** Inside a called workflow it is `step/node`, and `def.id` is only the last part. */
  readonly id: string;
  readonly name: string;
  /** Its position in the definition. */
  readonly index: number;
  readonly def: WorkflowNode;
  /** The fields that it declares. The list is a copy, as the definition's is frozen and so is slow to go through. */
  readonly fields: readonly Field[];
  /** The subflow step that it lies in. */
  readonly parent: GraphNode | undefined;
  /** Goes before an id that its definition names, to give that node's id in the graph. */
  readonly prefix: string;
  /** The definition that it is written in: the graph's own, or a called one. */
  readonly workflow: Workflow;
  readonly defaults: Defaults;
  /** What a subflow step runs. */
  body: Body | undefined;
  readonly forEach: Items | undefined;
  readonly incoming: GraphEdge[];
  /** Every outgoing edge, by priority and then declaration. */
  readonly outgoing: GraphEdge[];
  /** The ordinary edges among them. */
  readonly flows: GraphEdge[];
  readonly timers: GraphEdge[];
  timeout: GraphEdge | undefined;
  /** The edges that have `on`. */
  readonly catches: GraphEdge[];
  /** The edges that send a branch while the step stays open: its timers, and catch edges with `keepOpen`. */
  readonly sides: GraphEdge[];
  /** The edges that close the step before it is done: its timeout, and the other catch edges. */
  readonly exits: GraphEdge[];
  takesAll: boolean;
  /** It has nothing to choose: a token that finishes here leaves by all of its flows. */
  takesEveryFlow: boolean;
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
  /** The task is for whoever answered there. */
  assigneeFrom: GraphNode | undefined;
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

export interface Body {
  readonly start: GraphNode;
  /** The nodes whose parent the step is. */
  readonly nodes: readonly GraphNode[];
  /** Absent for a drawn subflow. */
  readonly called: Workflow | undefined;
}

/** A step's `forEach`, with its defaults filled in. */
export interface Items {
  /** The expression that gives them. */
  readonly list: string;
  readonly as: string;
  readonly oneAtATime: boolean;
  readonly distinct: boolean;
  /** Of the join that closes them. */
  readonly kind: WaitingKind;
  readonly settings: JoinSettings;
}

export interface GraphEdge {
  readonly id: string;
  readonly def: WorkflowEdge;
  readonly source: GraphNode;
  readonly target: GraphNode;
  /** Its position among all edges, by priority and then declaration. */
  readonly order: number;
  /** It is one of its source's `sides`. */
  readonly isSide: boolean;
  /** It is one of its source's `exits`. */
  readonly isExit: boolean;
  /** It can send several branches from one visit. */
  readonly repeats: boolean;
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
  /** A timer or `keepOpen` edge that leads here. */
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

/** Whether the step can send branches while it stays open. Its pass then begins when a token enters it. */
export function isTimed(node: GraphNode): boolean {
  return node.sides.length > 0;
}

export function quoted(node: GraphNode): string {
  return `“${node.name}”`;
}
