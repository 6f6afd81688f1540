import { append } from '../collections.js';
import type { Problem, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import { nameOf } from '../reading.js';
import { clip, Report } from '../report.js';

/** A definition with its edges grouped by node, and the problems found so far. It may be broken in any way but shape. */
export class Checker {
  readonly workflow: Workflow;
  readonly problems: Problem[] = [];
  readonly whole = new Report(this.problems);
  /** Where an id repeats, its first node. */
  readonly nodes = new Map<string, WorkflowNode>();
  readonly #outgoing = new Map<string, WorkflowEdge[]>();
  readonly #incoming = new Map<string, WorkflowEdge[]>();

  constructor(workflow: Workflow) {
    this.workflow = workflow;
    for (const node of workflow.nodes) if (!this.nodes.has(node.id)) this.nodes.set(node.id, node);
    for (const edge of workflow.edges) {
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
