import { html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import type { TaskDetail, TaskRef } from '../../protocol/tasks.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import '../form/answers.js';
import '../form/markdown.js';
import { storedAttachments } from '../form/stored-attachments.js';
import { taskBadges } from '../inbox/task-marks.js';
import { currentActor } from '../preferences/profiles.js';
import { navigateLater, paths, type Query } from '../router.js';
import { clock } from '../ui/clock.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { announce, toast } from '../ui/toast.js';
import './assignment.js';
import { FormPage } from './form-page.js';
import './prefill.js';
import { cautions, closingText } from './standing.js';
import './who-answers.js';
import type { WhoAnswers } from './who-answers.js';

const GONE = 'This task is no longer on this device. Its instance was deleted, or an import took it another way.';

/** One task: its form while it is open, and afterwards how it closed. */
@customElement('ab-task-page')
export class TaskPage extends FormPage {
  @property() instanceId = '';
  @property() visit = '';
  /** The inbox's filter, to go back to. */
  @property({ attribute: false }) query: Query = {};

  @query('ab-who-answers') private whoAnswers!: WhoAnswers | null;

  private readonly stored = new Live(this, {
    topics: ['instances'],
    args: currentActor,
    load: (actor) => engine.getTask(this.formKey, actor),
  });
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
    this.task = next ?? this.task;
  }

  private closedMeanwhile(why: string): void {
    announce(why);
    scrollTo({ top: 0 });
  }

  private async complete(task: TaskDetail, output: JsonObject): Promise<void> {
    const onBehalfOf = this.whoAnswers?.onBehalfOf;
    if (this.whoAnswers && !onBehalfOf) {
      this.sending = false;
      return this.whoAnswers.focus();
    }
    const goOn = navigateLater();
    const { pending } = await engine.answer({
      ...this.draft.submission,
      ...this.formKey,
      output,
      seen: task.seen,
      onBehalfOf,
    });
    toast(pending ? 'Answer saved. Send it to the home device to have it confirmed.' : 'Answer saved.');
    // The answer stands, whatever becomes of this look ahead.
    const next = await engine.nextTask(this.formKey, currentActor()).catch(() => undefined);
    if (!this.isConnected) return;
    goOn(next ? paths.task(next.instanceId, next.visit, this.query) : paths.inbox(this.query), { replace: true });
  }

  private renderOpen(task: TaskDetail) {
    const isBarred = task.refusal && task.refusal.code !== 'DEADLINE_PASSED';
    return html`
      <ab-assignment .task=${task}></ab-assignment>
      ${isBarred ? html`<ab-who-answers .task=${task}></ab-who-answers>` : nothing}
      ${this.reworded ? banner('danger', 'This task has changed since you opened it. Read it again before you complete it.') : nothing}
      ${cautions(task)}
      <ab-prefill hidden .task=${task} .overwrites=${this.draft.typed !== undefined}
        @ab-prefill=${(event: CustomEvent<JsonObject>) => this.draft.replace(event.detail)}></ab-prefill>`;
  }

  private renderClosed({ closed }: TaskDetail, keepsText: boolean) {
    const why = closed && !this.gone ? closingText(closed) : GONE;
    return banner(
      closed?.outcome === 'answered' && !keepsText ? 'success' : 'warning',
      `${why}${keepsText ? ' What you typed was not submitted, and is kept below.' : ''}`,
    );
  }

  private renderBrief({ body, inputs }: TaskDetail) {
    const hasInputs = Object.keys(inputs).length > 0;
    if (!body && !hasInputs) return nothing;
    return html`<div class="card stack">
      ${body ? html`<ab-markdown .text=${body}></ab-markdown>` : nothing}
      ${body && hasInputs ? html`<hr>` : nothing}
      ${hasInputs ? html`<ab-answers .values=${inputs} .attachments=${storedAttachments}></ab-answers>` : nothing}
    </div>`;
  }

  private renderTask(task: TaskDetail) {
    const { title, fields, scope, closed, answer } = task;
    const isOpen = !closed && !this.gone;
    const readonly = !isOpen || task.refusal?.code === 'DEADLINE_PASSED';
    const keepsText = this.draft.holdsMoreThan(closed?.commandId);
    return html`<ab-page-header .heading=${title} back=${paths.inbox(this.query)}>
        <a href=${paths.instance(task.instanceId)}>${task.instanceTitle}</a>${taskBadges({ ...task, hasDraft: false })}
      </ab-page-header>
      <div class="stack">
        ${isOpen ? this.renderOpen(task) : this.renderClosed(task, keepsText)}
        ${this.renderBrief(task)}
        ${
          answer && Object.keys(answer).length > 0
            ? html`<div class="card stack"><h2>The answer</h2><ab-answers .fields=${fields} .values=${answer} .attachments=${storedAttachments}></ab-answers></div>`
            : nothing
        }
        ${
          !readonly || keepsText
            ? html`<div class="card form stack">
                ${readonly ? html`<h2>What you typed</h2>` : nothing}
                ${this.renderForm({ title, fields, scope, readonly, action: 'Complete', send: (output) => this.complete(task, output) })}
              </div>`
            : nothing
        }
      </div>`;
  }

  protected override render() {
    if (this.task) return this.renderTask(this.task);
    const { loading, error } = this.stored;
    if (loading) return html`<ab-progress></ab-progress>`;
    const { typed } = this.draft;
    return html`<ab-page-header heading="Task" back=${paths.inbox(this.query)}></ab-page-header>
      ${
        error
          ? errorBanner(error, () => this.stored.refresh())
          : html`<ab-empty heading="This task is not on this device">Its instance may have been deleted, or may be on another device.</ab-empty>`
      }
      ${typed ? html`<div class="card stack"><h2>What you typed</h2><ab-answers .values=${typed} .attachments=${storedAttachments}></ab-answers></div>` : nothing}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-task-page': TaskPage;
  }
}
