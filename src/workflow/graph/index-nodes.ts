import type { Workflow, WorkflowNode } from '../format.js';
import { isFlow, nameOf, splitModeOf } from '../reading.js';
import type { GraphEdge, GraphNode } from './graph.js';

export interface Indexed {
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly edges: ReadonlyMap<string, GraphEdge>;
}

function unlinked(def: WorkflowNode, index: number): GraphNode {
  return {
    id: def.id,
    name: nameOf(def),
    index,
    def,
    incoming: [],
    outgoing: [],
    flows: [],
    timers: [],
    timeout: undefined,
    takesAll: false,
    isSplit: false,
    opensPass: false,
    join: undefined,
    serves: [],
    joinsAhead: [],
    distinctFrom: [],
    namesAssignee: false,
    dominator: undefined,
    first: -1,
    last: -2,
    finished: -1,
  };
}

/** Links nodes and edges. Gives nothing if an edge names a node that is not there. */
export function indexNodes(workflow: Workflow): Indexed | undefined {
  const nodes = new Map<string, GraphNode>();
  for (const def of workflow.nodes) if (!nodes.has(def.id)) nodes.set(def.id, unlinked(def, nodes.size));

  const edges = new Map<string, GraphEdge>();
  const sorted = workflow.edges.toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
  for (const [order, def] of sorted.entries()) {
    const source = nodes.get(def.source);
    const target = nodes.get(def.target);
    if (!source || !target) return undefined;
    const edge: GraphEdge = { id: def.id, def, source, target, order, joinsAhead: [] };
    edges.set(def.id, edge);
    source.outgoing.push(edge);
    target.incoming.push(edge);
    if (isFlow(def)) source.flows.push(edge);
    else if (def.timer) source.timers.push(edge);
    else source.timeout = edge;
  }

  for (const node of nodes.values()) {
    const flows = node.flows.map((edge) => edge.def);
    node.takesAll = splitModeOf(node.def, flows) === 'all';
    node.isSplit = (node.takesAll && flows.length > 1) || node.timers.length > 0;
    if (node.def.type !== 'human-task') continue;
    const source = nodes.get(node.def.config?.assigneeFrom ?? '');
    if (source) source.namesAssignee = true;
    for (const id of node.def.config?.distinctFrom ?? []) {
      const other = nodes.get(id);
      if (!other) continue;
      node.distinctFrom.push(other);
      other.distinctFrom.push(node);
    }
  }
  return { nodes, edges };
}
