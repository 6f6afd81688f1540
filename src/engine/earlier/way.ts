// The visits that led to a task, and where their steps lie in the drawing.
import TinyQueue from 'tinyqueue';
import type { Graph, GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import { type HistoryEntry, isVisit, type Visit } from '../history.js';

/** Gives the positions of the visits that led to one, latest first and each once, as their links are added. */
export class WayBack {
  readonly #waiting = new TinyQueue<number>([], (a, b) => b - a);
  readonly #seen = new Set<number>();

  /** `intoInterrupted`: also the work inside a for-each step or subflow that was closed early. */
  constructor(private readonly intoInterrupted = true) {}

  follow(entry: HistoryEntry | undefined): void {
    if (!entry || !isVisit(entry)) return;
    for (const seq of [...(entry.from ?? []), ...((this.intoInterrupted && entry.reached) || [])]) {
      if (!this.#seen.has(seq)) this.#waiting.push(seq);
      this.#seen.add(seq);
    }
  }

  next(): number | undefined {
    return this.#waiting.pop();
  }
}

/** The visits that led to this one, latest first. A parallel branch is among them only once it has been joined. */
export function wayTo(visit: Visit, history: readonly HistoryEntry[], intoInterrupted = false): Visit[] {
  const visits = new Map(history.filter(isVisit).map((entry) => [entry.seq, entry]));
  const back = new WayBack(intoInterrupted);
  const way: Visit[] = [];
  back.follow(visit);
  for (let seq = back.next(); seq !== undefined; seq = back.next()) {
    const earlier = visits.get(seq);
    if (earlier) way.push(earlier);
    back.follow(earlier);
  }
  return way.sort((a, b) => b.seq - a.seq);
}

/** Whether the edge closes a loop. */
export function leadsBack({ source, target }: GraphEdge): boolean {
  return target.finished >= source.finished;
}

/** The nodes themselves, and all that `next` leads to from them. */
function reach(from: readonly GraphNode[], next: (node: GraphNode) => GraphNode[]): Set<GraphNode> {
  const found = new Set(from);
  for (const node of found) for (const other of next(node)) found.add(other);
  return found;
}

/** These nodes, and those that lead to one of them without going round a loop. */
export function upstreamOf(nodes: readonly GraphNode[]): Set<GraphNode> {
  return reach(nodes, ({ incoming }) => incoming.filter((edge) => !leadsBack(edge)).map(({ source }) => source));
}

/** These nodes, and those in the same drawing that one of them leads to without going round a loop. */
export function downstreamOf(nodes: readonly GraphNode[]): Set<GraphNode> {
  return reach(nodes, ({ outgoing }) => outgoing.filter((edge) => !leadsBack(edge)).map(({ target }) => target));
}

/** The nodes from which an end can be reached without going round a loop. */
export function leadingOn(graph: Graph): Set<GraphNode> {
  return upstreamOf([...graph.nodes.values()].filter(({ def }) => def.type === 'end'));
}

/** The steps on a loop's way back, such as a repair or a correction: every way on from them goes round the loop. */
export function reworkSteps(graph: Graph): Set<GraphNode> {
  const onward = leadingOn(graph);
  const turningBack = [...graph.edges.values()].filter(leadsBack).map(({ source }) => source);
  return new Set([...upstreamOf(turningBack)].filter((node) => !onward.has(node)));
}
