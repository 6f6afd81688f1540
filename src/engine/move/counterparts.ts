// Which node or edge of the next version stands for one of the present version.
import { append, reach } from '../../workflow/collections.js';
import { dominates, type Graph, type GraphEdge, type GraphNode, type Join } from '../../workflow/graph/graph.js';
import { joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import type { NodeMap } from '../command.js';
import { mapNodeId } from './versions.js';

function roleOf({ def, isSide, isExit }: GraphEdge): string {
  const trigger = def.on && (def.on.button ? 'button' : def.on.event ? 'event' : 'error');
  return [isSide, isExit, trigger].join();
}

export class Counterparts {
  readonly #edges = new Map<GraphNode, Map<GraphEdge, GraphEdge>>();

  constructor(
    readonly graph: Graph,
    readonly next: Graph,
    readonly nodeMap: NodeMap,
  ) {}

  nodeId(id: string): string {
    return mapNodeId(this.nodeMap, id);
  }

  node(id: string): GraphNode | undefined {
    return this.next.nodes.get(this.nodeId(id));
  }

  edge(id: string | undefined): GraphEdge | undefined {
    const edge = this.graph.edges.get(id ?? '');
    return edge && this.edgesFrom(edge.source).get(edge);
  }

  /** The nodes' outgoing edges in pairs. An edge may have another id, or lead to a step that was put in or taken out. */
  edgesFrom(source: GraphNode): ReadonlyMap<GraphEdge, GraphEdge> {
    const known = this.#edges.get(source);
    if (known) return known;
    const pairs = new Map<GraphEdge, GraphEdge>();
    const free = new Set(this.node(source.id)?.outgoing);
    const unpaired = () => source.outgoing.filter((edge) => !pairs.has(edge));
    const pair = (edge: GraphEdge, other: GraphEdge | undefined) =>
      other && free.delete(other) && pairs.set(edge, other);
    const pairBy = (keyOf: (edge: GraphEdge, target: string) => readonly string[]) => {
      const byKey = new Map<string, GraphEdge[]>();
      for (const edge of free) append(byKey, JSON.stringify([roleOf(edge), keyOf(edge, edge.target.id)]), edge);
      for (const edge of unpaired()) {
        pair(edge, byKey.get(JSON.stringify([roleOf(edge), keyOf(edge, this.nodeId(edge.target.id))]))?.shift());
      }
    };
    pairBy(({ def }, target) => [def.id, target]);
    pairBy((_, target) => [target]);
    for (const edge of unpaired()) pair(edge, this.#sharingSteps(edge, free));
    pairBy(({ def }) => [def.id]);
    for (const edge of unpaired()) {
      // The one timer or timeout of a step is the same timer, wherever it leads now.
      const [mine, theirs] = [unpaired(), [...free]].map((edges) =>
        edges.filter((each) => roleOf(each) === roleOf(edge)),
      );
      if ((edge.isSide || edge.isExit) && mine?.length === 1 && theirs?.length === 1) pair(edge, theirs[0]);
    }
    this.#edges.set(source, pairs);
    return pairs;
  }

  /** The free edge whose branch has a step of this edge's branch. */
  #sharingSteps(edge: GraphEdge, free: ReadonlySet<GraphEdge>): GraphEdge | undefined {
    const steps = [
      ...reach([edge.target], ({ outgoing }) =>
        outgoing.flatMap(({ target }) => (dominates(edge.target, target) ? target : [])),
      ),
    ];
    const counterparts = steps.flatMap(({ id }) => this.node(id) ?? []);
    return [...free].find(
      (other) => roleOf(other) === roleOf(edge) && counterparts.some((node) => dominates(other.target, node)),
    );
  }

  /** Why the other node cannot take over the node's open step, if it cannot. */
  misfit(node: GraphNode, other: GraphNode): 'otherType' | 'otherPlace' | undefined {
    const shapeOf = ({ def, forEach, body }: GraphNode) =>
      [def.type, forEach !== undefined, body?.called !== undefined].join();
    if (shapeOf(node) !== shapeOf(other)) return 'otherType';
    return this.#isInSamePlace(node, other, joinsAheadOf) ? undefined : 'otherPlace';
  }

  /** The same, for the node's open join. */
  joinMisfit(node: GraphNode, other: GraphNode): 'noJoin' | 'otherPlace' | undefined {
    if (!other.join) return 'noJoin';
    const hasSameSplit = other.join.split.id === this.nodeId(node.join?.split.id ?? '');
    return hasSameSplit && this.#isInSamePlace(node, other, ({ joinsAhead }) => joinsAhead) ? undefined : 'otherPlace';
  }

  /** In the same subflow, and on its way to the same joins. A join that has no counterpart is reported by itself. */
  #isInSamePlace(node: GraphNode, other: GraphNode, ahead: (node: GraphNode) => readonly Join[]): boolean {
    const joins = ahead(node).map((join) => this.nodeId(join.node.id));
    const others = ahead(other).map((join) => join.node.id);
    const hasSameParent = other.parent?.id === (node.parent && this.nodeId(node.parent.id));
    return (
      hasSameParent &&
      joins.length === others.length &&
      joins.every((id) => others.includes(id) || !this.next.nodes.has(id))
    );
  }
}
