// Warns where the order in which parallel steps finish decides what someone sees or what happens next.
import { answersOf, type Saved, savedByButton } from '../answers.js';
import { append } from '../collections.js';
import { labelOf } from '../fields/field.js';
import type { Problem } from '../format.js';
import type { GraphEdge, GraphNode } from '../graph/graph.js';
import { type AnalysisBudget, within } from '../graph/analysis-budget.js';
import { keysReadAt, keysReadLeaving, keysShown as keysShownAt } from '../flow-checks/context-keys.js';
import { named, warningAt } from '../flow-checks/report.js';
import { JOIN_KINDS } from '../join-kinds.js';
import { clip } from '../report.js';
import { drawnBody, nodesBefore, withInner } from './neighbours.js';
import { oncePer } from '../once.js';

/** The search is advice, so on a huge graph it stops early instead of refusing the workflow. */
const SEARCH_STEPS = 500_000;

type ByKey = Map<string, GraphNode[]>;
/** For each node behind a split, the branches that can get there. */
type Reach = Map<GraphNode, Set<number>>;

function byKey(nodes: Iterable<GraphNode>, keysOf: (node: GraphNode) => readonly string[]): ByKey {
  const groups: ByKey = new Map();
  for (const node of nodes) for (const key of new Set(keysOf(node))) append(groups, key, node);
  return groups;
}

/** What the steps beside it can see it save. To them a subflow is one step, and items keep their answers. */
const savedOutward = oncePer((node: GraphNode): readonly Saved[] => {
  if (node.def.type === 'start') return [];
  const inner = node.forEach ? [] : (drawnBody(node)?.nodes.flatMap(savedOutward) ?? []);
  const pressed = node.catches.flatMap(({ def }) => savedByButton(def, node.def));
  return [...answersOf(node.def).filter(({ list }) => !list), ...inner, ...pressed];
});

const keysWritten = (node: GraphNode) => savedOutward(node).map(({ key }) => key);
const keysShown = (node: GraphNode) => withInner(node).flatMap(keysShownAt);

function reachOf(split: GraphNode, stop: GraphNode | undefined, budget: AnalysisBudget): Reach {
  const alone = split.takesAll ? [...split.flows, ...split.sides] : split.sides;
  const branches: (readonly GraphEdge[])[] = alone.map((edge) => [edge]);
  if (!split.takesAll) branches.push(split.outgoing.filter((edge) => !edge.isSide));
  const reach: Reach = new Map();
  for (const [branch, exits] of branches.entries()) {
    const seen = new Set(exits.map((edge) => edge.target));
    for (const node of seen) {
      if (node === split || node === stop) continue;
      budget.spend(node.outgoing.length);
      reach.set(node, (reach.get(node) ?? new Set<number>()).add(branch));
      for (const edge of node.outgoing) seen.add(edge.target);
    }
  }
  // Behind a join that does not wait, the first token runs beside the others.
  const join = stop?.def.join;
  const goesOnEarly = join && (!JOIN_KINDS[join.kind].waits || join.whenFired === 'ignore');
  const behind = new Set(stop && goesOnEarly ? [stop] : []);
  for (const node of behind) {
    if (node === split || reach.has(node)) continue;
    budget.spend(node.outgoing.length);
    reach.set(node, new Set([-1]));
    for (const edge of node.outgoing) behind.add(edge.target);
  }
  // A timed step stays open beside its timers' branches.
  if (split.sides.length > 0) {
    const own = [...branches.keys()].filter((branch) => !branches[branch]?.[0]?.isSide);
    reach.set(split, new Set(own));
  }
  return reach;
}

export function checkWriteConflicts(
  nodes: readonly GraphNode[],
  splits: readonly GraphNode[],
  postDominators: () => ReadonlyMap<GraphNode, GraphNode>,
): Problem[] {
  const writers = byKey(nodes, keysWritten);
  if (writers.size === 0) return [];
  const shown = byKey(nodes, keysShown);
  const readAt = byKey(nodes, keysReadAt);
  const readLeaving = byKey(nodes, keysReadLeaving);
  const isRead = (key: string) => readAt.has(key) || readLeaving.has(key);
  const atRisk = (key: string) => shown.has(key) || ((writers.get(key)?.length ?? 0) > 1 && isRead(key));
  if (![...writers.keys()].some(atRisk)) return [];

  const found = new Map<GraphNode, Problem>();
  within(SEARCH_STEPS, (budget) => {
    const beforeReader = new Map<string, Set<GraphNode>>();
    const isReadAfter = (writer: GraphNode, key: string) => {
      let before = beforeReader.get(key);
      if (!before) {
        const entering = (readAt.get(key) ?? []).flatMap(nodesBefore);
        before = new Set([...entering, ...(readLeaving.get(key) ?? []).flatMap(withInner)]);
        for (const node of before) for (const earlier of nodesBefore(node)) before.add(earlier);
        budget.spend(before.size);
        beforeReader.set(key, before);
      }
      return before.has(writer);
    };

    for (const split of splits) {
      const reach = reachOf(split, postDominators().get(split), budget);
      const concurrent = (a: GraphNode, b: GraphNode) => {
        budget.spend();
        return a !== b && ![...(reach.get(a) ?? [])].some((branch) => reach.get(b)?.has(branch));
      };
      const showing = byKey(reach.keys(), keysShown);
      for (const [key, group] of byKey(reach.keys(), (node) => keysWritten(node).filter(atRisk))) {
        for (const writer of group) {
          if (found.has(writer)) continue;
          const viewer = showing.get(key)?.find((node) => concurrent(writer, node));
          const rival = isReadAfter(writer, key) ? group.find((node) => concurrent(writer, node)) : undefined;
          const other = viewer ?? rival;
          if (!other) continue;
          const field = savedOutward(writer).find((saved) => saved.key === key)?.field;
          const names = { answer: clip(field ? labelOf(field) : key), other: named(other) };
          const sentence = viewer ? 'parallel.shown' : 'parallel.overwritten';
          found.set(writer, warningAt(writer, 'PARALLEL_WRITE_CONFLICT', sentence, names));
        }
      }
    }
  });
  return [...found.values()];
}
