import type { Defaults, Workflow, WorkflowEdge, WorkflowNode } from '../format.js';
import { isWaitingKind } from '../join-kinds.js';
import {
  declaredFields,
  isExit,
  isFlow,
  isSide,
  isUnconditional,
  itemNameOf,
  itemsJoinOf,
  nameOf,
  splitModeOf,
} from '../reading.js';
import { type Placed, placesOf } from '../subflows.js';
import type { GraphEdge, GraphNode, Items } from './graph.js';

export interface Indexed {
  readonly nodes: ReadonlyMap<string, GraphNode>;
  readonly edges: ReadonlyMap<string, GraphEdge>;
  /** The nodes of the workflow itself, and then those of each subflow. */
  readonly levels: readonly (readonly GraphNode[])[];
}

function itemsOf({ forEach }: WorkflowNode): Items | undefined {
  if (!forEach) return undefined;
  const settings = itemsJoinOf(forEach);
  return {
    list: forEach.in,
    as: itemNameOf(forEach),
    oneAtATime: forEach.oneAtATime === true,
    distinct: forEach.distinct === true,
    kind: isWaitingKind(settings.kind) ? settings.kind : 'wait_all',
    settings,
  };
}

/** A called workflow takes from its caller what it does not set, but for `freshRounds`, which is how it was written. */
function defaultsAt({ workflow }: Placed, parent: GraphNode | undefined): Defaults {
  if (!parent) return workflow.defaults ?? {};
  if (workflow === parent.workflow) return parent.defaults;
  const own = Object.entries(workflow.defaults ?? {}).filter(([, value]) => value != null);
  return { ...parent.defaults, freshRounds: false, ...Object.fromEntries(own) };
}

type Surroundings = Pick<GraphNode, 'parent' | 'prefix' | 'workflow' | 'defaults'>;

function unlinked(def: WorkflowNode, index: number, { parent, prefix, workflow, defaults }: Surroundings): GraphNode {
  return {
    id: prefix + def.id,
    name: nameOf(def),
    index,
    def,
    fields: [...declaredFields(def)],
    parent,
    prefix,
    workflow,
    defaults,
    body: undefined,
    forEach: itemsOf(def),
    incoming: [],
    outgoing: [],
    flows: [],
    timers: [],
    timeout: undefined,
    catches: [],
    sides: [],
    exits: [],
    takesAll: false,
    takesEveryFlow: false,
    isSplit: false,
    opensPass: false,
    join: undefined,
    serves: [],
    joinsAhead: [],
    distinctFrom: [],
    assigneeFrom: undefined,
    namesAssignee: false,
    dominator: undefined,
    first: -1,
    last: -2,
    finished: -1,
  };
}

function link(def: WorkflowEdge, source: GraphNode, target: GraphNode, order: number): GraphEdge {
  const edge: GraphEdge = {
    id: source.prefix + def.id,
    def,
    source,
    target,
    order,
    isSide: isSide(def),
    isExit: isExit(def),
    repeats: isSide(def) && Boolean(def.on ?? def.timer?.every),
    joinsAhead: [],
  };
  source.outgoing.push(edge);
  target.incoming.push(edge);
  if (isFlow(def)) source.flows.push(edge);
  else if (def.on) source.catches.push(edge);
  else if (def.timer) source.timers.push(edge);
  else source.timeout = edge;
  if (edge.isSide) source.sides.push(edge);
  if (edge.isExit) source.exits.push(edge);
  return edge;
}

function linkPeople(node: GraphNode, nodes: Indexed['nodes']): void {
  if (node.def.type !== 'human-task') return;
  const { assigneeFrom, distinctFrom } = node.def.config ?? {};
  node.assigneeFrom = assigneeFrom ? nodes.get(node.prefix + assigneeFrom) : undefined;
  if (node.assigneeFrom) node.assigneeFrom.namesAssignee = true;
  for (const id of distinctFrom ?? []) {
    const other = nodes.get(node.prefix + id);
    if (!other) continue;
    node.distinctFrom.push(other);
    other.distinctFrom.push(node);
  }
}

/** Links nodes and edges, those of subflows too. Gives nothing if an edge names a node that is not in its drawing. */
export function indexNodes(workflow: Workflow): Indexed | undefined {
  const nodes = new Map<string, GraphNode>();
  const edges = new Map<string, GraphEdge>();
  const levels: GraphNode[][] = [];
  let order = 0;

  for (const place of placesOf(workflow)) {
    const { prefix } = place;
    const parent = place.parent && nodes.get(place.parent.id);
    const surroundings = { parent, prefix, workflow: place.workflow, defaults: defaultsAt(place, parent) };
    const level: GraphNode[] = [];
    for (const def of place.nodes) {
      if (nodes.has(prefix + def.id)) continue;
      const node = unlinked(def, nodes.size, surroundings);
      nodes.set(node.id, node);
      level.push(node);
    }
    levels.push(level);
    const start = level.find(({ def }) => def.type === 'start');
    if (parent && start) {
      parent.body = { start, nodes: level, called: place.workflow === parent.workflow ? undefined : place.workflow };
    }

    for (const def of place.edges.toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0))) {
      const source = nodes.get(prefix + def.source);
      const target = nodes.get(prefix + def.target);
      if (!source || !target || source.parent !== parent || target.parent !== parent) return undefined;
      edges.set(prefix + def.id, link(def, source, target, order++));
    }
  }

  for (const node of nodes.values()) {
    const flows = node.flows.map((edge) => edge.def);
    node.takesAll = splitModeOf(node.def, flows) === 'all';
    node.takesEveryFlow = (node.takesAll || flows.length === 1) && flows.every(isUnconditional);
    node.isSplit = (node.takesAll && flows.length > 1) || node.sides.length > 0;
    linkPeople(node, nodes);
  }
  return { nodes, edges, levels };
}
