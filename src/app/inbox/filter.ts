import type { InboxView, TaskQuery, TaskSort } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import type { Query } from '../paths.js';

/** The first of each is the default. A newcomer has no groups and no claims, and must still see every task. */
export const VIEWS: readonly (readonly [InboxView, string])[] = [
  ['open', 'All open'],
  ['mine', 'Mine'],
  ['unassigned', 'Unassigned'],
  ['done', 'Done'],
];

export const SORTS: readonly (readonly [TaskSort, string])[] = [
  ['due', 'Due soonest'],
  ['priority', 'Top priority'],
  ['age', 'Oldest first'],
];

/** What the inbox's address asks for, on behalf of the current profile. */
export function readFilter(app: AppContext, query: Query): TaskQuery & { readonly sort: TaskSort } {
  return {
    view: VIEWS.find(([view]) => view === query.view)?.[0] ?? 'open',
    sort: SORTS.find(([sort]) => sort === query.sort)?.[0] ?? 'due',
    workflowId: query.workflow || undefined,
    search: query.q?.trim() || undefined,
    actor: app.actor,
  };
}
