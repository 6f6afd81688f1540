// Whether a join's settings make sense by themselves. How it sits in the graph is checked in ../flow-checks.
import { repeats } from '../collections.js';
import { parseDuration } from '../duration.js';
import type { JoinSettings, JoinTimeout, WorkflowNode } from '../format.js';
import { ALL_JOIN_SETTINGS, JOIN_KINDS } from '../join-kinds.js';
import { hasText } from '../optional.js';
import { clip, type Report } from '../report.js';
import { keysOf } from '../schema/expressions.js';
import { checkMoment } from './timing.js';

export function checkJoinSettings(node: WorkflowNode, join: JoinSettings, report: Report): void {
  const { kind, count } = join;
  const { waits, settings, check } = JOIN_KINDS[kind];
  for (const setting of ALL_JOIN_SETTINGS) {
    const isSet = (join[setting] ?? false) !== false;
    if (isSet && !settings.includes(setting)) {
      report.warning('JOIN_SETTING_IGNORED', 'joinSettings.ignored', { setting, kind });
    }
  }
  if (waits && node.type === 'start') report.error('JOIN_ON_START', 'joinSettings.onStart');
  if (count != null && settings.includes('count') && !(Number.isInteger(count) && count >= 1)) {
    report.error('INVALID_JOIN_COUNT', 'joinSettings.count', { count });
  }
  check?.(join, report);
  if (settings.includes('collect')) checkCollect(join, report);
  if (settings.includes('timeout') && join.timeout) checkDeadline(join.timeout, report);
}

function checkCollect({ collect, resultKey }: JoinSettings, report: Report): void {
  const code = 'INVALID_JOIN_COLLECT';
  for (const [index, { contextKey, expression }] of (collect ?? []).entries()) {
    const number = index + 1;
    if (!hasText(contextKey)) report.error(code, 'joinSettings.unnamedList', { number });
    if (hasText(expression)) report.syntax('error', code, { collectedList: number }, expression);
    else report.error(code, 'joinSettings.emptyList', { number });
  }
  for (const key of repeats([resultKey, ...keysOf(collect)].filter(hasText))) {
    report.error(code, 'joinSettings.sameKey', { key: clip(key) });
  }
}

function checkDeadline({ after, at, remindAfter }: JoinTimeout, report: Report): void {
  if (at != null) checkMoment('INVALID_JOIN_TIMEOUT', at, report);
  if ((after == null) === (at == null)) {
    report.error('INVALID_JOIN_TIMEOUT', at == null ? 'timing.noLengthOrDate' : 'timing.lengthAndDate');
  }
  report.positiveDuration('INVALID_JOIN_TIMEOUT', 'deadline', after);
  const deadline = parseDuration(after ?? '') ?? 0;
  for (const [index, reminder] of (remindAfter ?? []).entries()) {
    report.positiveDuration('INVALID_JOIN_REMINDER', 'reminder', reminder);
    if (deadline > 0 && (parseDuration(reminder) ?? 0) >= deadline) {
      report.error('INVALID_JOIN_REMINDER', 'joinSettings.lateReminder', { number: index + 1 });
    }
  }
}
