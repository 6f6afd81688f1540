import type { Problem, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import { nameOf } from '../reading.js';
import { quote, Report } from './report.js';

/** A definition with its edges grouped by node, and the problems found so far. It may be broken in any way but shape. */
export class Survey {
  readonly workflow: Workflow;
  readonly problems: Problem[] = [];
  readonly whole = new Report(this.problems, {}, () => 'The workflow');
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

  named(nodeId: string): string {
    const node = this.nodes.get(nodeId);
    return quote(node ? nameOf(node) : nodeId);
  }

  node(node: WorkflowNode): Report {
    return new Report(this.problems, { nodeId: node.id }, () => quote(nameOf(node)));
  }

  edge({ id, source, target }: WorkflowEdge): Report {
    return new Report(
      this.problems,
      { edgeId: id },
      () => `The edge from ${this.named(source)} to ${this.named(target)}`,
    );
  }
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Each item whose key an earlier item has too. */
export function repeats<T>(items: readonly T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  if (items.length < 2) return [];
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size === seen.add(keyOf(item)).size);
}

/** Everything that `next` leads to from `origins`, themselves included. */
export function reach<T>(origins: readonly T[], next: (item: T) => readonly T[]): Set<T> {
  const reached = new Set(origins);
  for (const item of reached) for (const neighbour of next(item)) reached.add(neighbour);
  return reached;
}
