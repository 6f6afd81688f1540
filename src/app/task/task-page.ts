import { html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { t } from '../../messages/t.js';
import type { Submission } from '../../protocol/commands.js';
import type { TaskDetail, TaskRef } from '../../protocol/tasks.js';
import { Live } from '../bridge/live.js';
import '../buttons/buttons.js';
import { stopNotice } from '../buttons/notices.js';
import '../form/answers.js';
import '../form/markdown.js';
import { taskBadges } from '../inbox/task-marks.js';
import { isOwnBallot } from '../instance/sealed.js';
import { paths, type Query } from '../paths.js';
import { travelsByTeam } from '../people.js';
import { clock } from '../ui/clock.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { linkTo } from '../ui/link.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { titleText } from '../ui/title.js';
import './assignment.js';
import './corrections.js';
import './earlier-answers.js';
import { FormPage, type FormSpec } from './form-page.js';
import { uncountedOffers } from './offers.js';
import { cautions, closingText } from './standing.js';
import './uncounted-answers.js';
import './who-answers.js';
import type { WhoAnswers } from './who-answers.js';

const gone = () =>
  t('This task is no longer on this device. Its instance was deleted, or an import took it another way.');

const isBarred = ({ refusal }: TaskDetail) => refusal !== undefined && refusal.code !== 'DEADLINE_PASSED';

const newsIn = ({ seen, lastNewsAt, unconfirmed, setAside }: TaskDetail) =>
  [seen, lastNewsAt, unconfirmed, setAside].join();

/**
 * One task: its form while it is open, and afterwards how it closed.
 *
 * @fires ab-answer - An answer was saved. The detail has the task, the `output` and whether it is `pending`.
 */
@customElement('ab-task-page')
export class TaskPage extends FormPage {
  @property() instanceId = '';
  @property() visit = '';
  /** The inbox's filter, to go back to. */
  @property({ attribute: false }) query: Query = {};

  @query('ab-who-answers') private whoAnswers!: WhoAnswers | null;

  private readonly stored = new Live(this, {
    topics: ['instances'],
    args: () => this.app.actor,
    load: (actor) => this.app.engine.getTask(this.formKey, actor),
  });
  /** Only an import can change what led to a task, so a commit on this device does not load it again. */
  private readonly earlier = new Live(this, {
    topics: [],
    args: () => this.imports,
    load: () => this.app.engine.getEarlierAnswers(this.formKey),
  });
  private readonly offers = new Live(this, {
    topics: [],
    args: () => this.task?.setAside,
    load: async () => (this.task && !this.task.closed ? uncountedOffers(this.app, this.task) : []),
  });
  /** How often news from another device has come while the task was shown. */
  private imports = 0;
  /** The task as it is shown. It outlasts a deletion, and stands still while its own answer is on the way. */
  private task: TaskDetail | undefined;
  private gone = false;
  private reworded = false;

  constructor() {
    super();
    clock.follow(this);
  }

  protected get formKey(): TaskRef {
    return { instanceId: this.instanceId, visit: this.visit };
  }

  protected override willUpdate(): void {
    const { value: next, loading, error } = this.stored;
    if (this.sending || loading || error) return;
    const wasOpen = this.task && !this.task.closed && !this.gone;
    this.gone = !next;
    if (wasOpen && next?.seen && next.seen !== this.task?.seen) this.reworded = true;
    if (wasOpen && next?.closed) this.closedMeanwhile(closingText(next.closed));
    if (next && this.task && newsIn(next) !== newsIn(this.task)) this.imports++;
    this.task = next ?? this.task;
  }

  private closedMeanwhile(why: string): void {
    this.app.announce(why);
    if (this.app.stock) scrollTo({ top: 0 });
    else if (this.matches(':focus-within')) this.scrollIntoView();
  }

  private async complete({ seen, team, keeper }: TaskDetail, output: JsonObject, submission: Submission) {
    const onBehalfOf = this.whoAnswers?.onBehalfOf;
    if (this.whoAnswers && !onBehalfOf) {
      this.whoAnswers.focus();
      return undefined;
    }
    const goOn = this.app.navigateLater();
    const { pending } = await this.app.engine.answer({ ...submission, ...this.formKey, output, seen, onBehalfOf });
    this.emit('ab-answer', { ...this.formKey, output, pending });
    const needsFile = pending && !travelsByTeam(this.app.people.value, { team });
    const toSend =
      keeper === undefined
        ? t('Answer saved. Send it to the device in charge to have it confirmed.')
        : t('Answer saved. Now send it to {keeper}.', { keeper });
    this.app.toast(needsFile ? toSend : t('Answer saved.'));
    return async () => {
      // The answer stands, whatever becomes of this look ahead.
      const found = await this.app.engine.nextTask(this.formKey, this.app.actor).catch(() => undefined);
      if (!this.isConnected) return;
      // An answer on a copy has yet to be sent, which the inbox offers. Only its own instance's tasks come before that.
      const next = needsFile && found?.instanceId !== this.instanceId ? undefined : found;
      goOn(next ? paths.task(next.instanceId, next.visit, this.query) : paths.inbox(this.query), { replace: true });
    };
  }

  private renderOpen(task: TaskDetail) {
    const switchTo = ({ detail }: CustomEvent<string>) =>
      this.drafts.goOnAs(detail, task.fields).catch(this.app.toastError);
    return html`
      <ab-assignment .task=${task}></ab-assignment>
      ${isBarred(task) ? html`<ab-who-answers .task=${task} @ab-switch=${switchTo}></ab-who-answers>` : nothing}
      ${this.reworded ? banner('danger', t('This task has changed since you opened it. Read it again before you complete it.')) : nothing}
      ${cautions(this.app, task)}`;
  }

  private renderClosed({ closed }: TaskDetail, keepsText: boolean) {
    const why = closed && !this.gone ? closingText(closed) : gone();
    return banner(
      closed?.outcome === 'answered' && !keepsText ? 'success' : 'warning',
      keepsText ? t('{why} What you typed was not submitted, and is kept below.', { why }) : `${why}`,
    );
  }

  private renderBrief({ body, holes, inputs, inputFields }: TaskDetail) {
    const hasInputs = Object.keys(inputs).length > 0;
    if (!body && !hasInputs) return nothing;
    return html`<div class="card stack">
      ${body ? html`<ab-markdown .text=${body} .holes=${holes}></ab-markdown>` : nothing}
      ${body && hasInputs ? html`<hr>` : nothing}
      ${hasInputs ? html`<ab-answers .fields=${inputFields} .values=${inputs} .attachments=${this.app.attachments}></ab-answers>` : nothing}
    </div>`;
  }

  private renderAnswer({ instanceId, visit, fields, answer, sealed, closed }: TaskDetail) {
    if (!answer || Object.keys(answer).length === 0) return nothing;
    if (sealed && closed && !isOwnBallot(this.app.actor, closed)) return banner('info', ITEM_WORDS.sealed);
    return html`<div class="card stack">
      <h2>${t('The answer')}</h2>
      <ab-answers .fields=${fields} .values=${answer} .attachments=${this.app.attachments}></ab-answers>
      <ab-corrections hidden .instanceId=${instanceId} .visit=${visit}></ab-corrections>
    </div>`;
  }

  private renderUncounted(counted?: string) {
    return html`<ab-uncounted-answers hidden .task=${this.formKey} .counted=${counted}></ab-uncounted-answers>`;
  }

  private formOf(task: TaskDetail, readonly: boolean): FormSpec {
    const { title, fields, scope } = task;
    return {
      title,
      fields,
      scope,
      readonly,
      action: t('Complete'),
      barred: isBarred(task),
      prefill: this.earlier.value?.prefill,
      offers: this.offers.value,
      send: (output, submission) => this.complete(task, output, submission),
    };
  }

  private renderTask(task: TaskDetail) {
    const { title, closed } = task;
    const instance = { id: task.instanceId, title: task.instanceTitle, team: task.team };
    const isOpen = !closed && !this.gone;
    const readonly = !isOpen || task.refusal?.code === 'DEADLINE_PASSED';
    const keepsText = this.draft.holdsMoreThan(closed?.commandId);
    return html`<ab-page-header .heading=${title} back=${paths.inbox(this.query)}>
        <a ${linkTo(this.app, paths.instance(task.instanceId))}>${titleText(task.instanceTitle)}</a>${taskBadges({ ...task, hasDraft: false })}
      </ab-page-header>
      <div class="stack">
        ${this.gone ? nothing : stopNotice(this.app, instance, task.stops)}
        <ab-buttons .instance=${instance} .buttons=${this.gone ? [] : task.buttons}></ab-buttons>
        ${isOpen ? this.renderOpen(task) : this.renderClosed(task, keepsText)}
        ${this.renderBrief(task)}
        ${this.earlier.error && !this.stored.error ? errorBanner(this.earlier.error, () => this.earlier.refresh()) : nothing}
        <ab-earlier-answers .instanceId=${task.instanceId} .earlier=${this.earlier.value} .attachments=${this.app.attachments} history=${paths.instance(task.instanceId)}></ab-earlier-answers>
        ${this.renderAnswer(task)}
        ${isOpen ? nothing : this.renderUncounted(this.gone ? undefined : closed?.commandId)}
        ${
          !readonly || keepsText
            ? html`<div class="card form stack">
                ${readonly ? html`<h2>${t('What you typed')}</h2>` : nothing}
                ${this.renderForm(this.formOf(task, readonly))}
              </div>`
            : nothing
        }
      </div>`;
  }

  protected override render() {
    const { loading, error } = this.stored;
    // The earlier answers stand above the form and may fill it in, so it waits for them the first time.
    const isEarly = this.earlier.loading && this.imports === 0;
    if (isEarly || (loading && !this.task)) return html`<ab-progress></ab-progress>`;
    if (this.task) return this.renderTask(this.task);
    return html`<ab-page-header heading=${t('Task')} back=${paths.inbox(this.query)}></ab-page-header>
      ${
        error
          ? errorBanner(error, () => this.stored.refresh())
          : html`<ab-empty heading=${t('This task is not on this device')}>${t('Its instance may have been deleted, or may be on another device.')}</ab-empty>`
      }
      <div class="stack">${this.renderUncounted()}${this.renderTypedAlone()}</div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-task-page': TaskPage;
  }
}
