// Who a task is for, how urgent it is, and when it is due.
import { parseDuration } from '../duration.js';
import { readMoment } from '../fields/dates.js';
import type { TaskConfig } from '../format.js';
import { hasText } from '../optional.js';
import { isExpression, isWaitingStep } from '../reading.js';
import { DURATION_HINT, isPositiveDuration, quote, type Report } from './report.js';
import type { Survey } from './survey.js';

export function checkAudience(config: TaskConfig, survey: Survey, report: Report): void {
  const { assignee, candidateGroups, priority, due, distinctFrom } = config;
  /** Whether the text is a value; an expression is checked here. */
  const isValue = (text: string, code: string, what: string) => {
    if (!isExpression(text)) return true;
    report.syntax('error', code, what, text);
    return false;
  };

  if (hasText(assignee)) isValue(assignee, 'INVALID_TASK_ASSIGNEE', '“Person”');
  for (const group of [candidateGroups].flat().filter(hasText)) isValue(group, 'INVALID_TASK_GROUPS', '“Groups”');

  const isFixed =
    typeof priority === 'number' || (hasText(priority) && isValue(priority, 'INVALID_TASK_PRIORITY', '“Priority”'));
  if (isFixed && !(Number(priority) >= 0 && Number(priority) <= 100)) {
    report.error(
      'INVALID_TASK_PRIORITY',
      `cannot have the priority ${quote(String(priority))}. Give a number from 0 to 100.`,
    );
  }
  if (hasText(due) && isValue(due, 'INVALID_TASK_DUE', '“Due”') && !isDue(due.trim())) {
    report.error('INVALID_TASK_DUE', dueFault(due.trim()));
  }
  for (const id of distinctFrom ?? []) {
    const step = survey.nodes.get(id);
    if (step && (step.type === 'start' || isWaitingStep(step))) continue;
    const fault = step ? 'which nobody answers' : 'which does not exist';
    report.error(
      'INVALID_DISTINCT_FROM',
      `excludes whoever answered ${survey.named(id)}, ${fault}. Choose the start or a task.`,
    );
  }
}

function dueFault(due: string): string {
  if (parseDuration(due) !== undefined) return 'is due in no time at all. Under “Due”, give a length above zero.';
  if (/^\d{4}-/.test(due)) return `is due on ${quote(due)}, which is no date. Under “Due”, choose a date.`;
  return `cannot be due ${quote(due)}. Give a date such as 2027-01-31 or 2027-01-31T14:30, or a length of time. ${DURATION_HINT}`;
}

function isDue(text: string): boolean {
  return isPositiveDuration(text) || Boolean(readMoment('date', text) ?? readMoment('datetime', text));
}
