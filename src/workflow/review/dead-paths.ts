// Paths that no answer can take. Explore finds those that depend on what two conditions mean.
import type { Survey } from '../checks/survey.js';
import type { WorkflowEdge } from '../format.js';
import { declaredSplit, isFlow, isUnconditional, splitModeOf } from '../reading.js';

export function checkDeadPaths(survey: Survey): void {
  for (const node of survey.nodes.values()) {
    const flows = survey.outgoing(node.id).filter(isFlow);
    const tried = flows.filter(({ isDefault }) => !isDefault).toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
    const never = (edge: WorkflowEdge, winner: WorkflowEdge, why: string) => {
      const message = `is never taken, because the path to ${survey.named(winner.target)} ${why}`;
      survey.edge(edge).warning('PATH_NEVER_TAKEN', message);
    };
    // With no written split, a plain path beside another kind is an error already.
    const always = declaredSplit(node) ? tried.find(isUnconditional) : undefined;
    if (always) {
      for (const edge of flows.filter(({ isDefault }) => isDefault)) {
        never(edge, always, 'always applies. Give that path a test under “Applies if”.');
      }
    }
    if (splitModeOf(node, flows) === 'all') continue;

    const firstWith = new Map<string, WorkflowEdge>();
    for (const edge of tried) {
      const condition = edge.condition?.trim() ?? '';
      const twin = firstWith.get(condition);
      if (always && firstWith.has('')) {
        never(edge, always, 'is tried first and always applies. Give that path a test under “Applies if”.');
      } else if (twin && condition !== '') {
        never(edge, twin, 'is tried first and has the same condition. Change one of them.');
      }
      if (!twin) firstWith.set(condition, edge);
    }
  }
}
