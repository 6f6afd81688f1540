// Paths that no answer can take. Explore finds those that depend on what two conditions mean.
import type { Checker } from '../checks/checker.js';
import type { WorkflowEdge } from '../format.js';
import { declaredSplit, isFlow, isUnconditional, splitModeOf } from '../reading.js';

type Why = 'routing.otherAlwaysApplies' | 'routing.earlierAlwaysApplies' | 'routing.earlierIsSame';

export function checkDeadPaths(checker: Checker): void {
  for (const node of checker.nodes.values()) {
    const flows = checker.outgoing(node.id).filter(isFlow);
    const tried = flows.filter(({ isDefault }) => !isDefault).toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
    const never = (edge: WorkflowEdge, winner: WorkflowEdge, why: Why) =>
      checker.edge(edge).warning('PATH_NEVER_TAKEN', why, { other: checker.named(winner.target) });
    // With no written split, a plain path beside another kind is an error already.
    const always = declaredSplit(node) ? tried.find(isUnconditional) : undefined;
    if (always) {
      for (const edge of flows.filter(({ isDefault }) => isDefault)) {
        never(edge, always, 'routing.otherAlwaysApplies');
      }
    }
    if (splitModeOf(node, flows) === 'all') continue;

    const firstWith = new Map<string, WorkflowEdge>();
    for (const edge of tried) {
      const condition = edge.condition?.trim() ?? '';
      const twin = firstWith.get(condition);
      if (always && firstWith.has('')) {
        never(edge, always, 'routing.earlierAlwaysApplies');
      } else if (twin && condition !== '') {
        never(edge, twin, 'routing.earlierIsSame');
      }
      if (!twin) firstWith.set(condition, edge);
    }
  }
}
