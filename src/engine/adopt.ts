// Takes over an instance that Apitomy Flow saved. It has branches and arrivals, but no passes or visit ids.
import { fact } from '../messages/fact.js';
import type { Fact } from '../messages/message.js';
import { dominates, type Graph, type GraphEdge, type GraphNode, isTimed, type Join } from '../workflow/graph/graph.js';
import { type ApitomyEntry, type ApitomyInstance, readApitomyInstance } from './apitomy-instance.js';
import { beginPass, carry } from './flow/passes.js';
import { settle } from './flow/settle.js';
import { applyHistory, type HistoryEntry, type Visit } from './history.js';
import { arrive } from './joins/arrive.js';
import { Refused } from './refusal.js';
import { deriveId, Slot } from './run/ids.js';
import { compact } from './run/records.js';
import { blankState, Run } from './run/run.js';
import { amend, type MovingToken } from './run/moving-token.js';
import type { Place, State } from './state.js';
import { hostFor } from './step.js';
import { begin } from './steps/node-types.js';
import { openTask } from './steps/task.js';
import { toIso } from './time/instants.js';
import { startTimers } from './time/step-clock.js';

function misfit(how: Fact): Refused {
  return new Refused('INVALID_INSTANCE', how);
}

function toVisit(graph: Graph, instanceId: string, entry: ApitomyEntry, seq: number): Visit {
  const node = graph.nodes.get(entry.nodeId);
  if (!node) throw misfit(fact('refused.unknownPart', { id: entry.nodeId }));
  if (entry.edgeId && !graph.edges.has(entry.edgeId)) throw misfit(fact('refused.unknownPart', { id: entry.edgeId }));
  const iso = (instant: number | undefined) => (instant === undefined ? undefined : toIso(instant));
  return compact<Visit>({
    ...entry,
    seq,
    id: deriveId(instanceId, `${seq}`, Slot.adopted),
    nodeName: entry.nodeName ?? node.name,
    branchId: entry.branchId ?? 'root',
    enteredOn: toIso(entry.enteredOn),
    completedOn: iso(entry.completedOn),
    retryAt: iso(entry.retryAt),
  });
}

/** Adopting the same document gives the same ids everywhere, and runs no action again. */
export function adoptInstance(graph: Graph, document: unknown): { state: State; history: HistoryEntry[] } {
  const saved = readApitomyInstance(document);
  if (saved.workflowId !== graph.workflow.id)
    throw misfit(fact('refused.otherWorkflow', { workflowId: saved.workflowId }));
  const visits = saved.history.map((entry, seq) => toVisit(graph, saved.id, entry, seq));
  const blank = { ...blankState(graph, saved.id, saved.createdOn), context: saved.context, entries: visits.length };
  const updatedOn = toIso(saved.updatedOn ?? saved.createdOn);
  const { status, failureReason } = saved;
  if (status !== 'waiting' && status !== 'running') {
    const endNodeId = visits.findLast(({ nodeId }) => graph.nodes.get(nodeId)?.def.type === 'end')?.nodeId;
    const reason = fact('closed.beforeAdoption', { status });
    const history = visits.map((visit) =>
      visit.completedOn ? visit : { ...visit, completedOn: updatedOn, outcome: 'cancelled' as const, reason },
    );
    return { state: compact<State>({ ...blank, status, failureReason, endNodeId, updatedOn }), history };
  }

  const run = new Run(graph, blank, { ...hostFor({}), act: () => 'person' }, { id: '', at: Date.parse(updatedOn) });
  new Reopening(run, visits).reopen(saved);
  const history: HistoryEntry[] = visits;
  applyHistory(history, run.journal.changes());
  return { state: { ...run.toState(), updatedOn }, history };
}

/** Rebuilds passes from where the tokens stand. Apitomy's regions are structured, so there is one way to. */
class Reopening {
  private readonly passes = new Map<Join, string>();
  private readonly latest = new Map<string, Visit>();
  private readonly open = new Map<string, Visit>();

  constructor(
    private readonly run: Run,
    private readonly visits: readonly Visit[],
  ) {
    for (const visit of visits) {
      this.latest.set(visit.nodeId, visit);
      if (!visit.completedOn) this.open.set(JSON.stringify([visit.branchId, visit.nodeId]), visit);
    }
  }

  reopen({ activeBranches, currentNodeId, joinArrivals }: ApitomyInstance): void {
    const { run } = this;
    const older = currentNodeId === undefined ? [] : [{ branchId: 'root', nodeId: currentNodeId }];
    const branches = activeBranches?.length ? activeBranches : older;
    if (branches.length === 0) throw misfit(fact('refused.noActiveBranch'));
    const standing = branches.map(({ branchId = 'root', nodeId }) => {
      const visit = this.open.get(JSON.stringify([branchId, nodeId]));
      if (!visit) throw misfit(fact('refused.branchesMissing', { step: nodeId }));
      return this.tokenOf(visit);
    });
    for (const edgeId of joinArrivals) this.arrival(edgeId);
    for (const token of standing) this.park(token);
    for (const joinState of run.live.joinStates.values()) {
      if (joinState.awaited + joinState.arrivals.length === joinState.join.entries.length) continue;
      throw misfit(fact('refused.branchesMissing', { step: joinState.join.split.name }));
    }
    run.clock = run.stamp.at;
    settle(run);
  }

  private tokenOf({ id, nodeId, branchId, seq }: Visit): MovingToken {
    const node = this.run.live.nodeOf({ nodeId });
    if (isTimed(node) || node.forEach || node.body || node.parent)
      throw misfit(fact('refused.beyondApitomy', { step: node.name }));
    const values = this.visits.reduce<Place['values']>(
      (carried, visit) => (visit.branchId === branchId ? carry(this.run.graph, carried, visit.output ?? {}) : carried),
      undefined,
    );
    return { id, nodeId, branchId, seq, ...this.placeOf(node), values };
  }

  /** The place of a token at the node, opening the passes around it from the outside in. */
  private placeOf(node: GraphNode): Place {
    const nested: { join: Join; at: GraphNode }[] = [];
    let place: Place = {};
    for (let at = node, [join] = at.joinsAhead; join; at = join.split, [join] = at.joinsAhead) {
      if (!join.inferred) throw misfit(fact('refused.beyondApitomy', { step: join.node.name }));
      nested.push({ join, at });
      if (this.passes.has(join)) break;
    }
    for (const { join, at } of nested.toReversed()) {
      place = { pass: this.passOf(join, place), via: join.entries.find((edge) => dominates(edge.target, at))?.id };
    }
    return place;
  }

  private passOf(join: Join, outer: Place): string {
    const visit = this.latest.get(join.split.id);
    if (!visit) throw misfit(fact('refused.branchesMissing', { step: join.split.name }));
    if (!this.passes.has(join)) beginPass(this.run, { ...visit, ...outer }, join.split);
    this.passes.set(join, visit.id);
    return visit.id;
  }

  private arrival(edgeId: string): void {
    const edge: GraphEdge = this.run.live.edge(edgeId);
    const { join } = edge.target;
    const from = this.latest.get(edge.source.id);
    if (!join?.inferred || !from) throw misfit(fact('refused.unknownPart', { id: edgeId }));
    const inside = this.placeOf(edge.source);
    const place = edge.source === join.split ? { pass: this.passOf(join, inside), via: edge.id } : inside;
    arrive(this.run, join, { id: deriveId(from.id, edge.id), place, branchId: from.branchId, from: [from.seq], edge });
  }

  private park(standing: MovingToken): void {
    const { run } = this;
    const node = run.live.nodeOf(standing);
    const { enteredOn = run.now, retryAt, attempt = 1, input = {} } = this.visits[standing.seq] ?? {};
    run.clock = Date.parse(enteredOn);
    const token = amend(standing, { timers: startTimers(node, run.clock) });
    if (node.def.type !== 'action') return begin(run, token);
    if (retryAt) {
      const timers = [...(token.timers ?? []), { kind: 'retry', due: Date.parse(retryAt) } as const];
      run.park(amend(token, { timers, attempt, inputs: input }), 'retry');
    } else {
      // The work may be under way elsewhere, so it is not started again: a person, or the host, gives its result.
      run.journal.update(token.seq, { title: node.name });
      openTask(run, token, { title: node.name, input }, {});
    }
  }
}
