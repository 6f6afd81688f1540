// The state's records, indexed. Above all: which tokens are on their way to which open join.
import { fact } from '../../messages/fact.js';
import { type Branch, branchKey } from '../../workflow/graph/branches.js';
import type { Graph, GraphEdge, GraphNode, Join } from '../../workflow/graph/graph.js';
import { joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { Refused } from '../refusal.js';
import type { Arrival, Incident, OpenJoin, Pass, Place, State, Token } from '../state.js';
import type { NodeError } from './host.js';

/** One pass's opening of one join. */
export class JoinState {
  /** The parked tokens, by id, and the open inner joins that are on their way. */
  readonly tokens = new Set<string>();
  readonly inner = new Set<JoinState>();
  readonly arrivals: Arrival[] = [];
  /** The keys of the branches that have arrived, and of those whose last token voted yes. */
  readonly branches = new Set<string>();
  readonly yes = new Set<string>();
  /** A condition that threw on an arrival. It is dealt with when the join next decides. */
  error: NodeError | undefined;
  /** A token that is out on a copy has just arrived. */
  fromCopy = false;

  constructor(
    public record: OpenJoin,
    readonly join: Join,
    public pass: Pass,
  ) {}

  get awaited(): number {
    return this.tokens.size + this.inner.size;
  }
}

function misfit(id: string): Refused {
  return new Refused('INVALID_INSTANCE', fact('refused.unknownPart', { id }));
}

export class Live {
  readonly tokens = new Map<string, Token>();
  readonly passes = new Map<string, Pass>();
  readonly joinStates = new Map<string, JoinState>();
  /** By the id of the token or join that they stop. */
  readonly incidents = new Map<string, Incident>();
  private readonly joinStatesByPass = new Map<string, Map<Join, JoinState>>();

  constructor(
    readonly graph: Graph,
    state: State,
  ) {
    for (const pass of state.passes) this.passes.set(pass.id, pass);
    const joinStates = state.joins.map((record) => this.addJoinState(record));
    for (const joinState of joinStates) this.linkJoinState(joinState);
    for (const arrival of state.arrivals) {
      const joinState = this.joinStates.get(arrival.join);
      if (!joinState) throw misfit(arrival.join);
      this.addArrival(joinState, arrival);
    }
    for (const token of state.activeBranches) this.addToken(token);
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

  branchOf(arrival: Arrival): Branch {
    return arrival.branch.map((id) => this.edge(id));
  }

  replacePass(pass: Pass): void {
    this.passes.set(pass.id, pass);
    for (const joinState of this.joinStatesOf(pass)) joinState.pass = pass;
  }

  /** The innermost pass that the place belongs to. */
  passOf(place: Place): Pass | undefined {
    return place.pass === undefined ? undefined : this.passes.get(place.pass);
  }

  /** The join's opening in the pass that the place belongs to, unless it has fired or closed. */
  joinStateFor(place: Place, join: Join): JoinState | undefined {
    let pass = this.passOf(place);
    while (pass && pass.nodeId !== join.split.id) pass = this.passOf(pass);
    return pass && this.joinStatesByPass.get(pass.id)?.get(join);
  }

  joinStatesFor(place: Place, joins: readonly Join[]): JoinState[] {
    const joinStates: JoinState[] = [];
    for (const join of joins) {
      const joinState = this.joinStateFor(place, join);
      if (joinState) joinStates.push(joinState);
    }
    return joinStates;
  }

  joinStatesOf(pass: Pass): Iterable<JoinState> {
    return this.joinStatesByPass.get(pass.id)?.values() ?? [];
  }

  hasJoinStates(pass: Pass): boolean {
    return (this.joinStatesByPass.get(pass.id)?.size ?? 0) > 0;
  }

  addToken(token: Token): void {
    this.tokens.set(token.id, token);
    for (const joinState of this.joinStatesFor(token, joinsAheadOf(this.nodeOf(token)))) joinState.tokens.add(token.id);
  }

  /** Returns the joins that the token was on its way to. */
  removeToken(token: Token): JoinState[] {
    this.tokens.delete(token.id);
    this.incidents.delete(token.id);
    const joinStates = this.joinStatesFor(token, joinsAheadOf(this.nodeOf(token)));
    for (const joinState of joinStates) joinState.tokens.delete(token.id);
    return joinStates;
  }

  addJoinState(record: OpenJoin): JoinState {
    const { join } = this.nodeOf(record);
    const pass = this.passes.get(record.pass);
    if (!join || !pass) throw misfit(record.nodeId);
    const joinState = new JoinState(record, join, pass);
    this.joinStates.set(record.id, joinState);
    this.joinStatesByPass.set(
      pass.id,
      (this.joinStatesByPass.get(pass.id) ?? new Map<Join, JoinState>()).set(join, joinState),
    );
    return joinState;
  }

  /** Makes the join stand in for its branches. The other joins of its pass must have been added. */
  linkJoinState(joinState: JoinState): void {
    for (const outer of this.joinStatesFor(joinState.record, joinState.join.node.joinsAhead))
      outer.inner.add(joinState);
  }

  /** Returns the joins that this one was on its way to. */
  removeJoinState(joinState: JoinState): JoinState[] {
    this.joinStates.delete(joinState.record.id);
    this.incidents.delete(joinState.record.id);
    this.joinStatesByPass.get(joinState.pass.id)?.delete(joinState.join);
    const outers = this.joinStatesFor(joinState.record, joinState.join.node.joinsAhead);
    for (const outer of outers) outer.inner.delete(joinState);
    return outers;
  }

  addArrival(joinState: JoinState, arrival: Arrival): void {
    const key = branchKey(this.branchOf(arrival));
    joinState.arrivals.push(arrival);
    joinState.branches.add(key);
    if (arrival.vote) joinState.yes.add(key);
    else joinState.yes.delete(key);
  }

  /** The passes that a token or an open join still belongs to, oldest first. */
  passesInUse(): Pass[] {
    if (this.passes.size === 0) return [];
    const used = new Set<Pass>();
    const keep = (place: Place) => {
      for (let pass = this.passOf(place); pass && !used.has(pass); pass = this.passOf(pass)) used.add(pass);
    };
    for (const token of this.tokens.values()) keep(token);
    for (const joinState of this.joinStates.values()) keep(joinState.record);
    return [...this.passes.values()].filter((pass) => used.has(pass));
  }
}
