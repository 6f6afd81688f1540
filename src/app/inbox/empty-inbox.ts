import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { TaskQuery } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { isCrew } from '../people.js';
import '../ui/empty.js';
import { formatList } from '../ui/format.js';
import { linkTo } from '../ui/link.js';

/** Says why the list is empty, and offers the likeliest way on. */
export function emptyInbox(app: AppContext, { view, search, workflowId }: TaskQuery, open: number) {
  if (search || workflowId) {
    return html`<ab-empty class="card" icon="search" heading=${t('No task matches')}>
      ${search ? t('The search looks at how words begin, in the title, the instance and the assignee.') : t('This workflow has no task in this view.')}
      <button slot="actions" @click=${() => app.setQuery({ q: undefined, workflow: undefined })}>${t('Clear filters')}</button>
    </ab-empty>`;
  }
  if (view === 'done') {
    return html`<ab-empty class="card" icon="done" heading=${t('Nothing is done yet')}>
      ${t('Answered and withdrawn tasks are kept here, with who answered and when.')}
    </ab-empty>`;
  }
  const { profile, stock } = app;
  if (open === 0 && !stock) return html`<ab-empty class="card" heading=${t('No open tasks')}></ab-empty>`;
  if (open === 0 || isCrew(app.people.value)) {
    return html`<ab-empty class="card" heading=${t('No open tasks')}>
      ${profile.member ? t('Tasks appear here when you start a workflow, or as they come from your team.') : t('Tasks appear here when you start a workflow, or import a file that someone sent you.')}
      <a slot="actions" class="button primary" ${linkTo(app, paths.workflows())}>${t('Choose a workflow')}</a>
    </ab-empty>`;
  }
  const seeAll = html`<a slot="actions" class="button" ${linkTo(app, paths.inbox({ view: 'open' }))}>${t('See {open, plural, one {# open task} other {# open tasks}}', { open })}</a>`;
  if (view === 'unassigned') {
    return html`<ab-empty class="card" icon="group" heading=${t('Every task has someone')}>${seeAll}</ab-empty>`;
  }
  return html`<ab-empty class="card" icon="person" heading=${t('Nothing is waiting for you')}>
    ${t('This view shows tasks for {list}.', { list: formatList([profile.name, ...profile.groups], 'or') })} ${seeAll}
    ${stock && !profile.member ? html`<button slot="actions" @click=${() => stock.editProfile(profile)}>${t('Change name or groups')}</button>` : nothing}
  </ab-empty>`;
}
