// In Anabranch any step can join or split. BPMN has gateways for that, so each such step gets them beside it.
import { append } from '../../../workflow/collections.js';
import type { Drawing, JoinKind, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { declaredJoin, isFlow, isUnconditional, splitModeOf } from '../../../workflow/reading.js';

export type GatewayType = 'Exclusive' | 'Parallel' | 'Inclusive' | 'Complex';

export interface Explicit extends Drawing {
  readonly gatewayTypes: ReadonlyMap<string, GatewayType>;
  /** The paths between a step and its gateways. */
  readonly added: ReadonlySet<WorkflowEdge>;
}

const JOINS: Readonly<Record<JoinKind, GatewayType>> = {
  immediate: 'Exclusive',
  wait_all: 'Parallel',
  matching: 'Inclusive',
  threshold: 'Complex',
  quorum: 'Complex',
};

function splitType(node: WorkflowNode, flows: readonly WorkflowEdge[]): GatewayType | undefined {
  const isPlain = flows.every(isUnconditional);
  if (flows.length < 2 && isPlain) return undefined;
  return splitModeOf(node, flows) === 'first' ? 'Exclusive' : isPlain ? 'Parallel' : 'Inclusive';
}

/** `waitsUnwritten` tells the join of an inferred fork. `newId` gives an id that the workflow does not have. */
export function withGateways(
  drawing: Drawing,
  waitsUnwritten: (id: string) => boolean,
  newId: (stem: string) => string,
): Explicit {
  const [incoming, flows] = [new Map<string, WorkflowEdge[]>(), new Map<string, WorkflowEdge[]>()];
  for (const edge of drawing.edges) {
    append(incoming, edge.target, edge);
    if (isFlow(edge)) append(flows, edge.source, edge);
  }
  const gatewayTypes = new Map<string, GatewayType>();
  const added = new Set<WorkflowEdge>();
  const gateways = { join: new Map<string, string>(), split: new Map<string, string>() };
  const gateway = (node: WorkflowNode, partOf: 'join' | 'split', type: GatewayType, members: object) => {
    const id = newId(`${node.id}-${partOf}`);
    gatewayTypes.set(id, type);
    gateways[partOf].set(node.id, id);
    added.add({
      id: newId(`${id}-path`),
      ...(partOf === 'join' ? { source: id, target: node.id } : { source: node.id, target: id }),
    });
    return { id, type: 'gateway', partOf, ...members } as WorkflowNode;
  };

  const nodes = drawing.nodes.flatMap((node) => {
    const arrivals = incoming.get(node.id)?.length ?? 0;
    const join = declaredJoin(node, arrivals);
    const joins = waitsUnwritten(node.id)
      ? 'Parallel'
      : join
        ? JOINS[join.kind]
        : arrivals > 1
          ? 'Exclusive'
          : undefined;
    const splits = splitType(node, flows.get(node.id) ?? []);
    const isGateway = node.type === 'gateway';
    const needsJoin = joins && (isGateway ? splits && splits !== joins : joins !== 'Exclusive');
    const needsSplit = splits && !isGateway;
    if (isGateway) gatewayTypes.set(node.id, splits ?? joins ?? 'Exclusive');
    return [
      ...(needsJoin ? [gateway(node, 'join', joins, { join: node.join })] : []),
      { ...node, ...(needsJoin && { join: undefined }), ...(needsSplit && { split: undefined }) },
      ...(needsSplit ? [gateway(node, 'split', splits, { split: node.split })] : []),
    ];
  });
  const edges = drawing.edges.map((edge) => ({
    ...edge,
    source: (isFlow(edge) && gateways.split.get(edge.source)) || edge.source,
    target: gateways.join.get(edge.target) ?? edge.target,
  }));
  return { nodes, edges: [...edges, ...added], gatewayTypes, added };
}
