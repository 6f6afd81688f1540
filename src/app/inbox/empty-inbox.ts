import { html, nothing } from 'lit';
import type { TaskQuery } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import '../ui/empty.js';
import { formatList, plural } from '../ui/format.js';
import { linkTo } from '../ui/link.js';

/** Says why the list is empty, and offers the likeliest way on. */
export function emptyInbox(app: AppContext, { view, search, workflowId }: TaskQuery, open: number) {
  if (search || workflowId) {
    return html`<ab-empty class="card" icon="search" heading="No task matches">
      ${search ? 'The search looks at how words begin, in the title, the instance and the assignee.' : 'This workflow has no task in this view.'}
      <button slot="actions" @click=${() => app.setQuery({ q: undefined, workflow: undefined })}>Clear filters</button>
    </ab-empty>`;
  }
  if (view === 'done') {
    return html`<ab-empty class="card" icon="done" heading="Nothing is done yet">
      Answered and withdrawn tasks are kept here, with who answered and when.
    </ab-empty>`;
  }
  const { profile, stock } = app;
  if (open === 0 && !stock) return html`<ab-empty class="card" heading="No open tasks"></ab-empty>`;
  if (open === 0) {
    return html`<ab-empty class="card" heading="No open tasks">
      Tasks appear here when you start a workflow, or ${profile.member ? 'as they come from your team' : 'import a file that someone sent you'}.
      <a slot="actions" class="button primary" ${linkTo(app, paths.workflows())}>Choose a workflow</a>
    </ab-empty>`;
  }
  const seeAll = html`<a slot="actions" class="button" ${linkTo(app, paths.inbox({ view: 'open' }))}>See ${plural(open, 'open task')}</a>`;
  if (view === 'unassigned') {
    return html`<ab-empty class="card" icon="group" heading="Every task has someone">${seeAll}</ab-empty>`;
  }
  return html`<ab-empty class="card" icon="person" heading="Nothing is waiting for you">
    This view shows tasks for ${formatList([profile.name, ...profile.groups], 'or')}. ${seeAll}
    ${stock && !profile.member ? html`<button slot="actions" @click=${() => stock.editProfile(profile)}>Change name or groups</button>` : nothing}
  </ab-empty>`;
}
