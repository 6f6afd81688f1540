import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { InboxView, TaskQuery } from '../../protocol/tasks.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { preferences } from '../preferences/preferences.js';
import { currentActor } from '../preferences/profiles.js';
import { paths, type Query } from '../router.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { choiceFilter, countMatches, filterTab, searchFilter, searchStatus, workflowFilter } from '../ui/filters.js';
import '../ui/page-header.js';
import { Pager } from '../ui/pager.js';
import '../ui/progress.js';
import './attention.js';
import { emptyInbox } from './empty-inbox.js';
import { readFilter, SORTS, VIEWS } from './filter.js';
import './hints.js';
import './messages.js';
import './task-list.js';

const pager = new Pager();

/** Everything that waits for a person on this device. */
@customElement('ab-inbox-page')
export class InboxPage extends AppElement {
  static override styles = css`
    .results:focus { outline: none; }
  `;

  @property({ attribute: false }) query: Query = {};

  @query('.results') private results!: HTMLElement;

  private readonly tasks = new Live(this, {
    topics: ['instances'],
    args: () => pager.at(readFilter(this.query)),
    load: (filter) => engine.listTasks(filter),
  });

  private readonly counts = new Live(this, {
    topics: ['instances'],
    args: () => ({ actor: currentActor(), workflowId: readFilter(this.query).workflowId }),
    load: ({ actor, workflowId }) => engine.countInbox(actor, workflowId),
  });

  private readonly found = new Live(this, {
    topics: ['instances'],
    args: () => ({ ...readFilter(this.query), view: undefined }),
    load: async (filter) => {
      if (!filter.search) return undefined;
      const count = (view: InboxView) => countMatches((limit) => engine.listTasks({ ...filter, view, limit }));
      return { open: await count('open'), mine: await count('mine'), unassigned: await count('unassigned') };
    },
  });

  constructor() {
    super();
    preferences.follow(this);
  }

  protected override willUpdate(): void {
    if (!this.tasks.loading && this.tasks.value) pager.leaveEmpty(this.tasks.value);
  }

  private turned(): void {
    this.requestUpdate();
    this.results.focus({ preventScroll: true });
    this.results.scrollIntoView();
  }

  private renderViews({ view: current, search }: TaskQuery) {
    const counts = search ? this.found.value : this.counts.value?.views;
    return html`<nav class="tabs counted" aria-label="Views">
      ${VIEWS.map(([view, name]) => {
        const count = view === 'done' ? undefined : counts?.[view];
        const href = paths.inbox({ ...this.query, view: view === 'open' ? undefined : view });
        return filterTab(name, href, view === current, count);
      })}
    </nav>`;
  }

  private renderFilters({ view, sort, workflowId }: ReturnType<typeof readFilter>) {
    const workflows = this.counts.value?.workflows ?? [];
    if (workflows.length === 0) return nothing;
    return html`<div class="filters" role="search">
      ${searchFilter('Search tasks', this.query.q)}
      ${workflowFilter(workflows, workflowId)}
      ${
        view === 'done'
          ? html`<select aria-label="Sort by" disabled><option>Latest first</option></select>`
          : choiceFilter('Sort by', 'sort', SORTS, sort)
      }
    </div>`;
  }

  private renderResults() {
    const { value: page, error, loading } = this.tasks;
    if (error) return errorBanner(error, () => this.tasks.refresh());
    // The counts bring the filters, which would push a row away from under a finger.
    if (this.counts.loading && !this.counts.value) return html`<ab-progress></ab-progress>`;
    if (page && (page.items.length > 0 || page.next)) {
      return html`<ab-task-list .tasks=${page.items} .query=${this.query}></ab-task-list>${pager.render(page, () => this.turned())}`;
    }
    if (loading || this.counts.loading) return html`<ab-progress></ab-progress>`;
    return emptyInbox(readFilter(this.query), this.counts.value?.views.open ?? 0);
  }

  protected override render() {
    const filter = readFilter(this.query);
    return html`
      <ab-page-header heading="Inbox"></ab-page-header>
      <div class="stack">
        <ab-name-hint></ab-name-hint>
        <ab-attention></ab-attention>
        <ab-messages></ab-messages>
        ${this.renderViews(filter)} ${this.renderFilters(filter)}
        <section class="results stack" tabindex="-1" aria-label="Results" aria-busy=${this.tasks.loading}>${this.renderResults()}</section>
        ${this.tasks.value ? html`<ab-install-hint></ab-install-hint>` : nothing}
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
