import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { TaskQuery } from '../../protocol/tasks.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { paths, type Query } from '../paths.js';
import { isCrew } from '../people.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import {
  capped,
  choiceFilter,
  filterTab,
  MOST_COUNTED,
  searchFilter,
  searchStatus,
  workflowFilter,
} from '../ui/filters.js';
import '../ui/page-header.js';
import { Pager } from '../ui/pager.js';
import '../ui/progress.js';
import './attention.js';
import { emptyInbox } from './empty-inbox.js';
import { readFilter, sorts, viewsFor } from './filter.js';
import { loadDue } from './load-due.js';
import './messages.js';
import './task-list.js';

/** One for each host. It outlasts the screen, so that the way back from a task leads to the same page. */
const pagers = new WeakMap<AppContext, Pager>();

/**
 * Everything that waits for a person on this device.
 *
 * @slot first - A hint above the lists.
 * @slot last - A hint below them.
 */
@customElement('ab-inbox-page')
export class InboxPage extends AppElement {
  static override styles = css`
    .results:focus { outline: none; }
  `;

  @property({ attribute: false }) query: Query = {};

  @query('.results') private results!: HTMLElement;

  private hasSettled = false;

  private readonly counts = new Live(this, {
    topics: ['instances'],
    args: () => ({ actor: this.app.actor, workflowId: this.query.workflow || undefined }),
    load: ({ actor, workflowId }) => this.app.engine.countInbox(actor, workflowId),
  });

  private readonly tasks = new Live(this, {
    topics: ['instances'],
    args: () => this.pager.at(this.filter),
    load: (filter) => this.app.engine.listTasks(filter),
  });

  private readonly found = new Live(this, {
    topics: ['instances'],
    args: () => ({ ...this.filter, view: undefined, sort: undefined, limit: MOST_COUNTED + 1 }),
    load: async (filter) => {
      const found = filter.search ? await this.app.engine.countFound(filter) : undefined;
      return found && { open: capped(found.open), mine: capped(found.mine), unassigned: capped(found.unassigned) };
    },
  });

  private readonly due = new Live(this, {
    topics: ['instances', 'editions', 'occurrences', 'workflows'],
    args: () => this.filter,
    load: (filter) => loadDue(this.app, filter),
  });

  /** The counts bring the filters, and what is due stands above the tasks. Either would push a row away from under a finger. */
  private get isSettling(): boolean {
    this.hasSettled ||= !this.due.loading;
    return (this.counts.loading && !this.counts.value) || !this.hasSettled;
  }

  private get filter() {
    return readFilter(this.app, this.query, this.counts.value);
  }

  private get pager(): Pager {
    const pager = pagers.get(this.app) ?? new Pager();
    pagers.set(this.app, pager);
    return pager;
  }

  protected override willUpdate(): void {
    if (!this.tasks.loading && this.tasks.value) this.pager.leaveEmpty(this.tasks.value);
  }

  private turned(): void {
    this.requestUpdate();
    this.results.focus({ preventScroll: true });
    this.results.scrollIntoView();
  }

  private renderViews({ view: current, search }: TaskQuery) {
    const { value: found, loading, error } = this.found;
    const counts = found ?? (search && (loading || error) ? undefined : this.counts.value?.views);
    return html`<nav class="tabs counted" aria-label=${t('Views')}>
      ${viewsFor(this.app).map(([view, name]) => {
        const byLink = view === 'unassigned' || search ? 0 : (this.counts.value?.byLink ?? 0);
        const count = view === 'done' || !counts ? undefined : counts[view];
        const href = paths.inbox({ ...this.query, view });
        return filterTab(this.app, name, href, view === current, typeof count === 'number' ? count + byLink : count);
      })}
    </nav>`;
  }

  private renderFilters({ view, sort, workflowId }: ReturnType<typeof readFilter>) {
    const workflows = this.counts.value?.workflows ?? [];
    if (workflows.length === 0 && !this.due.value && !this.query.q) return nothing;
    if (isCrew(this.app.people.value))
      return html`<div role="search">${searchFilter(this.app, t('Search tasks'), this.query.q)}</div>`;
    return html`<div class="filters" role="search">
      ${searchFilter(this.app, t('Search tasks'), this.query.q)}
      ${workflowFilter(this.app, workflows, workflowId)}
      ${
        view === 'done'
          ? html`<select aria-label=${t('Sort by')} disabled><option>${t('Latest first')}</option></select>`
          : choiceFilter(this.app, t('Sort by'), 'sort', sorts(), sort)
      }
    </div>`;
  }

  /** Tasks that came by link are few, and belong to no instance here, so no filter applies to them. */
  private renderByLink({ view }: TaskQuery) {
    const done = view === 'done';
    if (!this.app.stock || !(done || this.waitingByLink > 0)) return nothing;
    import('../links/link-tasks.js').catch(this.app.toastError);
    return html`<ab-link-tasks ?done=${done}></ab-link-tasks>`;
  }

  private get waitingByLink(): number {
    const { view } = this.filter;
    return view === 'mine' || view === 'open' ? (this.counts.value?.byLink ?? 0) : 0;
  }

  private renderDue() {
    const { value, error } = this.due;
    if (error && !this.tasks.error) return errorBanner(error, () => this.due.refresh());
    return this.isSettling ? nothing : value?.render();
  }

  private renderResults() {
    const { value: page, error, loading } = this.tasks;
    if (error) return errorBanner(error, () => this.tasks.refresh());
    if (this.isSettling) return html`<ab-progress></ab-progress>`;
    if (page && (page.items.length > 0 || page.next)) {
      return html`<ab-task-list .tasks=${page.items} .query=${this.query}></ab-task-list>${this.pager.render(page, () => this.turned())}`;
    }
    if (this.due.value?.hasWork) return nothing;
    if (loading || this.counts.loading || this.due.loading) return html`<ab-progress></ab-progress>`;
    if (this.waitingByLink > 0) return nothing;
    return emptyInbox(this.app, this.filter, this.counts.value?.views.open ?? 0);
  }

  protected override render() {
    const filter = this.filter;
    return html`
      <ab-page-header heading=${t('Inbox')}></ab-page-header>
      <div class="stack">
        <slot name="first"></slot>
        <ab-attention></ab-attention>
        <ab-messages></ab-messages>
        ${this.renderViews(filter)} ${this.renderFilters(filter)}
        <section class="results stack" tabindex="-1" aria-label=${t('Results')} aria-busy=${this.tasks.loading}>${this.renderDue()}${this.renderByLink(filter)}${this.renderResults()}</section>
        ${this.tasks.value ? html`<slot name="last"></slot>` : nothing}
      </div>
      ${searchStatus(this.query.q, this.tasks, 'task')}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-inbox-page': InboxPage;
  }
}
