// The state's records, indexed. Above all: which tokens are on their way to which open join.
import { fact } from '../../messages/fact.js';
import { type Branch, branchKey } from '../../workflow/graph/branches.js';
import type { Graph, GraphEdge, GraphNode, Join } from '../../workflow/graph/graph.js';
import { waysFrom } from '../../workflow/graph/ways.js';
import { Refused } from '../refusal.js';
import type { Arrival, Incident, OpenJoin, Pass, Place, State, Token } from '../state.js';
import type { NodeError } from './host.js';

/** One pass's opening of one join. */
export class Gate {
  /** The parked tokens, by id, and the open inner joins that are on their way. */
  readonly tokens = new Set<string>();
  readonly inner = new Set<Gate>();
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
  readonly gates = new Map<string, Gate>();
  /** By the id of the token or join that they stop. */
  readonly incidents = new Map<string, Incident>();
  private readonly gatesByPass = new Map<string, Map<Join, Gate>>();

  constructor(
    readonly graph: Graph,
    state: State,
  ) {
    for (const pass of state.passes) this.passes.set(pass.id, pass);
    const gates = state.joins.map((record) => this.addGate(record));
    for (const gate of gates) this.linkGate(gate);
    for (const arrival of state.arrivals) {
      const gate = this.gates.get(arrival.join);
      if (!gate) throw misfit(arrival.join);
      this.addArrival(gate, arrival);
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
    for (const gate of this.gatesOf(pass)) gate.pass = pass;
  }

  /** The innermost pass that the place belongs to. */
  passOf(place: Place): Pass | undefined {
    return place.pass === undefined ? undefined : this.passes.get(place.pass);
  }

  /** The join's opening in the pass that the place belongs to, unless it has fired or closed. */
  gateFor(place: Place, join: Join): Gate | undefined {
    let pass = this.passOf(place);
    while (pass && pass.nodeId !== join.split.id) pass = this.passOf(pass);
    return pass && this.gatesByPass.get(pass.id)?.get(join);
  }

  gatesFor(place: Place, joins: readonly Join[]): Gate[] {
    const gates: Gate[] = [];
    for (const join of joins) {
      const gate = this.gateFor(place, join);
      if (gate) gates.push(gate);
    }
    return gates;
  }

  gatesOf(pass: Pass): Iterable<Gate> {
    return this.gatesByPass.get(pass.id)?.values() ?? [];
  }

  hasGates(pass: Pass): boolean {
    return (this.gatesByPass.get(pass.id)?.size ?? 0) > 0;
  }

  addToken(token: Token): void {
    this.tokens.set(token.id, token);
    for (const gate of this.gatesFor(token, waysFrom(this.nodeOf(token)))) gate.tokens.add(token.id);
  }

  /** Returns the joins that the token was on its way to. */
  removeToken(token: Token): Gate[] {
    this.tokens.delete(token.id);
    this.incidents.delete(token.id);
    const gates = this.gatesFor(token, waysFrom(this.nodeOf(token)));
    for (const gate of gates) gate.tokens.delete(token.id);
    return gates;
  }

  addGate(record: OpenJoin): Gate {
    const { join } = this.nodeOf(record);
    const pass = this.passes.get(record.pass);
    if (!join || !pass) throw misfit(record.nodeId);
    const gate = new Gate(record, join, pass);
    this.gates.set(record.id, gate);
    this.gatesByPass.set(pass.id, (this.gatesByPass.get(pass.id) ?? new Map<Join, Gate>()).set(join, gate));
    return gate;
  }

  /** Makes the join stand in for its branches. The other joins of its pass must have been added. */
  linkGate(gate: Gate): void {
    for (const outer of this.gatesFor(gate.record, gate.join.node.ways)) outer.inner.add(gate);
  }

  /** Returns the joins that this one was on its way to. */
  removeGate(gate: Gate): Gate[] {
    this.gates.delete(gate.record.id);
    this.incidents.delete(gate.record.id);
    this.gatesByPass.get(gate.pass.id)?.delete(gate.join);
    const outers = this.gatesFor(gate.record, gate.join.node.ways);
    for (const outer of outers) outer.inner.delete(gate);
    return outers;
  }

  addArrival(gate: Gate, arrival: Arrival): void {
    const key = branchKey(this.branchOf(arrival));
    gate.arrivals.push(arrival);
    gate.branches.add(key);
    if (arrival.vote) gate.yes.add(key);
    else gate.yes.delete(key);
  }

  /** The passes that a token or an open join still belongs to, oldest first. */
  passesInUse(): Pass[] {
    if (this.passes.size === 0) return [];
    const used = new Set<Pass>();
    const keep = (place: Place) => {
      for (let pass = this.passOf(place); pass && !used.has(pass); pass = this.passOf(pass)) used.add(pass);
    };
    for (const token of this.tokens.values()) keep(token);
    for (const gate of this.gates.values()) keep(gate.record);
    return [...this.passes.values()].filter((pass) => used.has(pass));
  }
}
