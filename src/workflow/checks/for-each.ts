import type { ForEach, WorkflowNode } from '../format.js';
import { isWaitingKind } from '../join-kinds.js';
import { hasText } from '../optional.js';
import { ITEM_COUNTERS, isWaitingStep } from '../reading.js';
import { clip, type Report } from '../report.js';
import { checkJoinSettings } from './join-settings.js';

const NAME = /^[\p{ID_Start}_]\p{ID_Continue}*$/u;

export function checkForEach(node: WorkflowNode, { in: list, as, join }: ForEach, report: Report): void {
  if (!isWaitingStep(node)) return report.error('INVALID_FOR_EACH', 'forEach.withoutWait');
  if (hasText(list)) report.syntax('error', 'INVALID_FOR_EACH_LIST', { place: 'forEach' }, list);
  else report.error('INVALID_FOR_EACH_LIST', 'forEach.noList');
  if (as != null && (!NAME.test(as) || ITEM_COUNTERS.includes(as))) {
    report.error('INVALID_FOR_EACH_NAME', 'forEach.name', { name: clip(as) });
  }
  if (!join) return;
  if (isWaitingKind(join.kind)) checkJoinSettings(node, join, report);
  else report.error('INVALID_FOR_EACH_JOIN', 'forEach.immediate');
}
