// A second, slow and literal reading of the rules for passes, branches and ways. It works from the
// definition and the history alone, and takes from the engine only which nodes are waiting joins.

export class Oracle {
  constructor(graph) {
    this.graph = graph;
    this.edges = graph.workflow.edges;
    this.joins = new Map();
    for (const { id, join } of graph.nodes.values()) {
      if (join) this.joins.set(id, { ...join.settings, id, split: this.nearestDominator(id) });
    }
  }

  from(nodeId) {
    return this.graph.nodes.get(nodeId).outgoing.map((edge) => edge.def);
  }

  reachableAvoiding(avoided) {
    const seen = new Set([this.graph.start.id]);
    for (const id of seen) if (id !== avoided) for (const { target } of this.from(id)) seen.add(target);
    return seen;
  }

  /** Of the nodes that cut it off from the start, the one that cuts off least. */
  nearestDominator(id) {
    this.cuts ??= [...this.graph.nodes.keys()].map((cut) => ({ cut, left: this.reachableAvoiding(cut) }));
    return this.cuts.filter(({ left }) => !left.has(id)).toSorted((a, b) => b.left.size - a.left.size)[0].cut;
  }

  isTimed(id) {
    return this.from(id).some((edge) => edge.timer);
  }

  isSplit(id) {
    return this.graph.nodes.get(id).isSplit;
  }

  /** A visit's passes, outermost first: `{ split, pass, edge }`, or `joined` in place of the edge. */
  passesAt(history, seq) {
    const visit = history[seq];
    let passes = [];
    if (visit.join) {
      const pass = history.find(({ id }) => id === visit.join.pass);
      passes = [...this.passesAt(history, pass.seq), { split: pass.nodeId, pass: pass.id, joined: visit.nodeId }];
    } else if (visit.from) {
      passes = this.passesAlong(history, visit.from[0], visit.edgeId);
    }
    const old = passes.findIndex(({ split }) => split === visit.nodeId);
    return old < 0 ? passes : passes.slice(0, old);
  }

  passesAlong(history, seq, edgeId) {
    const { id, nodeId } = history[seq];
    const passes = this.passesAt(history, seq);
    if (!this.isSplit(nodeId)) return passes;
    const isChoice = !this.graph.nodes.get(nodeId).takesAll && !this.graph.edges.get(edgeId)?.def.timer;
    return [...passes, { split: nodeId, pass: id, edge: isChoice ? `${nodeId}'s choice` : edgeId }];
  }

  /** The passes of a parked token. Entering a timed step has begun one. */
  passesOf(history, { seq, nodeId }) {
    return this.isTimed(nodeId) ? this.passesAlong(history, seq) : this.passesAt(history, seq);
  }

  passFor(passes, join) {
    return passes.find(({ split }) => split === join.split)?.pass;
  }

  branchFor(passes, join) {
    const [own, ...inner] = passes.slice(passes.findIndex(({ split }) => split === join.split));
    return [own.edge ?? own.joined, ...inner.flatMap(({ edge }) => edge ?? [])];
  }

  /** Whether a path leads to the join without passing its split again, or an inner join of these passes. */
  isOnItsWay(nodeId, passes, join) {
    const seen = new Set();
    const search = (id, held) =>
      this.from(id).some(({ target }) => {
        if (target === join.id) return true;
        const key = `${target} ${held.length}`;
        if (target === join.split || held.includes(this.joins.get(target)?.split) || seen.has(key)) return false;
        seen.add(key);
        return search(target, held.includes(target) ? held.slice(0, held.indexOf(target)) : held);
      });
    return search(
      nodeId,
      passes.map(({ split }) => split),
    );
  }

  /** What `branch.vote` is for a token that leaves this entry: the last one written since the pass began. */
  voteAfter(history, seq, pass) {
    const visit = history[seq];
    if (visit.id === pass) return undefined;
    if (visit.output && 'vote' in visit.output) return visit.output.vote;
    if (!visit.join) return this.voteAlong(history, visit.from[0], visit.edgeId, pass);
    const arrived = (visit.from ?? []).map((from, i) =>
      this.voteAlong(history, from, visit.join.edgeIds[i], visit.join.pass),
    );
    const last = arrived.findLast((vote) => vote !== undefined);
    if (last !== undefined || visit.join.pass === pass) return last;
    const split = history.find(({ id }) => id === visit.join.pass);
    return this.isTimed(split.nodeId)
      ? this.voteBefore(history, split, pass)
      : this.voteAfter(history, split.seq, pass);
  }

  voteBefore(history, visit, pass) {
    return this.voteAfter(history.with(visit.seq, { ...visit, output: undefined }), visit.seq, pass);
  }

  voteAlong(history, seq, edgeId, pass) {
    const visit = history[seq];
    if (this.graph.edges.get(edgeId).def.timer) return this.voteBefore(history, visit, pass);
    if (visit.id === pass && this.isTimed(visit.nodeId)) return visit.output?.vote;
    return this.voteAfter(history, seq, pass);
  }
}
