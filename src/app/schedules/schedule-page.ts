import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { addDays, dateOf, dayAt, isDate } from '../../engine/schedule/days.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Occurrences, OccurrenceStatus, Schedule } from '../../protocol/schedules.js';
import { Live } from '../bridge/live.js';
import { readRange } from '../instances/range.js';
import { paths, type Query } from '../paths.js';
import { isCrew } from '../people.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { filterTab, searchFilter, searchStatus } from '../ui/filters.js';
import { formatDateTime } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import '../ui/menu.js';
import '../ui/page-header.js';
import { Pager } from '../ui/pager.js';
import '../ui/progress.js';
import { mayChange, menuOf, startHere } from './actions.js';
import './occurrence-list.js';
import { stateBadge } from './section.js';
import { dateWords, SCHEDULE_TOPICS, STATUS_NAMES, timingWords, whoWords } from './words.js';

const STATUSES = Object.keys(STATUS_NAMES) as OccurrenceStatus[];
const ALWAYS_SHOWN: readonly OccurrenceStatus[] = ['due', 'missed', 'done'];
const DAYS_SHOWN = 35;

/** One schedule: what is due, and what was done and missed. */
@customElement('ab-schedule-page')
export class SchedulePage extends AppElement {
  static override styles = css`
    .filters { align-items: end; }
    .results:focus { outline: none; }
  `;

  @property() scheduleId = '';
  /** `from`, `to`, `status`, the search `q`, and `view=mine`. */
  @property({ attribute: false }) query: Query = {};

  private readonly pager = new Pager();

  private readonly schedule = new Live(this, {
    topics: SCHEDULE_TOPICS.filter((topic) => topic !== 'instances'),
    args: () => this.scheduleId,
    load: async (scheduleId) => (await this.app.engine.listSchedules()).find(({ id }) => id === scheduleId),
  });

  private readonly occurrences = new Live(this, {
    topics: SCHEDULE_TOPICS,
    args: () => this.schedule.value && this.pager.at(this.filterFor(this.schedule.value)),
    load: async (filter) => filter && this.app.engine.listOccurrences(filter),
  });

  /** Unless the address says otherwise, the last five weeks, or as far back as the latest date may lie. */
  private filterFor({ id, timing: { timeZone, repeat } }: Schedule) {
    const { from = '', to = '', q, view } = this.query;
    const today = dateOf(dayAt(timeZone, Date.now()));
    const period = Math.min({ day: 1, week: 7, month: 31 }[repeat.unit] * repeat.every, 3650);
    return {
      scheduleId: id,
      from: isDate(from) ? from : addDays(today, -Math.max(DAYS_SHOWN, period)),
      to: isDate(to) ? to : today,
      status: STATUSES.find((each) => each === this.query.status) ?? 'due',
      search: q,
      actor: view === 'mine' ? this.app.actor : undefined,
    };
  }

  protected override willUpdate(): void {
    if (!this.occurrences.loading && this.occurrences.value) this.pager.leaveEmpty(this.occurrences.value);
  }

  private turned(): void {
    this.requestUpdate();
    const results = this.renderRoot.querySelector<HTMLElement>('.results');
    results?.focus({ preventScroll: true });
    results?.scrollIntoView();
  }

  private renderHeader(schedule: Schedule) {
    const { id, name, workflowId, timing, nextAt } = schedule;
    const back = isCrew(this.app.people.value) || this.query.view ? paths.inbox() : paths.workflow(workflowId);
    return html`<ab-page-header .heading=${name} back=${back}>
      ${stateBadge(schedule)}
      <p class="small">${timingWords(timing)} ${whoWords(schedule)} ${nextAt === undefined ? nothing : t('Next: {when}.', { when: formatDateTime(nextAt) })}</p>
      ${isCrew(this.app.people.value) ? nothing : html`<a class="small" href=${paths.summary(workflowId, readRange(this.query))}>${t('Summary')}</a>`}
      ${
        mayChange(this.app, schedule)
          ? html`<div slot="actions" class="row">
              <a class="button" href=${paths.changeSchedule(id)}>${icon('edit')}${t('Change')}</a>
              <ab-menu .items=${menuOf(this.app, schedule)}></ab-menu>
            </div>`
          : nothing
      }
    </ab-page-header>`;
  }

  private renderCautions(schedule: Schedule) {
    const { automatic, starter, state, problem } = schedule;
    const problems = new Set([problem ?? [], this.occurrences.value?.problems ?? []].flat().map((each) => word(each)));
    const takeOver =
      starter === 'other' && mayChange(this.app, schedule)
        ? html`<button class="small" @click=${() => startHere(this.app, schedule).catch(this.app.toastError)}>${t('Start it here…')}</button>`
        : undefined;
    const where = {
      here: t('This device starts it, while the app is open.'),
      office: t('The team’s office starts it.'),
      other: t('Another device starts it.'),
    };
    return html`${[...problems].map((words) => banner('warning', words))}
      ${automatic && starter && state === 'active' ? banner('info', where[starter], takeOver) : nothing}`;
  }

  private renderFilters(schedule: Schedule) {
    const { from, to, status: current } = this.filterFor(schedule);
    const counts = this.occurrences.value?.counts;
    const statuses = STATUSES.filter(
      (status) => ALWAYS_SHOWN.includes(status) || status === current || counts?.[status],
    );
    const tab = (status: OccurrenceStatus) => {
      const to = paths.schedule(schedule.id, { ...this.query, status });
      return filterTab(this.app, STATUS_NAMES[status], to, status === current, counts?.[status]);
    };
    const date = (label: string, key: string, value: string) => {
      const set = ({ target }: Event & { target: HTMLInputElement }) =>
        isDate(target.value) && this.app.setQuery({ [key]: target.value });
      return html`<label class="field small">${label}<input type="date" .value=${value} @change=${set} /></label>`;
    };
    const setMine = ({ target }: Event & { target: HTMLInputElement }) =>
      this.app.setQuery({ view: target.checked ? 'mine' : 'all' });
    return html`<nav class="tabs counted" aria-label=${t('Views')}>${statuses.map(tab)}</nav>
      <div class="filters" role="search">${searchFilter(this.app, t('Search rows'), this.query.q)}${date(t('From ## a range of dates'), 'from', from)}${date(t('To ## a range of dates'), 'to', to)}</div>
      ${schedule.for ? html`<label class="choice"><input type="checkbox" .checked=${this.query.view === 'mine'} @change=${setMine} />${t('Only mine')}</label>` : nothing}`;
  }

  private renderResults(page: Occurrences) {
    if (page.items.length === 0) {
      const { status = 'due', q, from, to } = this.query;
      if (status === 'due' && !q && !from && !to) {
        return html`<ab-empty class="card" icon="calendar" heading=${t('Nothing is due now')}></ab-empty>`;
      }
      return html`<ab-empty class="card" icon="calendar" heading=${t('Nothing here')}>${t('Nothing matches in these dates.')}</ab-empty>`;
    }
    return html`${[...new Set(page.items.map(({ date }) => date))].map(
      (date) => html`<section class="stack tight">
        <h2>${dateWords(date)}</h2>
        <ab-occurrence-list .heading=${dateWords(date)} .occurrences=${page.items.filter((each) => each.date === date)}></ab-occurrence-list>
      </section>`,
    )}
    ${this.pager.render(page, () => this.turned())}
    <p class="small muted">${t('Work that was done on another device counts once it has reached this one.')}</p>`;
  }

  protected override render() {
    const { value: schedule, error, loading } = this.schedule;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (!schedule) {
      return html`<ab-page-header heading=${t('Schedule')} back=${paths.inbox()}></ab-page-header>
        ${error ? errorBanner(error, () => this.schedule.refresh()) : html`<ab-empty class="card" icon="search" heading=${t('This schedule is not on this device')}>${t('It comes with its workflow’s file, a backup or the team.')}</ab-empty>`}`;
    }
    const { value: page, error: failure } = this.occurrences;
    return html`${this.renderHeader(schedule)}
      <div class="stack">
        ${this.renderCautions(schedule)} ${this.renderFilters(schedule)}
        <section class="results stack" tabindex="-1" aria-label=${t('Results')} aria-busy=${this.occurrences.loading}>
          ${failure ? errorBanner(failure) : page ? this.renderResults(page) : html`<ab-progress></ab-progress>`}
        </section>
      </div>
      ${searchStatus(this.query.q, this.occurrences, 'task')}`;
  }
}
