import type { TaskSummary } from '../../../protocol/tasks.js';

/** The text that a search finds a task by. */
export function searchedTextOf({ closed, assignee, title, instanceTitle, translated = {} }: TaskSummary): string {
  const inOthers = Object.values(translated).flatMap((each) => [each.title, each.instanceTitle]);
  return [title, instanceTitle, closed?.by ?? assignee ?? '', ...inOthers].join(' ');
}
