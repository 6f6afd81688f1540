import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import type { Page, Paging } from '../../protocol/paging.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import { Live } from '../bridge/live.js';
import { eachItem } from '../bridge/pages.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { badge, notConfirmedBadge } from '../ui/marks.js';
import { Pager } from '../ui/pager.js';
import { branchCommands } from './commands/branch.js';
import { deadlineCommands } from './commands/deadline.js';
import { addItem, goOnCommand, type ItemsJoin } from './commands/items.js';
import { itemTally } from './item-words.js';
import { commandButton, commandMenu, nowStyles, type Screen } from './now-parts.js';
import { openName } from './open-items.js';
import { hidesTally } from './sealed.js';
import { taskRow } from './task-row.js';
import { whenDue } from './words.js';

const PAGE = 20;

/** An open for-each step: its count and tally, and one page of its open tasks, so that any number costs the same. */
@customElement('ab-items')
export class Items extends AppElement {
  static override styles = [
    nowStyles,
    css`
      :host { flex: 1; min-width: 0; }
      h3 { font-weight: 600; line-height: 1.5; }
      .top { flex-wrap: nowrap; align-items: start; }
      .top > ab-menu { margin-block: calc(-1 * var(--space-2)); margin-inline-end: calc(-1 * var(--space-2)); }
      nav.row { flex-wrap: nowrap; }
      nav button { padding-inline: var(--space-2); }
      .list { border-radius: var(--radius); box-shadow: none; }
    `,
  ];

  @property({ attribute: false }) screen!: Screen;
  @property({ attribute: false }) join!: ItemsJoin;

  @state() private search = '';
  private readonly pager = new Pager();

  private readonly tasks = new Live(this, {
    topics: ['instances'],
    args: () => this.pager.at({ visit: this.join.list.visit, search: this.search.trim() }),
    load: ({ search, after }) => (search ? this.find(search) : this.read({ after, limit: PAGE })),
  });

  private read(paging: Paging): Promise<Page<TaskSummary>> {
    return this.app.engine.listItems(this.screen.view.detail.id, this.join.list.visit, paging);
  }

  /** The first page of matches, by the inbox's search. */
  private async find(search: string): Promise<Page<TaskSummary>> {
    const { id, workflowId } = this.screen.view.detail;
    const items: TaskSummary[] = [];
    for await (const task of eachItem((after) =>
      this.app.engine.listTasks({ view: 'open', workflowId, search, after }),
    )) {
      if (task.instanceId === id && task.item?.visit === this.join.list.visit) items.push(task);
      if (items.length === PAGE) break;
    }
    return { items, next: undefined };
  }

  protected override willUpdate(): void {
    const { loading, value } = this.tasks;
    if (!loading && value) this.pager.leaveEmpty(value);
  }

  private renderMenu(name: string) {
    const { screen, join } = this;
    const whole = screen.view.tokens.get(join.list.visit);
    const deadlines = screen.view.detail.deadlines.filter(({ subject }) => subject === join.id);
    return commandMenu(screen, ITEM_WORDS.actionsFor(name), [
      goOnCommand(screen, join),
      ...deadlines.flatMap((deadline) => deadlineCommands(screen, deadline)),
      ...(whole ? branchCommands(screen, whole) : []),
    ]);
  }

  private renderStanding(name: string) {
    const { screen, join } = this;
    const { branches, onTheirWay, arrived, deadline, list } = join;
    const tally = hidesTally(screen.view, join, this.app.actor) ? '' : itemTally(screen.view, join);
    const rest = ITEM_WORDS.rest({ unopened: list.unopened, cancelled: list.count - branches - onTheirWay });
    const closes = deadline !== undefined && deadline > Date.now() ? ITEM_WORDS.closes : ITEM_WORDS.closedAt;
    return html`<div class="grow">
      <div class="row">
        <h3 id="name">${name}</h3>
        ${badge(ITEM_WORDS.done(branches, list.count), 'accent')} ${tally ? badge(tally) : nothing}
        ${arrived.some(({ seq }) => screen.view.unconfirmed.has(seq)) ? notConfirmedBadge() : nothing}
      </div>
      ${rest ? html`<p class="small muted">${rest}</p>` : nothing}
      ${deadline === undefined ? nothing : html`<p class="small muted">${closes} ${whenDue(deadline)}</p>`}
    </div>`;
  }

  private renderSearch(name: string) {
    const typed = ({ target }: Event) => {
      this.search = (target as HTMLInputElement).value;
    };
    return html`<label class="search">${icon('search')}
      <input type="search" aria-label=${ITEM_WORDS.search(name)} placeholder=${ITEM_WORDS.search(name)} @input=${typed} />
    </label>`;
  }

  private renderTasks(name: string) {
    const { value: page, error } = this.tasks;
    if (error) return errorBanner(error, () => this.tasks.refresh());
    if (!page) return nothing;
    if (page.items.length === 0)
      return this.search ? html`<p class="muted" role="status">${ITEM_WORDS.noMatch}</p>` : nothing;
    return html`<ul class="list" aria-label=${ITEM_WORDS.itemsOf(name)}>
        ${repeat(
          page.items,
          ({ visit }) => visit,
          (task, at) => taskRow(this.screen, task, at),
        )}
      </ul>
      ${this.pager.render(page, () => this.requestUpdate())}`;
  }

  protected override render() {
    const { screen, join } = this;
    const whole = screen.view.tokens.get(join.list.visit);
    const name = whole ? openName(screen.view, whole) : screen.view.nameOf(join.nodeId);
    const add = { label: ITEM_WORDS.add, run: () => addItem(screen, join) };
    const { value: page } = this.tasks;
    const isLong = this.search !== '' || (join.awaited.length > PAGE && Boolean(page?.items.length));
    return html`<div class="stack tight">
      <div class="row top">${this.renderStanding(name)}${this.renderMenu(name)}</div>
      ${isLong ? this.renderSearch(name) : nothing} ${this.renderTasks(name)}
      ${screen.view.operable ? html`<div class="row">${commandButton(screen, add, 'name')}</div>` : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-items': Items;
  }
}
