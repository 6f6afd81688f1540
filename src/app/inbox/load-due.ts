import type { TemplateResult } from 'lit';
import type { TaskQuery } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';

export interface DueSection {
  readonly render: () => TemplateResult;
  /** It has work to start, and not only word of what was missed. */
  readonly hasWork: boolean;
}

/** What schedules add to a view of the inbox. Their screens load only on a device where that is something. */
export async function loadDue(app: AppContext, query: TaskQuery): Promise<DueSection | undefined> {
  const { view, actor, workflowId, search } = query;
  if (!app.stock || (view !== 'open' && view !== 'mine')) return undefined;
  const due = await app.engine.listDue({ workflowId, search, actor: view === 'mine' ? actor : undefined });
  if (due.dates.length + due.missed.length + due.problems.length === 0) return undefined;
  const { renderDue } = await import('../schedules/due.js');
  const narrowing = { q: search, view: view === 'mine' ? 'mine' : 'all' };
  return { render: () => renderDue(due, narrowing), hasWork: due.dates.length > 0 };
}
