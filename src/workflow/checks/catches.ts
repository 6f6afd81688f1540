// Edges that a button, an event or an error takes.
import type { Catch, WorkflowEdge } from '../format.js';
import { checkOutputs } from '../node-types/shared-checks.js';
import { isExpression, isUnconditional, isWaitingStep } from '../reading.js';
import type { Report } from '../report.js';
import type { Checker } from './checker.js';

export function checkCatches(checker: Checker): void {
  for (const edge of checker.edges) if (edge.on) checkCatch(edge, edge.on, checker);
}

function checkCatch(edge: WorkflowEdge, on: Catch, checker: Checker): void {
  const report = checker.edge(edge);
  const source = checker.nodes.get(edge.source);
  if (source && !isWaitingStep(source)) report.error('INVALID_CATCH_EDGE', 'catch.withoutWait');
  if (edge.timer || edge.isTimeout) report.error('CATCH_ON_TIMED_EDGE', 'catch.alsoTimed');
  // Let be as an unknown member, it would close a step that was meant to stay open.
  if ('keepOpen' in edge) report.error('INVALID_KEEP_OPEN', 'catch.strayKeepOpen');
  if (on.keepOpen && on.error) report.error('INVALID_KEEP_OPEN', 'catch.errorKeepsOpen');
  if (!isUnconditional(edge)) report.warning('CATCH_EDGE_WITH_CONDITION', 'catch.ignoredCondition');
  checkTrigger(on, report);
}

function checkTrigger({ button, outputs, candidateGroups, event, match, error }: Catch, report: Report): void {
  const triggers = [button, event, error].filter(Boolean).length;
  if (triggers !== 1)
    return report.error('INVALID_CATCH', triggers === 0 ? 'catch.noTrigger' : 'catch.severalTriggers');
  if (button) {
    checkOutputs(outputs ?? [], report);
    for (const group of [candidateGroups ?? []].flat().filter(isExpression)) {
      report.syntax('error', 'INVALID_CATCH_GROUPS', { place: 'candidateGroups' }, group);
    }
  } else if (outputs?.length || candidateGroups?.length) report.warning('CATCH_SETTING_IGNORED', 'catch.idleForm');
  if (event) for (const test of match ?? []) report.syntax('error', 'INVALID_CATCH_MATCH', { place: 'match' }, test);
  else if (match?.length) report.warning('CATCH_SETTING_IGNORED', 'catch.idleMatch');
}
