import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { goesBy } from '../../engine/audience.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { TaskDetail, TaskRef } from '../../protocol/tasks.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { actorOf, operatesTeam, type Profile, travelsByTeam } from '../people.js';
import { AppElement } from '../ui/element.js';
import { banner } from '../ui/marks.js';

async function allowedOf(app: AppContext, task: TaskRef, profiles: readonly Profile[]): Promise<Profile[]> {
  const views = await Promise.all(profiles.map((profile) => app.engine.getTask(task, actorOf(profile))));
  return profiles.filter((_, index) => views[index] && !views[index].refusal);
}

/**
 * Says why the current profile may not answer, and offers the ways on.
 *
 * @fires ab-switch - The detail is the id of the profile to go on as.
 */
@customElement('ab-who-answers')
export class WhoAnswers extends AppElement {
  @property({ attribute: false }) task!: TaskDetail;

  @state() private forAnother = false;
  @state() private isSomeoneElse = false;
  private readonly allowed = new Live(this, {
    topics: ['instances'],
    args: () => ({
      instanceId: this.task.instanceId,
      visit: this.task.visit,
      profiles: this.app.people.value.profiles,
    }),
    load: ({ profiles, ...task }) => allowedOf(this.app, task, profiles),
  });

  /** The person on whose behalf the answer is given, if one has been named. */
  get onBehalfOf(): string | undefined {
    return this.renderRoot.querySelector('input')?.value.trim() || undefined;
  }

  override focus(): void {
    this.renderRoot.querySelector<HTMLElement>(this.forAnother ? 'input' : '[tabindex]')?.focus();
  }

  private async answerForAnother(): Promise<void> {
    this.forAnother = true;
    await this.updateComplete;
    this.focus();
  }

  private async showOtherWays(): Promise<void> {
    this.isSomeoneElse = true;
    await this.updateComplete;
    this.focus();
  }

  /** A guest who opens a task that is for one person is most likely that person. */
  private renderForGuest(name: string) {
    const { profile, stock, toastError } = this.app;
    return banner(
      'info',
      html`<div class="stack tight">
        <p tabindex="-1">${t('This task is for {name}.', { name })}</p>
        <div class="row">
          <button class="primary" @click=${() => stock?.nameGuest(profile, name).catch(toastError)}>${t('I am {name}', { name })}</button>
          <button class="quiet small" @click=${this.showOtherWays}>${t('Someone else')}</button>
        </div>
      </div>`,
    );
  }

  protected override render() {
    const { refusal, assignee, audience } = this.task;
    const { profile, stock } = this.app;
    const isOutsider = refusal?.code === 'NOT_IN_AUDIENCE';
    const inTeam = travelsByTeam(this.app.people.value, this.task);
    const mayStandIn = isOutsider && (!inTeam || operatesTeam(profile));
    const person = assignee ?? audience?.person;
    const isUnknownHere = !this.app.people.value.profiles.some((each) => goesBy(each, person));
    if (stock && isOutsider && profile.unnamed && person !== undefined && isUnknownHere && !this.isSomeoneElse) {
      return this.renderForGuest(person);
    }
    const ways = html`
      ${this.allowed.value?.map(({ id, name }) => html`<button class="small" @click=${() => this.emit('ab-switch', id)}>${t('Switch to {name}', { name })}</button>`)}
      ${stock && isOutsider && profile.unnamed ? html`<button class="small" @click=${() => stock.editProfile(profile)}>${t('Set your name and groups')}</button>` : nothing}
      ${stock && !inTeam ? html`<button class="small" @click=${() => stock.editProfile()}>${t('Add a profile')}</button>` : nothing}
      ${mayStandIn && !this.forAnother ? html`<button class="small" @click=${this.answerForAnother}>${t('Answer on someone’s behalf')}</button>` : nothing}`;
    return banner(
      'warning',
      html`<div class="stack tight">
        <p tabindex="-1">${word(refusal?.message ?? '')}</p>
        <div class="row">${ways}</div>
        ${
          mayStandIn && this.forAnother
            ? html`<div class="field">
                <label for="behalf">${t('On behalf of')}</label>
                <input id="behalf" value=${person ?? ''} autocomplete="off" aria-required="true" aria-describedby="both">
                <p class="help" id="both">${t('The answer is recorded with this name and with yours, {name}.', { name: profile.name })}</p>
              </div>`
            : nothing
        }
      </div>`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-who-answers': WhoAnswers;
  }
}
