import type { Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { isFlow, nameOf } from '../../workflow/reading.js';
import { oncePer } from '../../workflow/once.js';

export interface LinkedNode {
  readonly node: WorkflowNode;
  readonly incoming: readonly WorkflowEdge[];
  /** Ordinary edges in the order that they are tried, then timer, timeout and catch edges. */
  readonly outgoing: readonly WorkflowEdge[];
  readonly flows: readonly WorkflowEdge[];
}

/** What connects to what. Unlike a compiled graph, it exists for an unfinished workflow too. */
export interface Links {
  /** The workflow, or the level of one, that they are of. */
  readonly workflow: Workflow;
  /** In reading order: each node after those that lead to it, and a branch's nodes together. */
  readonly nodes: ReadonlyMap<string, LinkedNode>;
  /** Leaves out an edge with a missing end, and the later of two with one id. */
  readonly edges: ReadonlyMap<string, WorkflowEdge>;
  /** Ids of the edges that lead back to an earlier node. */
  readonly loops: ReadonlySet<string>;
}

interface Entry extends LinkedNode {
  readonly incoming: WorkflowEdge[];
  readonly outgoing: WorkflowEdge[];
  readonly flows: WorkflowEdge[];
}

export const linksOf = oncePer(link);

function link(workflow: Workflow): Links {
  const entries = new Map<string, Entry>();
  for (const node of workflow.nodes) {
    if (!entries.has(node.id)) entries.set(node.id, { node, incoming: [], outgoing: [], flows: [] });
  }
  const edges = new Map<string, WorkflowEdge>();
  for (const edge of workflow.edges) {
    if (!edges.has(edge.id) && entries.has(edge.source) && entries.has(edge.target)) edges.set(edge.id, edge);
  }
  for (const edge of [...edges.values()].toSorted(byTurn)) {
    entries.get(edge.target)?.incoming.push(edge);
    entries.get(edge.source)?.outgoing.push(edge);
    if (isFlow(edge)) entries.get(edge.source)?.flows.push(edge);
  }
  return { workflow, edges, ...order(entries) };
}

function byTurn(a: WorkflowEdge, b: WorkflowEdge): number {
  return Number(isFlow(b)) - Number(isFlow(a)) || (a.priority ?? 0) - (b.priority ?? 0);
}

/** Reverse postorder from the start, then from each loose part; on a stack, since workflows get deep. */
function order(entries: ReadonlyMap<string, Entry>): Pick<Links, 'nodes' | 'loops'> {
  const nodes = new Map<string, LinkedNode>();
  const loops = new Set<string>();
  const states = new Map<string, 'open' | 'done'>();
  const rootRank = ({ node, incoming }: Entry) => (node.type === 'start' ? 0 : Math.min(incoming.length, 1) + 1);

  for (const root of [...entries.values()].toSorted((a, b) => rootRank(a) - rootRank(b))) {
    if (states.has(root.node.id)) continue;
    const finished: Entry[] = [];
    const stack = [{ entry: root, rest: [...root.outgoing] }];
    states.set(root.node.id, 'open');
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const edge = top.rest.pop();
      const next = edge && entries.get(edge.target);
      if (!edge || !next) {
        states.set(top.entry.node.id, 'done');
        finished.push(top.entry);
        stack.pop();
      } else if (!states.has(edge.target)) {
        states.set(edge.target, 'open');
        stack.push({ entry: next, rest: [...next.outgoing] });
      } else if (states.get(edge.target) === 'open') {
        loops.add(edge.id);
      }
    }
    for (const entry of finished.toReversed()) nodes.set(entry.node.id, entry);
  }
  return { nodes, loops };
}

export function nameAt(links: Links, nodeId: string): string {
  const node = links.nodes.get(nodeId)?.node;
  return node ? nameOf(node) : nodeId;
}
