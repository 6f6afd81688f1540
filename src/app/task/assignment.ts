import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { goesBy } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import { t } from '../../messages/t.js';
import type { TaskDetail } from '../../protocol/tasks.js';
import { taskStanding } from '../inbox/task-marks.js';
import { isCrew, mayClaim, mayOperate } from '../people.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { takesEffectLater } from '../ui/pending.js';
import { timesOf } from './standing.js';

/** Who has an open task, and the ways to change that: claim, release and reassign. */
@customElement('ab-assignment')
export class Assignment extends AppElement {
  @property({ attribute: false }) task!: TaskDetail;

  @state() private reassigning = false;
  @state() private colleagues: readonly Actor[] | undefined;
  @state() private error: unknown;

  /** The task as it was shown when a change was sent. Until the screen has moved on from it, no other is taken. */
  private changing: TaskDetail | undefined;

  private async assign(to: string | null, reassign?: true): Promise<void> {
    const { task } = this;
    if (this.changing === task) return;
    this.changing = task;
    const { instanceId, visit } = task;
    try {
      const { pending } = await this.app.engine.operate({
        type: 'assign',
        id: crypto.randomUUID(),
        by: this.app.actor,
        instanceId,
        visit,
        to,
        reassign,
      });
      if (pending) this.app.toast(takesEffectLater());
      else this.app.announce(to === null ? t('Released.') : t('Assigned to {to}.', { to }));
    } catch (error) {
      this.changing = undefined;
      throw error;
    }
  }

  private async reassign(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const to = this.renderRoot.querySelector('input')?.value.trim();
    try {
      if (!to) throw new Error(t('Enter the name of the person who should have the task.'));
      const isStranger = this.colleagues?.every((person) => !goesBy(person, to));
      if (isStranger)
        throw new Error(t('Nobody in the team is called “{name}”. Choose a name from the list.', { name: to }));
      await this.assign(to, true);
      this.reassigning = false;
    } catch (error) {
      this.error = error;
    }
  }

  private async askWhom(): Promise<void> {
    this.reassigning = true;
    const team = this.task.team && (await this.app.engine.getTeam().catch(() => undefined));
    this.colleagues = team?.people;
  }

  private closed(): void {
    this.reassigning = false;
    this.error = undefined;
    this.renderRoot.querySelector('form')?.reset();
  }

  private renderButtons() {
    const { assignee, refusal } = this.task;
    const isHeld = assignee !== undefined;
    const mayReassign = !isCrew(this.app.people.value) && mayOperate(this.app.people.value, this.task);
    const mayToggle = isHeld ? mayReassign || goesBy(this.app.actor, assignee) : !refusal;
    // One button for both, so that focus stays on it.
    const toggle = () => this.assign(isHeld ? null : this.app.actor.name).catch(this.app.toastError);
    return html`<div class="row">
        ${!mayToggle ? nothing : html`<button class="small" @click=${toggle}>${isHeld ? t('Release') : t('Claim')}</button>`}
        ${mayReassign ? html`<button class="small" @click=${this.askWhom}>${t('Reassign')}</button>` : nothing}
      </div>
      <dialog><ab-dialog .heading=${t('Reassign “{title}”', { title: this.task.title })} .open=${this.reassigning} @close=${this.closed}>
        <form id="reassign" class="stack tight" @submit=${this.reassign}>
          ${this.reassigning ? html`<label class="field">${t('Assign to')} <input list="people" autocomplete="off" autofocus></label>` : nothing}
          <datalist id="people">${(this.colleagues ?? this.app.people.value.profiles).map(({ name }) => html`<option value=${name}></option>`)}</datalist>
          ${this.error ? errorBanner(this.error) : nothing}
        </form>
        <button slot="actions" class="primary" form="reassign">${t('Assign')}</button>
      </ab-dialog></dialog>`;
  }

  protected override render() {
    const { held } = this.task;
    const mayAssign = mayClaim(this.app.people.value, this.task);
    return html`<div class="row spread">
      <div class="muted small"><p>${taskStanding(this.app.people.value, this.task)}</p><p>${timesOf(this.task)}</p></div>
      ${mayAssign && held === undefined ? this.renderButtons() : nothing}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-assignment': Assignment;
  }
}
