import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { InstanceQuery, InstanceSummary } from '../../protocol/instances.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { paths, type Query } from '../router.js';
import '../transfer/export-buttons.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { choiceFilter, countMatches, filterTab, searchFilter, searchStatus, workflowFilter } from '../ui/filters.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import { Pager } from '../ui/pager.js';
import '../ui/progress.js';
import { columnChoice, columnStyles, columnValues, loadQuestions, readColumns, writeColumns } from './columns.js';
import './csv-dialog.js';
import { attentions, readFilter, statuses } from './filter.js';
import { type Range, rangeFault, rangeFields, readRange } from './range.js';
import { instanceRow } from './row.js';

const pager = new Pager();

/** The stored counts know nothing of these filters. */
const needsCounting = ({ search, attention, startedFrom, startedBefore }: InstanceQuery) =>
  (search ?? attention ?? startedFrom ?? startedBefore) !== undefined;

/** Those of the instances that have a request for an address which the person has not allowed. */
async function awaitingPermission(ids: readonly string[]): Promise<ReadonlySet<string>> {
  if (ids.length === 0 || (await engine.getOutbox()).requested.length === 0) return new Set();
  const outboxes = await Promise.all(ids.map((id) => engine.getOutbox(id)));
  return new Set(ids.filter((_, at) => outboxes[at]?.requested.length));
}

/** Every instance on this device, those with incidents first. */
@customElement('ab-instances-page')
export class InstancesPage extends AppElement {
  static override styles = [
    columnStyles,
    css`
    ab-page-header { margin-bottom: var(--space-3); }
    .stack > details:first-of-type { margin-block: calc(-1 * var(--space-2)); }
    details > .stack { padding-bottom: var(--space-3); }
    details .row { max-width: 30rem; }
    .results:focus { outline: none; }
    li.danger, li.warning { box-shadow: inset calc(4px * var(--forward)) 0 var(--tone); }
    li > .grow { display: grid; gap: var(--space-2) var(--space-4); }
    .badges { gap: var(--space-1); }
    .pick { position: relative; z-index: 1; align-self: stretch; margin-block: calc(-1 * var(--space-3)); margin-inline: calc(-1 * var(--space-4)) calc(-1 * var(--space-3)); padding-inline: var(--space-4); }
    .selection { position: sticky; top: env(safe-area-inset-top); z-index: 2; padding-block: var(--space-1); padding-inline: var(--space-4) var(--space-2); }
    @media (width >= 70rem) {
      li > .grow { grid-template-columns: 1fr fit-content(45%); align-items: center; }
      .badges { justify-content: end; }
    }
  `,
  ];

  @property({ attribute: false }) query: Query = {};
  /** The ids that are ticked, across pages and filters. Absent until the person begins to select. */
  @state() private selected: ReadonlySet<string> | undefined;
  /** While the CSV's dialog is open: what it began with. */
  @state() private asked: { readonly range: Range; readonly columns: readonly string[] } | undefined;

  /** Dates are never in force unseen, and their fields do not fold away when they are cleared. */
  private unfolded = false;

  @query('.results') private results!: HTMLElement;

  private readonly instances = new Live(this, {
    topics: ['instances'],
    args: () => pager.at(readFilter(this.query)),
    load: (filter) => engine.listInstances(filter),
  });

  private readonly counts = new Live(this, {
    topics: ['instances'],
    args: () => readFilter(this.query).workflowId,
    load: async (workflowId) => {
      const [statuses, inbox] = await Promise.all([engine.countInstances(workflowId), engine.countInbox()]);
      return { statuses, workflows: inbox.workflows };
    },
  });

  private readonly found = new Live(this, {
    topics: ['instances'],
    args: () => ({ ...readFilter(this.query), status: undefined }),
    load: async (filter) => {
      if (!needsCounting(filter)) return undefined;
      const counts = statuses().map(
        async ([status]) =>
          [status, await countMatches((limit) => engine.listInstances({ ...filter, status, limit }))] as const,
      );
      return Object.fromEntries(await Promise.all(counts));
    },
  });

  private readonly awaitingPermission = new Live(this, {
    topics: ['outbox'],
    args: () => this.instances.value?.items.filter(({ status }) => status === 'waiting').map(({ id }) => id) ?? [],
    load: awaitingPermission,
  });

  private readonly questions = new Live(this, {
    topics: ['workflows'],
    args: () => this.workflowId,
    load: async (workflowId) => (await loadQuestions(this.app, workflowId)).filter(({ isApart }) => !isApart),
  });

  private readonly values = new Live(this, {
    topics: ['instances'],
    args: () => ({
      ids: this.instances.value?.items.map(({ id }) => id) ?? [],
      keys: this.columns.map(({ key }) => key),
    }),
    load: async ({ ids, keys }) => {
      const values = keys.length > 0 ? await engine.getValues(ids, keys) : [];
      return { keys, of: new Map(ids.map((id, at) => [id, values[at]])) };
    },
  });

  /** The workflow of all that is listed, if there is just one. */
  private get workflowId(): string | undefined {
    const workflows = this.counts.value?.workflows ?? [];
    return readFilter(this.query).workflowId ?? (workflows.length === 1 ? workflows[0]?.id : undefined);
  }

  private get columns() {
    const chosen = readColumns(this.query);
    return this.questions.value?.filter(({ key }) => chosen.includes(key)) ?? [];
  }

  constructor() {
    super();
    clock.follow(this);
  }

  protected override willUpdate(): void {
    const { loading, value } = this.instances;
    if (!loading && value) pager.leaveEmpty(value);
  }

  private turned(): void {
    this.requestUpdate();
    this.results.focus({ preventScroll: true });
    this.results.scrollIntoView();
  }

  private toggleSelecting(): void {
    this.selected = this.selected ? undefined : new Set();
  }

  private pick(instances: readonly InstanceSummary[], ticked: boolean): void {
    const selected = new Set(this.selected);
    for (const { id } of instances) {
      if (ticked) selected.add(id);
      else selected.delete(id);
    }
    this.selected = selected;
  }

  private renderStatuses(filter: InstanceQuery) {
    const current = filter.status;
    const counts = needsCounting(filter) ? this.found.value : this.counts.value?.statuses;
    return html`<nav class="tabs counted" aria-label=${t('Status')}>
      ${[[undefined, t('All')] as const, ...statuses()].map(([status, name]) => filterTab(this.app, name, paths.instances({ ...this.query, status }), status === current, status && counts?.[status]))}
    </nav>`;
  }

  private renderFilters({ workflowId, attention }: InstanceQuery) {
    return html`<div class="filters" role="search">
      ${searchFilter(this.app, t('Search instances'), this.query.q)}
      ${workflowFilter(this.app, this.counts.value?.workflows ?? [], workflowId)}
      ${choiceFilter(this.app, t('Filter by what needs attention'), 'attention', [['', t('Attention: any')], ...attentions()], attention)}
    </div>`;
  }

  private renderDatesAndColumns() {
    const { workflowId } = this;
    const range = readRange(this.query);
    const choose = (keys: string[]) => this.app.setQuery({ columns: writeColumns(keys) });
    const fault = rangeFault(range);
    this.unfolded ||= Boolean(range.from ?? range.to);
    return html`<details ?open=${this.unfolded}>
        <summary class="small">${t('Dates and columns')}</summary>
        <div class="stack tight">
          ${rangeFields(range, (change) => this.app.setQuery(change))}
          ${
            workflowId === undefined
              ? html`<p class="help">${t('Filter by a workflow to choose answers as columns.')}</p>`
              : html`<details><summary class="small">${t('Answers to show')}</summary>${columnChoice(this.questions.value ?? [], readColumns(this.query), choose)}</details>
                  <p><a href=${paths.summary(workflowId, range)}>${t('Summary')}</a></p>`
          }
        </div>
      </details>
      ${fault ? banner('danger', fault) : nothing}`;
  }

  private renderTick(instances: readonly InstanceSummary[], label: string) {
    const ticked = instances.every(({ id }) => this.selected?.has(id));
    return html`<input type="checkbox" aria-label=${label} .checked=${live(ticked)} @change=${() => this.pick(instances, !ticked)} />`;
  }

  private renderSelection(items: readonly InstanceSummary[]) {
    if (!this.selected) return nothing;
    return html`<div class="selection card row spread">
      <label class="choice">${this.renderTick(items, t('Select this page'))}${t('This page')}</label>
      <ab-export-selection .ids=${[...this.selected]}></ab-export-selection>
    </div>`;
  }

  private renderResults(filter: InstanceQuery) {
    const { value: page, error, loading } = this.instances;
    if (error) return errorBanner(error, () => this.instances.refresh());
    // The counts bring the filters, which would push a row away from under a finger.
    if (this.counts.loading && !this.counts.value) return html`<ab-progress></ab-progress>`;
    if (page && (page.items.length > 0 || page.next)) {
      const tick = (instance: InstanceSummary) =>
        this.selected
          ? html`<label class="choice pick">${this.renderTick([instance], t('Select {title}', { title: instance.title }))}</label>`
          : nothing;
      const loaded = this.values.value;
      const columns = this.columns.filter(({ key }) => loaded?.keys.includes(key));
      return html`${this.renderSelection(page.items)}
        <ul class="list" aria-label=${t('Instances')}>${repeat(
          page.items,
          ({ id }) => id,
          (instance, at) =>
            instanceRow(
              instance,
              at,
              this.query,
              tick(instance),
              this.awaitingPermission.value?.has(instance.id),
              columnValues(columns, loaded?.of.get(instance.id)),
            ),
        )}</ul>
        ${pager.render(page, () => this.turned())}`;
    }
    if (loading) return html`<ab-progress></ab-progress>`;
    return Object.values(filter).some(Boolean)
      ? html`<ab-empty heading=${t('No instance matches')} icon="search">
          ${t('A search finds the beginnings of words in the title, the start inputs and the id.')}
          <a slot="actions" class="button" href=${paths.instances()}>${t('Clear the filters')}</a>
        </ab-empty>`
      : html`<ab-empty heading=${t('Nothing has been started')} icon="instances">
          ${t('Each run of a workflow shows here, with all that happened in it. Start one, or import a file that someone sent you.')}
          <a slot="actions" class="button primary" href=${paths.workflows()}>${t('Choose a workflow')}</a>
        </ab-empty>`;
  }

  protected override render() {
    const filter = readFilter(this.query);
    const workflows = this.counts.value?.workflows ?? [];
    const askForCsv = (asking: boolean) => () => {
      this.asked = asking ? { range: readRange(this.query), columns: this.columns.map(({ key }) => key) } : undefined;
    };
    const actions = html`<button slot="actions" class="small" aria-pressed=${this.selected !== undefined} @click=${this.toggleSelecting}>${t('Select')}</button>
      <button slot="actions" class="small" aria-label=${t('Export CSV')} @click=${askForCsv(true)}>${icon('download')}CSV</button>`;
    return html`
      <ab-page-header heading=${t('Instances')}>${workflows.length > 0 ? actions : nothing}</ab-page-header>
      <div class="stack">
        ${workflows.length > 0 ? html`${this.renderStatuses(filter)} ${this.renderFilters(filter)} ${this.renderDatesAndColumns()}` : nothing}
        <section class="results stack" tabindex="-1" aria-label=${t('Results')} aria-busy=${this.instances.loading}>${this.renderResults(filter)}</section>
      </div>
      ${searchStatus(this.query.q, this.instances, 'instance')}
      ${this.asked ? html`<ab-csv-dialog .workflows=${workflows} .workflowId=${this.workflowId} .range=${this.asked.range} .columns=${this.asked.columns} @close=${askForCsv(false)}></ab-csv-dialog>` : nothing}
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-instances-page': InstancesPage;
  }
}
