import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import type { Submission } from '../../protocol/commands.js';
import type { FormKey } from '../../protocol/drafts.js';
import type { LinkTask } from '../../protocol/links.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { FormPage } from '../task/form-page.js';
import { clock } from '../ui/clock.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { confirmAction } from '../ui/questions.js';
import { answerBy, brief, forAndFrom } from './brief.js';
import './reply-card.js';

/** A task that came by link: its form, and then the reply that has to be sent. */
@customElement('ab-link-task-page')
export class LinkTaskPage extends FormPage {
  static override styles = css`${FormPage.styles} .remove { align-self: start; }`;

  @property() taskId = '';
  /** The id of the answer that the person has chosen to replace. */
  @state() private replacing: string | undefined;
  @query('#name') private nameField!: HTMLInputElement | null;

  private readonly stored = new Live(this, {
    topics: ['instances'],
    args: () => this.taskId,
    load: (id) => this.app.engine.getLinkTask(id),
  });

  /** The form that gave the answer on this page. */
  private answeredWith: string | undefined;

  constructor() {
    super();
    clock.follow(this);
  }

  protected get formKey(): FormKey {
    return { linkTask: this.taskId };
  }

  private async complete(output: JsonObject, { id, resumes }: Submission) {
    const name = this.nameField?.value.trim() || this.app.profile.name;
    await this.app.engine.answerLinkTask({ taskId: this.taskId, id, resumes, name, output });
    return async () => {
      this.answeredWith = id;
      await this.stored.refresh();
      scrollTo({ top: 0 });
    };
  }

  /** A form submits once, so another answer needs a new one. */
  private answerAgain(replacing: string | undefined): void {
    this.drafts.startOver();
    this.sending = false;
    this.replacing = replacing;
  }

  private async askToAnswerAgain({ from, answer }: LinkTask): Promise<void> {
    const question = {
      heading: t('Change your answer?'),
      body: t(
        'The first reply that {from} takes in is the one that counts. If you have sent yours, ask {from} to leave it out.',
        { from },
      ),
      action: t('Change it'),
    };
    if (!answer?.sent || (await confirmAction(this.app, question))) this.answerAgain(answer?.formId);
  }

  private async removeTask({ title, answer }: LinkTask): Promise<void> {
    const lost =
      answer && !answer.sent
        ? t('Your answer has not been sent, and will be lost.')
        : t('What you typed goes with it.');
    const body = t('{lost} Its link will open it again.', { lost });
    const question = {
      heading: t('Remove “{title}” from this browser?', { title }),
      body,
      action: t('Remove'),
      danger: true,
    };
    if (!(await confirmAction(this.app, question))) return;
    await this.app.engine.removeLinkTask(this.taskId);
    this.app.navigate(paths.inbox(), { replace: true });
  }

  private renderName({ to, answer }: LinkTask) {
    if (to !== undefined) return nothing;
    const { name, unnamed } = this.app.profile;
    return html`<div class="field">
      <label for="name">${t('Your name')}</label>
      <input id="name" autocomplete="name" maxlength="200" value=${answer?.name ?? (unnamed ? '' : name)} placeholder=${name}>
    </div>`;
  }

  private renderOpen(task: LinkTask) {
    const { title, fields, scope, from, deadline = Infinity, answer } = task;
    const isLate = deadline <= Date.now();
    const late = t('This task took no answer after {date}. If {from} has given more time, ask for the link again.', {
      date: formatDateTime(deadline),
      from,
    });
    const shown = brief(this.app, task);
    const send = (output: JsonObject, submission: Submission) => this.complete(output, submission);
    const form = this.renderForm({
      title,
      fields,
      scope,
      readonly: isLate,
      action: t('Complete'),
      prefill: answer?.output,
      send,
    });
    return html`${isLate ? banner('warning', late) : nothing}
      ${answer?.outdated && !isLate ? banner('warning', t('This task has changed since you answered it. Read it again, and send a new answer.')) : nothing}
      ${shown === nothing ? nothing : html`<div class="card stack">${shown}</div>`}
      ${isLate && !this.draft.typed ? nothing : html`<div class="card form stack">${isLate ? nothing : this.renderName(task)}${form}</div>`}`;
  }

  private renderAnswered(task: LinkTask, { formId, output }: NonNullable<LinkTask['answer']>) {
    const again = () => this.askToAnswerAgain(task).catch(this.app.toastError);
    const isLate = (task.deadline ?? Infinity) <= Date.now();
    return html`<ab-reply-card .task=${task} ?takesFocus=${formId === this.answeredWith}></ab-reply-card>
      <div class="card stack">
        <div class="row spread"><h2>${t('What you answered')}</h2>${isLate ? nothing : html`<button class="quiet small" @click=${again}>${t('Change')}</button>`}</div>
        ${brief(this.app, task)}
        <ab-answers .fields=${task.fields} .values=${output} .attachments=${this.app.attachments}></ab-answers>
      </div>`;
  }

  protected override willUpdate(): void {
    const { answer } = this.stored.value ?? {};
    if (this.sending && answer?.outdated && answer.formId === this.answeredWith) this.answerAgain(undefined);
  }

  protected override render() {
    const { value: task, loading, error } = this.stored;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (!task) {
      return html`<ab-page-header heading=${t('Task')} back=${paths.inbox()}></ab-page-header>
        ${error ? errorBanner(error, () => this.stored.refresh()) : html`<ab-empty heading=${t('This task is not in this browser')}>${t('Its link will open it again.')}</ab-empty>`}`;
    }
    const { answer } = task;
    const stands = answer && !answer.outdated && answer.formId !== this.replacing;
    return html`<ab-page-header .heading=${task.title}>
        <p>${forAndFrom(task)} ${stands ? '' : answerBy(task)}</p>
      </ab-page-header>
      <div class="stack">
        ${stands ? this.renderAnswered(task, answer) : this.renderOpen(task)}
        <button class="quiet small remove" @click=${() => this.removeTask(task).catch(this.app.toastError)}>${t('Remove from this browser')}</button>
      </div>`;
  }
}
