import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { dayOf } from '../../engine/schedule/days.js';
import { fact } from '../../messages/fact.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import { Live } from '../bridge/live.js';
import { exactTime } from '../instance/words.js';
import { rangeFault, rangeFields, readRange } from '../instances/range.js';
import { shownWorkflow } from '../instances/shown-workflow.js';
import { paths, type Query } from '../paths.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { chartStyles } from './chart.js';
import { doneAndMissed, endings, failingMost, figures, overdueByPerson, scoresOverTime } from './parts.js';
import { type Dates, localDate, monthsAround } from './periods.js';
import { readSummary, type Summary, type SummaryQuery } from './read-summary.js';
import { datesWords } from './words.js';

const LONGEST_YEARS = 10;
/** A summary of more instances than this is read again only when the person asks. */
const LIVE_UP_TO = 300;

/** One workflow over a range of dates, for the screen and for paper. */
@customElement('ab-summary-page')
export class SummaryPage extends AppElement {
  static override styles = [
    chartStyles,
    css`
      .dates { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: var(--space-2) var(--space-4); align-items: end; }
      .figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(7.5rem, 1fr)); gap: var(--space-2); }
      .figures > .card { display: flex; flex-direction: column; justify-content: space-between; padding: var(--space-3); }
      .figures dd { font-size: 1.5rem; font-weight: 650; line-height: 1.25; }
      @media print {
        :host { font-size: 10.5pt; }
        .stack { display: block; }
        .stack > * { margin-bottom: var(--space-5); }
        .card { box-shadow: none; }
        .chart { padding: 0; border: 0; }
      }
    `,
  ];

  @property() workflowId = '';
  /** `from` and `to`. Without them it is this month. */
  @property({ attribute: false }) query: Query = {};
  @state() private read = 0;
  @state() private isStale = false;
  /** How often the person has asked for it afresh. */
  @state() private updates = 0;
  private reading = new AbortController();

  private readonly name = new Live(this, {
    topics: ['workflows'],
    args: () => this.workflowId,
    load: async (workflowId) => {
      const definition = await this.app.engine.getWorkflow(workflowId);
      if (definition) return shownWorkflow(definition.workflow).name;
      return (await this.app.engine.countInbox()).workflows.find(({ id }) => id === workflowId)?.name;
    },
  });

  private readonly summary = new Live(this, {
    topics: [],
    args: () => [{ workflowId: this.workflowId, ...this.range }, this.updates] as const,
    load: ([query]) => this.load(query),
  });

  private get range(): Dates {
    const { from, to } = readRange(this.query);
    const month = monthsAround(to ?? localDate(Date.now()), 0);
    return { from: from ?? month.from, to: to ?? month.to };
  }

  private get fault(): string | undefined {
    const { range } = this;
    const isLong = dayOf(range.to) - dayOf(range.from) > LONGEST_YEARS * 366;
    return isLong ? word(fact('schedule.longRange', { years: LONGEST_YEARS })) : rangeFault(range);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(() => this.reading.abort());
    this.whileConnected(
      this.app.subscribe(({ topics }) => {
        if (!topics.some((topic) => topic === 'instances' || topic === 'editions' || topic === 'occurrences')) return;
        if (this.read < LIVE_UP_TO) void this.summary.refresh();
        else this.isStale = true;
      }),
    );
  }

  private async load(query: SummaryQuery): Promise<Summary | undefined> {
    this.reading.abort();
    this.reading = new AbortController();
    this.isStale = false;
    if (this.fault) return undefined;
    return readSummary(this.app.engine, query, this.reading.signal, (read) => {
      this.read = read;
    });
  }

  private renderDates() {
    const { range } = this;
    const today = localDate(Date.now());
    const preset = (name: string, { from, to }: Dates) =>
      html`<button class="small" aria-pressed=${from === range.from && to === range.to} @click=${() => this.app.setQuery({ from, to })}>${name}</button>`;
    return html`<div class="dates no-print">
      ${rangeFields(range, (change) => this.app.setQuery({ ...range, ...change }))}
      <div class="row">
        ${preset(t('This month'), monthsAround(today, 0))} ${preset(t('Last month'), monthsAround(today, -1))}
        ${preset(t('12 months ## the last twelve'), monthsAround(today, -11, 0))}
      </div>
    </div>`;
  }

  private renderCautions({ problems, tally: { damaged } }: Summary) {
    const update = html`<button class="small" @click=${() => this.updates++}>${t('Update ## the figures')}</button>`;
    return html`${this.isStale ? html`<div class="no-print">${banner('info', t('Something has changed since these figures were made.'), update)}</div>` : nothing}
      ${[...new Set(problems.map((problem) => word(problem)))].map((words) => banner('warning', words))}
      ${damaged > 0 ? banner('warning', t('{damaged, plural, one {# instance is} other {# instances are}} damaged, and left out of the scores and failures.', { damaged })) : nothing}`;
  }

  private renderSummary(summary: Summary) {
    const { tally, scheduled, overdue, range, madeAt } = summary;
    const count = tally.instances.size;
    if (count + scheduled.length + overdue.length + summary.problems.length === 0) {
      return html`<ab-empty class="card" icon="calendar" heading=${t('Nothing here')}>${t('Nothing was started or scheduled in these dates.')}</ab-empty>`;
    }
    const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
    return html`${this.renderCautions(summary)} ${figures(summary)} ${doneAndMissed(summary)} ${scoresOverTime(summary)}
      ${failingMost(summary)} ${overdueByPerson(summary)} ${endings(summary)}
      ${count > 0 ? html`<p class="no-print"><a href=${paths.instances({ workflow: this.workflowId, ...range })}>${t('List or export {count, plural, one {the instance} other {the # instances}}', { count })}</a></p>` : nothing}
      <p class="small muted">
        ${rich('{date}. Times are in {timeZone}.', { date: exactTime(madeAt), timeZone })}
        ${t('Work that was done on another device counts once it has reached this one.')}
        ${tally.scores.size + tally.items.size > 0 ? t('Scores and failures are as first found, in the instances that are on this device and not cancelled.') : nothing}
      </p>`;
  }

  protected override render() {
    const { value: name, loading: isNaming, error: failure } = this.name;
    if (name === undefined) {
      if (isNaming) return html`<ab-progress></ab-progress>`;
      return html`<ab-page-header heading=${t('Summary')} back=${paths.workflows()}></ab-page-header>
        ${failure ? errorBanner(failure, () => this.name.refresh()) : html`<ab-empty class="card" icon="search" heading=${t('This workflow is not on this device')}></ab-empty>`}`;
    }
    const { fault, read } = this;
    const { value, error, loading } = this.summary;
    const summary = loading || error || fault ? undefined : value;
    const progress =
      read > 0 ? t('Read {read, plural, one {# instance} other {# instances}}', { read }) : t('Loading…');
    return html`<ab-page-header .heading=${t('{name}: summary', { name })} back=${paths.workflow(this.workflowId)}>
        <button slot="actions" class="primary" aria-disabled=${!summary} @click=${() => summary && print()}>${icon('print')}${t('Print')}</button>
        ${fault ? nothing : html`<p>${datesWords(this.range)}</p>`}
      </ab-page-header>
      <div class="stack">
        ${this.renderDates()} ${fault ? banner('danger', fault) : nothing}
        ${error ? errorBanner(error, () => this.summary.refresh()) : nothing}
        ${loading && !fault ? html`<ab-progress .label=${progress}></ab-progress>` : nothing}
        ${summary ? this.renderSummary(summary) : nothing}
      </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-summary-page': SummaryPage;
  }
}
