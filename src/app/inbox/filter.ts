import { t } from '../../messages/t.js';
import type { InboxCounts, InboxView, TaskQuery, TaskSort } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import type { Query } from '../paths.js';
import { isCrew } from '../people.js';

const views = (): readonly (readonly [InboxView, string])[] => [
  ['mine', t('Mine')],
  ['open', t('All open')],
  ['unassigned', t('Unassigned')],
  ['done', t('Done')],
];

export function viewsFor({ people }: AppContext): ReturnType<typeof views> {
  return views().filter(([view]) => view === 'mine' || view === 'done' || !isCrew(people.value));
}

export const sorts = (): readonly (readonly [TaskSort, string])[] => [
  ['due', t('Due soonest')],
  ['priority', t('Top priority')],
  ['age', t('Oldest first')],
];

/** A guest has no name by which a task could be theirs, so one who has none is shown everyone's. */
function usualView({ stock, profile, people }: AppContext, counts: InboxCounts | undefined): InboxView {
  const hasOnlyOthers = counts !== undefined && counts.views.open > 0 && counts.views.mine + counts.byLink === 0;
  return !stock || (profile.unnamed && hasOnlyOthers && !isCrew(people.value)) ? 'open' : 'mine';
}

/** What the inbox's address asks for, on behalf of the current profile. */
export function readFilter(
  app: AppContext,
  query: Query,
  counts?: InboxCounts,
): TaskQuery & { readonly sort: TaskSort } {
  return {
    view: viewsFor(app).find(([view]) => view === query.view)?.[0] ?? usualView(app, counts),
    sort: sorts().find(([sort]) => sort === query.sort)?.[0] ?? 'due',
    workflowId: query.workflow || undefined,
    search: query.q?.trim() || undefined,
    actor: app.actor,
  };
}
