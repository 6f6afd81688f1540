// Time limits on steps, and the timeout and timer edges that leave them.
import type { EdgeTimer, WorkflowEdge } from '../format.js';
import { isFlow, isUnconditional, isWaitingStep, type WaitingNode } from '../reading.js';
import type { Report } from './report.js';
import type { Survey } from './survey.js';

export function checkTimeLimit(node: WaitingNode, outgoing: readonly WorkflowEdge[], report: Report): void {
  const timeout = node.config?.timeout;
  const isReceiver = node.type === 'receive-event';
  const exits = outgoing.filter(({ isTimeout }) => isTimeout).length;
  report.positiveDuration(
    isReceiver ? 'INVALID_RECEIVE_EVENT_TIMEOUT' : 'INVALID_STEP_TIMEOUT',
    'a time limit',
    timeout,
  );
  if (exits > 1) report.error('MULTIPLE_TIMEOUT_EDGES', `has ${exits} paths for when its time runs out. Keep one.`);
  if (timeout == null) return;
  if (exits === 0) {
    report.error(
      'MISSING_TIMEOUT_EDGE',
      'has a time limit but nowhere to go when it passes. Choose a step under “Then go to”, or remove the limit.',
    );
  } else if (!outgoing.some(isFlow)) {
    const code = isReceiver ? 'MISSING_EVENT_EDGE' : 'MISSING_ORDINARY_EDGE';
    report.error(code, 'has nowhere to go when it finishes in time. Connect it to the next step as well.');
  }
}

export function checkTimedEdges(survey: Survey): void {
  for (const edge of survey.workflow.edges) {
    if (isFlow(edge)) continue;
    const report = survey.edge(edge);
    const source = survey.nodes.get(edge.source);
    const step = source && isWaitingStep(source) ? source : undefined;
    if (edge.isTimeout && step?.config?.timeout == null) {
      const wayOut = step ? 'Give the step one' : 'Start it at a task, action, event or wait that has one';
      report.error('INVALID_TIMEOUT_EDGE', `is for when time runs out, but there is no time limit there. ${wayOut}.`);
    }
    if (edge.timer) checkTimer(edge.timer, report);
    if (edge.timer && !step) {
      report.error(
        'INVALID_TIMER_EDGE',
        'has a timer, but nothing waits there. Start it at a task, action, event or wait.',
      );
    }
    if (edge.timer && edge.isTimeout) {
      report.error('TIMER_ON_TIMEOUT_EDGE', 'both closes its step and leaves it open. Choose one under “Followed”.');
    }
    if (!isUnconditional(edge)) {
      const code = edge.isTimeout ? 'TIMEOUT_EDGE_WITH_CONDITION' : 'TIMER_EDGE_WITH_CONDITION';
      report.warning(
        code,
        'is taken by the clock alone, so a condition on it is ignored, and so is “Only if no other path applies”. Remove that.',
      );
    }
  }
}

function checkTimer({ after, every, times }: EdgeTimer, report: Report): void {
  report.positiveDuration('INVALID_TIMER_AFTER', 'a timer', after);
  report.positiveDuration('INVALID_TIMER_EVERY', 'a pause between repeats', every);
  if (times == null) return;
  if (!Number.isInteger(times) || times < 1) {
    report.error('INVALID_TIMER_TIMES', `cannot fire ${times} times. Give a whole number, 1 or more.`);
  } else if (times > 1 && every == null) {
    report.error(
      'INVALID_TIMER_TIMES',
      `fires ${times} times, but does not say how often. Tick “Repeat while the step is open”.`,
    );
  }
}
