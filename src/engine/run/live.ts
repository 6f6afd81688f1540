// The state's records, indexed. Above all: which tokens are on their way to which open join, and what lies in each pass.
import { fact } from '../../messages/fact.js';
import { type Branch, branchKey } from '../../workflow/graph/branches.js';
import type { Graph, GraphEdge, GraphNode, Join } from '../../workflow/graph/graph.js';
import { joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { Refused } from '../refusal.js';
import { isScope, ownItem, type Passes, type ScopePass, scopesAround } from '../scopes/around.js';
import type { Arrival, Incident, OpenJoin, Pass, Place, QueuedItem, State, Token } from '../state.js';
import { Fifo } from './fifo.js';
import { deriveId, Slot } from './ids.js';
import { joinOfItems, JoinState } from './join-state.js';
import { SmallMap, SmallSet } from './small-map.js';

export { JoinState };

export interface OpenWork {
  readonly tokens: readonly Token[];
  readonly joinStates: readonly JoinState[];
}

function misfit(id: string): Refused {
  return new Refused('INVALID_INSTANCE', fact('refused.unknownPart', { id }));
}

export function isContainer({ awaits }: Token): boolean {
  return awaits === 'items' || awaits === 'subflow';
}

/** The id of the scope that a for-each step's or a subflow's visit opens. */
export function scopeIdOf(visit: string): string {
  return deriveId(visit, '', Slot.scope);
}

/** The open for-each steps and subflows that the place lies inside, innermost first. */
export function containersAround(live: Live, place: Place): Token[] {
  return scopesAround(live, place).flatMap(
    ({ scope }) => (scope.kind !== 'item' && live.containers.get(scope.visit)) || [],
  );
}

export class Live implements Passes {
  /** The state's `activeBranches` and its `containers`. */
  readonly tokens = new SmallMap<Token>();
  readonly containers = new SmallMap<Token>();
  readonly passes = new SmallMap<Pass>();
  readonly joinStates = new SmallMap<JoinState>();
  /** By the id of the token or join that they stop. */
  readonly incidents = new SmallMap<Incident>();
  /** The ids of the tokens that an event could move: those at receivers, and at steps with catch edges. */
  readonly listening = new SmallSet();
  /** By the id of their list. */
  readonly queues = new SmallMap<Fifo<QueuedItem>>();
  hasScopes = false;
  /** By pass, and then by the join's node. */
  private readonly joinStatesByPass = new SmallMap<SmallMap<JoinState>>();
  /** By pass: the ids of the tokens, open joins and passes that stand directly in it. */
  private readonly members = new SmallMap<SmallSet>();
  private maybeEmpty: string[] = [];

  constructor(
    readonly graph: Graph,
    state: State,
  ) {
    for (const pass of state.passes) this.addPass(pass);
    if (state.queued) for (const item of state.queued) this.queueOf(item.list).push(item);
    const joinStates = state.joins.map((record) => this.addJoinState(record));
    for (const joinState of joinStates) this.linkJoinState(joinState);
    for (const arrival of state.arrivals) {
      const joinState = this.joinStates.get(arrival.join);
      if (!joinState) throw misfit(arrival.join);
      this.addArrival(joinState, arrival);
    }
    for (const token of state.activeBranches) this.addToken(token);
    if (state.containers) for (const token of state.containers) this.addToken(token);
    for (const incident of state.incidents) this.incidents.set(incident.subject, incident);
  }

  nodeOf({ nodeId }: { readonly nodeId: string }): GraphNode {
    const node = this.graph.nodes.get(nodeId);
    if (!node) throw misfit(nodeId);
    return node;
  }

  edge(id: string): GraphEdge {
    const edge = this.graph.edges.get(id);
    if (!edge) throw misfit(id);
    return edge;
  }

  /** A parked token, be it a container or not. */
  token(id: string): Token | undefined {
    return this.tokens.get(id) ?? this.containers.get(id);
  }

  branchOf(arrival: Arrival): Branch {
    return arrival.branch.map((id) => this.edge(id));
  }

  queueOf(list: string): Fifo<QueuedItem> {
    return this.queues.obtain(list, () => new Fifo());
  }

  addPass(pass: Pass): void {
    this.passes.set(pass.id, pass);
    this.enrol(pass.id, pass);
    this.maybeEmpty.push(pass.id);
    if (pass.scope) this.hasScopes = true;
  }

  replacePass(pass: Pass): void {
    this.passes.set(pass.id, pass);
    for (const joinState of this.joinStatesOf(pass)) joinState.pass = pass;
  }

  /** The innermost pass that the place belongs to. */
  passOf(place: Place): Pass | undefined {
    return place.pass === undefined ? undefined : this.passes.get(place.pass);
  }

  /** The list or subflow inside the token, if it is a container. */
  insideOf(token: Token): Pass | undefined {
    return isContainer(token) ? this.passes.get(scopeIdOf(token.id)) : undefined;
  }

  /** The join's opening in the pass that the place belongs to, unless it has fired or closed. */
  joinStateFor(place: Place, join: Join): JoinState | undefined {
    for (let pass = this.passOf(place); pass && !pass.scope; pass = this.passOf(pass)) {
      if (pass.nodeId === join.split.id) return this.joinStatesByPass.get(pass.id)?.get(join.node.id);
    }
    return undefined;
  }

  joinStatesFor(place: Place, joins: readonly Join[]): JoinState[] {
    const joinStates = joins.map((join) => this.joinStateFor(place, join));
    // Nearly always all are open, and a second list would be waste.
    return joinStates.every((found) => found !== undefined)
      ? joinStates
      : joinStates.filter((found) => found !== undefined);
  }

  joinStatesOf(pass: Pick<Pass, 'id'>): JoinState[] {
    return this.joinStatesByPass.get(pass.id)?.values() ?? [];
  }

  /** The join of the list with this id, while it is open. */
  joinOfList(id: string | undefined): JoinState | undefined {
    return id === undefined ? undefined : this.joinStatesOf({ id })[0];
  }

  hasJoinStates(pass: Pass): boolean {
    return (this.joinStatesByPass.get(pass.id)?.size ?? 0) > 0;
  }

  private joinStatesAhead(token: Token, node: GraphNode): JoinState[] {
    const item = node.forEach && ownItem(this, token);
    return item ? this.joinStatesOf({ id: item.pass ?? '' }) : this.joinStatesFor(token, joinsAheadOf(node));
  }

  addToken(token: Token): void {
    const node = this.nodeOf(token);
    this.replaceToken(token);
    this.enrol(token.id, token);
    if (token.awaits === 'event' || (node.catches.length > 0 && !ownItem(this, token))) this.listening.add(token.id);
    for (const joinState of this.joinStatesAhead(token, node)) joinState.tokens.add(token.id);
  }

  replaceToken(token: Token): void {
    (isContainer(token) ? this.containers : this.tokens).set(token.id, token);
  }

  /** Returns the joins that the token was on its way to. */
  removeToken(token: Token): JoinState[] {
    (isContainer(token) ? this.containers : this.tokens).delete(token.id);
    this.incidents.delete(token.id);
    this.listening.delete(token.id);
    this.release(token.id, token);
    const joinStates = this.joinStatesAhead(token, this.nodeOf(token));
    for (const joinState of joinStates) joinState.tokens.delete(token.id);
    return joinStates;
  }

  addJoinState(record: OpenJoin): JoinState {
    const node = this.nodeOf(record);
    const pass = this.passes.get(record.pass);
    const isList = pass?.scope?.kind === 'list';
    const join = isList ? joinOfItems(node) : node.join;
    if (!join || !pass) throw misfit(record.nodeId);
    const joinState = new JoinState(record, join, pass, isList ? this.queueOf(pass.id) : undefined);
    this.joinStates.set(record.id, joinState);
    this.enrol(record.id, record);
    this.joinStatesByPass.obtain(pass.id, () => new SmallMap()).set(join.node.id, joinState);
    return joinState;
  }

  /** Makes the join stand in for its branches. The other joins of its pass must have been added. */
  linkJoinState(joinState: JoinState): void {
    for (const outer of this.joinStatesFor(joinState.record, joinState.join.node.joinsAhead))
      outer.inner.set(joinState.record.id, joinState);
  }

  /** Returns the joins that this one was on its way to. */
  removeJoinState(joinState: JoinState): JoinState[] {
    this.joinStates.delete(joinState.record.id);
    this.incidents.delete(joinState.record.id);
    this.joinStatesByPass.get(joinState.pass.id)?.delete(joinState.join.node.id);
    this.release(joinState.record.id, joinState.record);
    const outers = this.joinStatesFor(joinState.record, joinState.join.node.joinsAhead);
    for (const outer of outers) outer.inner.delete(joinState.record.id);
    return outers;
  }

  addArrival(joinState: JoinState, arrival: Arrival): void {
    const key = arrival.item ? `${arrival.item.index}` : branchKey(this.branchOf(arrival));
    joinState.arrivals.push(arrival);
    joinState.branches.add(key);
    if (arrival.vote) joinState.yes.add(key);
    else joinState.yes.delete(key);
  }

  private enrol(id: string, { pass }: Place): void {
    if (pass !== undefined) this.members.obtain(pass, () => new SmallSet()).add(id);
  }

  private release(id: string, { pass }: Place): void {
    const members = pass === undefined ? undefined : this.members.get(pass);
    if (members?.delete(id) && members.size === 0) this.maybeEmpty.push(pass ?? '');
  }

  /** All that lies in the pass, at any depth, in an order that does not depend on how the index came about. */
  workIn(outermost: Pass): OpenWork & { readonly passes: readonly Pass[] } {
    const passes = [outermost];
    const tokens: Token[] = [];
    const joinStates: JoinState[] = [];
    for (const { id: passId } of passes) {
      for (const id of this.members.get(passId)?.values() ?? []) {
        const [token, joinState, pass] = [this.token(id), this.joinStates.get(id), this.passes.get(id)];
        // A timed step's token and its pass share an id, and the token lies in that pass.
        if (token?.pass === passId) tokens.push(token);
        else if (joinState) joinStates.push(joinState);
        else if (pass) passes.push(pass);
      }
    }
    tokens.sort((a, b) => a.seq - b.seq);
    joinStates.sort((a, b) => a.join.rank - b.join.rank || (a.record.id < b.record.id ? -1 : 1));
    return { passes, tokens, joinStates };
  }

  /** The tokens themselves or, for containers, the tokens inside them that are none. */
  leavesOf(tokens: readonly Token[]): Token[] {
    const leaves = tokens.flatMap((token) => {
      const inside = this.insideOf(token);
      return inside ? this.workIn(inside).tokens.filter((inner) => !isContainer(inner)) : token;
    });
    return this.hasScopes ? [...new Set(leaves)] : leaves;
  }

  /** Drops the passes with nothing left in them, and gives the scopes among those. No token may be moving. */
  dropEmptyPasses(): ScopePass[] {
    const scopes: ScopePass[] = [];
    if (this.maybeEmpty.length === 0) return scopes;
    for (const id of this.maybeEmpty) {
      const pass = this.passes.get(id);
      if (!pass || this.members.get(id)?.size) continue;
      this.passes.delete(id);
      this.members.delete(id);
      this.joinStatesByPass.delete(id);
      this.queues.delete(id);
      this.release(id, pass);
      if (isScope(pass)) scopes.push(pass);
    }
    this.maybeEmpty = [];
    return scopes;
  }
}
