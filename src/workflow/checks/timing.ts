// Time limits on steps, and the timeout and timer edges that leave them.
import type { EdgeTimer, WorkflowEdge } from '../format.js';
import { parseDuration } from '../duration.js';
import { hasText } from '../optional.js';
import { isExit, isFlow, isUnconditional, isWaitingStep, type WaitingNode } from '../reading.js';
import { clip, type Report } from '../report.js';
import type { Checker } from './checker.js';

export function checkTimeLimit(node: WaitingNode, outgoing: readonly WorkflowEdge[], report: Report): void {
  const { timeout, deadline } = node.config ?? {};
  const isReceiver = node.type === 'receive-event';
  const exits = outgoing.filter(({ isTimeout }) => isTimeout).length;
  report.positiveDuration(isReceiver ? 'INVALID_RECEIVE_EVENT_TIMEOUT' : 'INVALID_STEP_TIMEOUT', 'timeLimit', timeout);
  if (exits > 1) report.error('MULTIPLE_TIMEOUT_EDGES', 'timing.severalTimeoutPaths', { count: exits });
  if (deadline != null) checkMoment('INVALID_STEP_DEADLINE', deadline, report);
  if (deadline != null && timeout != null) report.error('INVALID_STEP_DEADLINE', 'timing.lengthAndDate');
  if (timeout == null && deadline == null) {
    const isOnlyCaught = !outgoing.some(isFlow) && outgoing.some((edge) => edge.on && isExit(edge));
    if (isOnlyCaught) report.error('MISSING_ORDINARY_EDGE', 'catch.noOrdinaryPath');
    return;
  }
  if (exits === 0) {
    report.error('MISSING_TIMEOUT_EDGE', 'timing.noTimeoutPath');
  } else if (!outgoing.some(isFlow)) {
    const code = isReceiver ? 'MISSING_EVENT_EDGE' : 'MISSING_ORDINARY_EDGE';
    report.error(code, 'timing.onlyTimeoutPath');
  }
}

/** Checks an expression that is to give a date and time. A bare date would be read as a subtraction. */
export function checkMoment(code: string, source: string, report: Report): void {
  if (!hasText(source) || parseDuration(source) !== undefined) report.error(code, 'timing.noDate');
  else if (/^\s*\d{4}-\d/.test(source)) report.error(code, 'timing.bareDate', { text: clip(source.trim()) });
  else report.syntax('error', code, { place: 'deadline' }, source);
}

export function checkTimedEdges(checker: Checker): void {
  for (const edge of checker.edges) {
    if (!edge.isTimeout && !edge.timer) continue;
    const report = checker.edge(edge);
    const source = checker.nodes.get(edge.source);
    const step = source && isWaitingStep(source) ? source : undefined;
    if (edge.isTimeout && (step?.config?.timeout ?? step?.config?.deadline) == null) {
      report.error('INVALID_TIMEOUT_EDGE', step ? 'timing.noTimeLimit' : 'timing.timeoutWithoutWait');
    }
    if (edge.timer) checkTimer(edge.timer, report);
    if (edge.timer && !step) {
      report.error('INVALID_TIMER_EDGE', 'timing.timerWithoutWait');
    }
    if (edge.timer && edge.isTimeout) {
      report.error('TIMER_ON_TIMEOUT_EDGE', 'timing.timerAndTimeout');
    }
    if (!isUnconditional(edge)) {
      const code = edge.isTimeout ? 'TIMEOUT_EDGE_WITH_CONDITION' : 'TIMER_EDGE_WITH_CONDITION';
      report.warning(code, 'timing.ignoredCondition');
    }
  }
}

function checkTimer({ after, every, times }: EdgeTimer, report: Report): void {
  report.positiveDuration('INVALID_TIMER_AFTER', 'timer', after);
  report.positiveDuration('INVALID_TIMER_EVERY', 'repeat', every);
  if (times == null) return;
  if (!Number.isInteger(times) || times < 1) {
    report.error('INVALID_TIMER_TIMES', 'timing.times', { times });
  } else if (times > 1 && every == null) {
    report.error('INVALID_TIMER_TIMES', 'timing.timesWithoutPause', { times });
  }
}
