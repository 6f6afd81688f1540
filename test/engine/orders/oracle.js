// A second, slow and literal reading of the rules for passes, branches and ways. It works from the
// definition and the history alone, and takes from the engine only which nodes are waiting joins.

const WITHDRAWN_BY_JOIN = new Set(
  ['joinTimedOut', 'joinForced', 'voteDecided', 'joinWentOn'].map((why) => `closed.${why}`),
);

/** It sends a branch while its step stays open. */
const isSide = (edge) => Boolean(edge?.timer ?? edge?.on?.keepOpen);

export class Oracle {
  constructor(graph) {
    this.graph = graph;
    this.joins = new Map();
    for (const { id, join } of graph.nodes.values()) {
      if (join) this.joins.set(id, { ...join.settings, id, split: this.nearestDominator(id) });
    }
  }

  def({ nodeId }) {
    return this.graph.nodes.get(nodeId).def;
  }

  from(nodeId) {
    return this.graph.nodes.get(nodeId).outgoing.map(({ id, def, target }) => ({ ...def, id, target: target.id }));
  }

  isSide(edgeId) {
    return isSide(this.graph.edges.get(edgeId)?.def);
  }

  /** The ids of the nodes in a subflow, at any depth. */
  nodesIn(nodeId) {
    return this.graph.nodes.get(nodeId).body?.nodes.flatMap(({ id }) => [id, ...this.nodesIn(id)]) ?? [];
  }

  /** Whether the visit is one item's, and not that of a for-each step as a whole. */
  isItem(history, { seq }) {
    return history[history[seq].within]?.nodeId === history[seq].nodeId;
  }

  isWithdrawnBy({ outcome, reason }, { nodeName }) {
    return outcome === 'cancelled' && WITHDRAWN_BY_JOIN.has(reason.code) && reason.params.join === nodeName;
  }

  /** The ends that count for a subflow's visit: not those that only a timer's or an open step's branch gets to. */
  endsIn(history, visit) {
    const ordinary = new Set([this.graph.nodes.get(visit.nodeId).body.start.id]);
    for (const id of ordinary) for (const edge of this.from(id)) if (!isSide(edge)) ordinary.add(edge.target);
    const isOrdinary = (seq, edgeId) => ordinary.has(history[seq].nodeId) && !this.isSide(edgeId);
    const counts = (end) =>
      this.def(end).config?.terminate || (end.join ? ordinary.has(end.nodeId) : isOrdinary(end.from[0], end.edgeId));
    return history.filter(
      (end) => end.nodeId && end.within === visit.seq && this.def(end).type === 'end' && counts(end),
    );
  }

  /** The entry and the edge of each token that a join took in. */
  arrivalsOf({ from, join }) {
    return join.edgeIds.map((edgeId, i) => [from[i], edgeId]);
  }

  reachableAvoiding(avoided) {
    const seen = new Set([...this.graph.nodes.keys()].filter((nodeId) => this.def({ nodeId }).type === 'start'));
    for (const id of seen) if (id !== avoided) for (const { target } of this.from(id)) seen.add(target);
    return seen;
  }

  /** Of the nodes that cut it off from the start, the one that cuts off least. */
  nearestDominator(id) {
    this.cuts ??= [...this.graph.nodes.keys()].map((cut) => ({ cut, left: this.reachableAvoiding(cut) }));
    return this.cuts.filter(({ left }) => !left.has(id)).toSorted((a, b) => b.left.size - a.left.size)[0].cut;
  }

  isTimed(id) {
    return this.from(id).some(isSide);
  }

  isSplit(id) {
    return this.graph.nodes.get(id).isSplit;
  }

  /** A visit's passes in its own drawing, outermost first: `{ split, pass, edge }`, or `joined` in place of the edge. */
  passesAt(history, seq) {
    const visit = history[seq];
    let passes = [];
    if (visit.join) {
      const pass = history.find(({ id }) => id === visit.join.pass);
      passes = [...this.passesAt(history, pass.seq), { split: pass.nodeId, pass: pass.id, joined: visit.nodeId }];
    } else if (visit.edgeId) {
      passes = this.passesAlong(history, visit.from[0], visit.edgeId);
    }
    const old = passes.findIndex(({ split }) => split === visit.nodeId);
    return old < 0 ? passes : passes.slice(0, old);
  }

  passesAlong(history, seq, edgeId) {
    const { id, nodeId } = history[seq];
    const passes = this.passesAt(history, seq);
    if (!this.isSplit(nodeId)) return passes;
    const isChoice = !this.graph.nodes.get(nodeId).takesAll && !this.isSide(edgeId);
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

  /** The vote that the step itself put on its token. A drawn subflow's tokens hand theirs on, as at a join. */
  voteWritten(history, visit) {
    if (visit.output && 'vote' in visit.output) return visit.output.vote;
    const { config, forEach } = this.def(visit);
    if (!config?.workflow || visit.outcome || (forEach && !this.isItem(history, visit))) return undefined;
    const start = history.find(({ within, nodeId }) => nodeId && within === visit.seq);
    const votes = this.endsIn(history, visit).map(({ seq }) => this.voteAfter(history, seq, start.id));
    return votes.findLast((vote) => vote !== undefined);
  }

  /** What `branch.vote` is for a token that leaves this entry: the last one written since the pass began. */
  voteAfter(history, seq, pass) {
    const visit = history[seq];
    if (visit.id === pass) return undefined;
    const written = this.voteWritten(history, visit);
    return written === undefined ? this.voteBefore(history, visit, pass) : written;
  }

  voteBefore(history, visit, pass) {
    if (visit.id === pass) return undefined;
    if (!visit.join) return this.voteAlong(history, visit.from[0], visit.edgeId, pass);
    const arrived = this.arrivalsOf(visit).map(([from, edgeId]) =>
      this.voteAlong(history, from, edgeId, visit.join.pass),
    );
    const last = arrived.findLast((vote) => vote !== undefined);
    if (last !== undefined || visit.join.pass === pass) return last;
    if (this.clearedVote(history, visit)) return undefined;
    const split = history.find(({ id }) => id === visit.join.pass);
    return this.isTimed(split.nodeId)
      ? this.voteBefore(history, split, pass)
      : this.voteAfter(history, split.seq, pass);
  }

  /** Whether the join, as it fired without a branch, cleared the vote of an earlier round. Its notes come just before it. */
  clearedVote(history, { seq, nodeId }) {
    const previous = history.findLast((entry) => entry.seq < seq && entry.nodeId);
    return history
      .slice(previous.seq + 1, seq)
      .some(
        ({ note, about, changes }) =>
          note === 'cleared' && about === nodeId && changes.some(({ key }) => key === 'vote'),
      );
  }

  voteAlong(history, seq, edgeId, pass) {
    const visit = history[seq];
    if (this.isSide(edgeId)) return this.voteBefore(history, visit, pass);
    if (visit.id === pass && this.isTimed(visit.nodeId)) return this.voteWritten(history, visit);
    return this.voteAfter(history, seq, pass);
  }
}
