// Which steps can run more than once, and which of them a round leaves out.
import { reach } from '../collections.js';
import { oncePer } from '../once.js';
import { type Graph, type GraphEdge, type GraphNode, isReachable, type Join } from './graph.js';
import { reaches } from './joins-ahead.js';

/** Whether the edge closes a loop. The other edges are said to go forward. */
function goesBack({ source, target }: GraphEdge): boolean {
  return isReachable(source) && target.finished >= source.finished;
}

const targetsOf = (edges: readonly GraphEdge[]) => edges.map(({ target }) => target);

const isEnd = ({ def }: GraphNode) => def.type === 'end';

function forwardFrom(edges: readonly GraphEdge[], avoided?: ReadonlySet<GraphNode>): Set<GraphNode> {
  const next = (from: readonly GraphEdge[]) =>
    targetsOf(from.filter((edge) => !goesBack(edge) && !avoided?.has(edge.target)));
  return reach(next(edges), ({ outgoing }) => next(outgoing));
}

/** The nodes in or behind a loop or an edge that repeats, subflows included. Only their answers can be of an earlier round. */
export const repeatableNodes = oncePer((graph: Graph): ReadonlySet<GraphNode> => {
  const repeating = [...graph.edges.values()].filter((edge) => goesBack(edge) || edge.repeats);
  return reach(targetsOf(repeating), ({ outgoing, body }) => [...targetsOf(outgoing), ...(body ? [body.start] : [])]);
});

const startsOf = ({ nodes }: Graph) => [...nodes.values()].filter(({ def }) => def.type === 'start');

/** The nodes that, within their own drawing, only the branch of a timer or `keepOpen` edge gets to. */
export const sideNodes = oncePer((graph: Graph): ReadonlySet<GraphNode> => {
  const timers = [...graph.edges.values()].filter(({ isSide }) => isSide);
  if (timers.length === 0) return new Set();
  const ordinary = reach(startsOf(graph), ({ outgoing }) => targetsOf(outgoing.filter(({ isSide }) => !isSide)));
  const aside = (edges: readonly GraphEdge[]) => targetsOf(edges).filter((node) => !ordinary.has(node));
  return reach(aside(timers), ({ outgoing }) => aside(outgoing));
});

/** The steps of the branches that begin with these edges, up to the join. */
export function stepsOfBranches(join: Join, firsts: readonly GraphEdge[]): Set<GraphNode> {
  const within = (edges: readonly GraphEdge[]) =>
    targetsOf(edges).filter((node) => node !== join.node && node !== join.split && reaches(node.joinsAhead, join));
  return reach(within(firsts), ({ outgoing }) => within(outgoing));
}

export interface Bypassed {
  /** Steps that the token goes round, as it goes round a director who is asked only above an amount. */
  readonly steps: ReadonlySet<GraphNode>;
  /** Steps off the token's path that can send the work back, and so may have corrected something. */
  readonly canSendBack: ReadonlySet<GraphNode>;
}

/**
 * What a token bypasses when it leaves the node by these edges and not by the others. A token that is
 * going back round a loop bypasses nothing. Nor is a step bypassed that only leads back or out:
 *
 *     request ─▶ decide ─▶ pay        taking "pay" bypasses neither "correct" nor "give up"
 *        ▲         ▼
 *        └───── correct ─▶ give up
 */
export function bypassedAt(node: GraphNode, taken: readonly GraphEdge[]): Bypassed | undefined {
  const ahead = forwardFrom(taken);
  if (![...ahead].some(isEnd)) return undefined;
  const chosen = new Set(taken);
  const others = node.outgoing.filter((edge) => !chosen.has(edge) && !edge.isSide);
  const aside = forwardFrom(others, ahead);

  // Reaching the same end as the token does not count as rejoining it, unless it goes straight there.
  const next = new Set(targetsOf(taken));
  const rejoins = (edge: GraphEdge) => ahead.has(edge.target) && (!isEnd(edge.target) || next.has(edge.target));
  const leadingTo = (wanted: (edge: GraphEdge) => boolean) =>
    reach(
      [...aside].filter(({ outgoing }) => outgoing.some(wanted)),
      ({ incoming }) => incoming.flatMap((edge) => (aside.has(edge.source) && !goesBack(edge) ? edge.source : [])),
    );
  const canSendBack = leadingTo((edge) => goesBack(edge) && !aside.has(edge.target));
  const rejoining = leadingTo(rejoins);
  return { steps: new Set([...aside].filter((step) => !canSendBack.has(step) || rejoining.has(step))), canSendBack };
}
