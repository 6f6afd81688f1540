// What a move to another version would carry over, and what stands in its way.
import type { MoveFault } from '../../messages/en/moves.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { reach } from '../../workflow/collections.js';
import { dominates, type Graph, type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import { joinsAheadOf, reaches } from '../../workflow/graph/joins-ahead.js';
import { sideNodes } from '../../workflow/graph/rounds.js';
import type { NodeMap } from '../command.js';
import { needsShare } from '../joins/quorum.js';
import { joinOfItems } from '../run/join-state.js';
import { readIndex } from '../run/kept-index.js';
import type { JoinState, Live } from '../run/live.js';
import { ownItem } from '../scopes/around.js';
import type { Pass, Place, State, Token } from '../state.js';
import { Counterparts } from './counterparts.js';

/** Open work of one kind at one node, and the node that it goes to. */
export interface Carried {
  readonly nodeId: string;
  readonly to: string;
  /** `arrival`: a branch that a join has counted. */
  readonly kind: 'task' | 'step' | 'join' | 'arrival' | 'timer';
  readonly count: number;
}

export interface Obstacle {
  /** In the old version. */
  readonly nodeId?: string;
  readonly message: Message;
  /** Nodes of the new version that the node could be mapped to. */
  readonly candidates: readonly string[];
}

export interface MovePlan {
  readonly carried: readonly Carried[];
  /** The move is refused unless there are none. */
  readonly obstacles: readonly Obstacle[];
}

export function planMove(graph: Graph, state: State, next: Graph, nodeMap: NodeMap = {}): MovePlan {
  const refusals = whyNeverMoves(graph, state, next, nodeMap);
  if (refusals.length > 0) return { carried: [], obstacles: refusals.map((message) => ({ message, candidates: [] })) };
  return new Survey(readIndex(graph, state), new Counterparts(graph, next, nodeMap)).of(state);
}

function whyNeverMoves(graph: Graph, { status }: State, next: Graph, nodeMap: NodeMap): Message[] {
  if (status !== 'waiting') return [fact('refused.finished', { status })];
  if (next.workflow.id !== graph.workflow.id) return [fact('move.otherWorkflow', { name: next.workflow.name })];
  return Object.entries(nodeMap).flatMap(([from, to]) => {
    if (!graph.nodes.has(from)) return fact('move.unknownOld', { id: from });
    return next.nodes.has(to) ? [] : fact('move.unknownNew', { id: String(to) });
  });
}

const MOST_CANDIDATES = 50;

/** Goes through all that is open. It reports the first obstacle at each node. */
class Survey {
  readonly #carried = new Map<string, Carried>();
  readonly #obstacles = new Map<string, Obstacle>();

  constructor(
    private readonly live: Live,
    private readonly pairs: Counterparts,
  ) {}

  of({ endNodeId, stops = [] }: State): MovePlan {
    const { live, pairs } = this;
    for (const token of [...live.containers.values(), ...live.tokens.values()]) this.#token(token);
    for (const joinState of live.joinStates.values()) this.#join(joinState);
    for (const pass of live.passes.values()) this.#pass(pass);
    const end = pairs.graph.nodes.get(endNodeId ?? '');
    const named = [
      ...stops.map((stop) => live.nodeOf(stop)),
      ...(end && !sideNodes(pairs.graph).has(end) ? [end] : []),
    ];
    for (const node of named)
      this.#counterpart(node, (other) => (other.def.type === node.def.type ? undefined : 'otherType'));
    return { carried: [...this.#carried.values()], obstacles: [...this.#obstacles.values()] };
  }

  #carry({ id: nodeId }: GraphNode, kind: Carried['kind'], more = 1): void {
    const key = `${kind} ${nodeId}`;
    const count = (this.#carried.get(key)?.count ?? 0) + more;
    if (count > 0) this.#carried.set(key, { nodeId, to: this.pairs.nodeId(nodeId), kind, count });
  }

  #refuse(node: GraphNode, fault: MoveFault, candidates: readonly string[] = []): void {
    if (this.#obstacles.has(node.id)) return;
    this.#obstacles.set(node.id, {
      nodeId: node.id,
      message: fact('move.obstacle', { step: node.name, fault }),
      candidates,
    });
  }

  #counterpart(node: GraphNode, misfit: (other: GraphNode) => MoveFault | undefined): GraphNode | undefined {
    const other = this.pairs.node(node.id);
    const fault = other ? misfit(other) : 'missing';
    if (!fault) return other;
    if (this.#obstacles.has(node.id)) return undefined;
    const isNew = ({ id }: GraphNode) => !this.pairs.graph.nodes.has(id);
    const fitting = [...this.pairs.next.nodes.values()].filter((each) => !misfit(each));
    const candidates = [...fitting.filter(isNew), ...fitting.filter((each) => !isNew(each))];
    this.#refuse(
      node,
      fault,
      candidates.slice(0, MOST_CANDIDATES).map(({ id }) => id),
    );
    return undefined;
  }

  #token(token: Token): void {
    const node = this.live.nodeOf(token);
    const other = this.#counterpart(node, (each) => this.pairs.misfit(node, each));
    if (!other) return;
    const [was, is] = [node, other].map(({ def }) => (def.type === 'action' ? def.config?.actionType : undefined));
    if (was !== is && token.awaits !== 'operator' && token.awaits !== 'items') this.#refuse(node, 'otherAction');
    for (const timer of token.timers ?? []) {
      if (timer.kind === 'timeout' && !other.timeout) this.#refuse(node, 'noTimeout');
      if (timer.kind === 'edge' && !this.pairs.edge(timer.edgeId)?.def.timer) this.#refuse(node, 'noTimer');
    }
    if (!ownItem(this.live, token) && !(this.#isOnItsBranch(token, other) && this.#hasItsPasses(token, other)))
      this.#refuse(node, 'otherPlace');
    if (token.awaits !== 'items') this.#carry(node, token.task ? 'task' : 'step');
    this.#carry(node, 'timer', token.timers?.length ?? 0);
  }

  #isOnItsBranch({ via, joined }: Place, node: GraphNode): boolean {
    if (via === undefined) return true;
    const edge = this.pairs.edge(via);
    return edge !== undefined && (joined === true || leadsTo(edge, node));
  }

  /** A split that names branches for a join ahead must have sent the token, if the token now lies behind it. */
  #hasItsPasses(token: Token, node: GraphNode): boolean {
    // A step that sends branches while it is open begins its pass when a token enters, and this one has entered.
    if ((token.pass === token.id) !== (node.opensPass && isTimed(node))) return false;
    const splits = new Set<string>();
    for (let pass = this.live.passOf(token); pass && !pass.scope; pass = this.live.passOf(pass))
      splits.add(this.pairs.nodeId(pass.nodeId));
    return joinsAheadOf(node).every(({ forks }) =>
      [...forks].every((fork) => fork === node || !dominates(fork, node) || splits.has(fork.id)),
    );
  }

  #pass(pass: Pass): void {
    const node = this.live.nodeOf(pass);
    const misfit = (other: GraphNode) =>
      pass.scope ? this.pairs.misfit(node, other) : other.opensPass ? undefined : 'noSplit';
    const other = this.#counterpart(node, misfit);
    if (other && !this.#isOnItsBranch(pass, other)) this.#refuse(node, 'otherPlace');
  }

  #join(joinState: JoinState): void {
    const { live, pairs } = this;
    const { join, list, record, arrivals } = joinState;
    const { node } = join;
    const other = this.#counterpart(node, (each) => (list ? pairs.misfit(node, each) : pairs.joinMisfit(node, each)));
    const next = other && (list ? joinOfItems(other) : other.join);
    if (!next) return;
    const isTwin = (each: JoinState) => each !== joinState && pairs.nodeId(each.record.nodeId) === other.id;
    if (live.joinStatesOf(joinState.pass).some(isTwin)) this.#refuse(node, 'otherPlace');
    const isRunning = record.since !== undefined && record.overdue !== 'spent';
    if (isRunning && !next.settings.timeout) this.#refuse(node, 'noTimeout');
    if (!list && needsShare(next) && !needsShare(join)) this.#refuse(node, 'shareUnknown');
    const leadsHere = (id: string) => reaches(pairs.edge(id)?.joinsAhead ?? [], next);
    if (!arrivals.every(({ branch }) => branch.every(leadsHere))) this.#refuse(node, 'branchGone');
    this.#carry(node, 'join');
    this.#carry(node, 'arrival', arrivals.length);
    this.#carry(node, 'timer', isRunning ? 1 : 0);
  }
}

/** Whether the edge leads to the node, without going through its own source again. */
function leadsTo({ source, target }: GraphEdge, node: GraphNode): boolean {
  if (dominates(target, node)) return true;
  return reach([target], (each) => (each === source ? [] : each.outgoing.map((edge) => edge.target))).has(node);
}
