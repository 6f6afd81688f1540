// The faults that only the whole search shows: rival ends, a circle with no way out, and a path that no run takes.
import { fact } from '../../messages/fact.js';
import { keysRead } from '../../expression/index.js';
import { append, reach, repeats } from '../../workflow/collections.js';
import { dominates, type Graph, type GraphEdge, type GraphNode } from '../../workflow/graph/graph.js';
import { isVisit } from '../history.js';
import type { Stepped } from '../step.js';
import type { Fault } from './faults.js';

const goodOf = ({ def }: GraphNode) => (def.type === 'end' ? (def.config?.good ?? undefined) : undefined);

/** Whether the ways to the two ends part at a split whose paths are each taken on a question of their own. */
function areSeparateJobs(a: GraphNode, b: GraphNode): boolean {
  let split = a.dominator;
  while (split && !dominates(split, b)) split = split.dominator;
  if (!split?.takesAll) return false;
  const asked = split.flows
    .filter(({ def }) => !def.isDefault)
    .map(({ def }) => keysRead(def.condition ?? '', 'context'));
  return asked.every(({ length }) => length > 0) && repeats(asked.flat()).length === 0;
}

/** `Trail` is whatever the search knows a run by. */
export class Survey<Trail> {
  private readonly taken = new Set<string>();
  private readonly entered = new Set<string>();
  /** One finished run for each set of ends. */
  private readonly endings = new Map<string, { readonly ends: readonly GraphNode[]; readonly run: Trail }>();
  private readonly ledFrom = new Map<Trail, Trail[]>();
  private readonly finishing = new Set<Trail>();

  constructor(private readonly graph: Graph) {}

  notePaths({ state, history }: Stepped): void {
    for (const { nodeId, edgeId, join } of history.added.filter(isVisit)) {
      this.entered.add(nodeId);
      for (const id of join?.edgeIds ?? [edgeId ?? '']) this.taken.add(id);
    }
    for (const { edgeId } of state.arrivals) this.taken.add(edgeId ?? '');
  }

  noteMove(from: Trail | undefined, to: Trail): void {
    if (from && this.ledFrom.get(to)?.at(-1) !== from) append(this.ledFrom, to, from);
  }

  noteFinish(from: Trail | undefined, run: Trail, ends: readonly GraphNode[]): void {
    if (from) this.finishing.add(from);
    const key = JSON.stringify(ends.map(({ id }) => id));
    if (!this.endings.has(key)) this.endings.set(key, { ends, run });
  }

  /**
   * A run that comes to two ends which exclude each other: a good and a bad one, or two that other runs reach
   * one without the other. An end of work that is always done, or is done besides, is no outcome.
   */
  rivalEnds(): { readonly fault: Fault; readonly run: Trail } | undefined {
    const endings = [...this.endings.values()];
    const comesWithout = (a: GraphNode, b: GraphNode) =>
      endings.some(({ ends }) => ends.includes(a) && !ends.includes(b));
    const areRivals = (a: GraphNode, b: GraphNode) => {
      if (goodOf(a) !== undefined && goodOf(b) !== undefined) return goodOf(a) !== goodOf(b);
      return comesWithout(a, b) && (goodOf(b) === false || (comesWithout(b, a) && !areSeparateJobs(a, b)));
    };
    for (const { ends, run } of endings) {
      for (const a of ends) {
        const b = ends.find((other) => other !== a && areRivals(a, other));
        const message = b && fact('explore.twoEnds', { first: a.name, second: b.name });
        if (message) return { fault: { kind: 'two-outcomes', message, nodeId: b.id }, run };
      }
    }
    return undefined;
  }

  /** After a complete search: the first situation from which no answer leads to an end. */
  trapAmong(runs: Iterable<Trail>): Trail | undefined {
    const canFinish = reach([...this.finishing], (run) => this.ledFrom.get(run) ?? []);
    return [...runs].find((run) => !canFinish.has(run));
  }

  /** The paths that no run took from a step that some run came to. */
  pathsNotTaken(): GraphEdge[] {
    // An "otherwise" beside several conditions that cover every case is a safety net, and no mistake.
    const isSafetyNet = ({ def, source }: GraphEdge) => def.isDefault && source.flows.length > 2;
    // A branch that always comes after its join has gone on is dropped there, and leaves no trace of its path.
    const isDropped = ({ source, target }: GraphEdge) => target.join && source.outgoing.length === 1;
    return [...this.graph.edges.values()].filter(
      (edge) => this.entered.has(edge.source.id) && !this.taken.has(edge.id) && !isSafetyNet(edge) && !isDropped(edge),
    );
  }
}

export function endsOf({ source, target }: GraphEdge): { from: string; to: string } {
  return { from: source.name, to: target.name };
}
