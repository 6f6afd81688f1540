import { append } from '../collections.js';
import type { Problem, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import { nameOf } from '../reading.js';
import { clip, Report } from '../report.js';
import { allEdges, allNodes, levelsOf } from '../subflows.js';

/**
 * A definition with its edges grouped by node, and the problems found so far. It may be broken in any way but shape.
 * Its nodes and edges include those of drawn subflows.
 */
export class Checker {
  readonly workflow: Workflow;
  readonly problems: Problem[] = [];
  readonly whole = new Report(this.problems);
  /** Where an id repeats, its first node. */
  readonly nodes = new Map<string, WorkflowNode>();
  readonly edges: readonly WorkflowEdge[];
  /** The drawn subflow around each node that has one, by the node's id. */
  readonly parents = new Map<string, WorkflowNode>();
  readonly #outgoing = new Map<string, WorkflowEdge[]>();
  readonly #incoming = new Map<string, WorkflowEdge[]>();

  constructor(workflow: Workflow) {
    this.workflow = workflow;
    this.edges = allEdges(workflow);
    for (const { nodes, around } of levelsOf(workflow)) {
      const parent = around.at(-1);
      if (parent) for (const { id } of nodes) this.parents.set(id, parent);
    }
    for (const node of allNodes(workflow)) if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    for (const edge of this.edges) {
      append(this.#outgoing, edge.source, edge);
      append(this.#incoming, edge.target, edge);
    }
  }

  outgoing(nodeId: string): readonly WorkflowEdge[] {
    return this.#outgoing.get(nodeId) ?? [];
  }

  incoming(nodeId: string): readonly WorkflowEdge[] {
    return this.#incoming.get(nodeId) ?? [];
  }

  /** The step's name, as a message quotes it. */
  named(nodeId: string): string {
    const node = this.nodes.get(nodeId);
    return clip(node ? nameOf(node) : nodeId);
  }

  node(node: WorkflowNode): Report {
    return new Report(this.problems, { nodeId: node.id }, () => ({ step: clip(nameOf(node)) }));
  }

  edge({ id, source, target }: WorkflowEdge): Report {
    return new Report(this.problems, { edgeId: id }, () => ({ from: this.named(source), to: this.named(target) }));
  }
}
