import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { word } from '../../messages/word.js';
import type { TaskDetail, TaskRef } from '../../protocol/tasks.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { actorOf, type Profile } from '../people.js';
import { preferences } from '../preferences/preferences.js';
import { editProfile } from '../preferences/profile-switcher.js';
import { currentProfile } from '../preferences/profiles.js';
import { AppElement } from '../ui/element.js';
import { banner } from '../ui/marks.js';

async function allowedOf(task: TaskRef, profiles: readonly Profile[]): Promise<Profile[]> {
  const views = await Promise.all(profiles.map((profile) => engine.getTask(task, actorOf(profile))));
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
  private readonly preferences = preferences.follow(this);
  private readonly allowed = new Live(this, {
    topics: ['instances'],
    args: () => ({
      instanceId: this.task.instanceId,
      visit: this.task.visit,
      profiles: this.preferences.value.profiles,
    }),
    load: ({ profiles, ...task }) => allowedOf(task, profiles),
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

  protected override render() {
    const { refusal, assignee, audience } = this.task;
    const profile = currentProfile();
    const isOutsider = refusal?.code === 'NOT_IN_AUDIENCE';
    const ways = html`
      ${this.allowed.value?.map(({ id, name }) => html`<button class="small" @click=${() => this.emit('ab-switch', id)}>Switch to ${name}</button>`)}
      ${isOutsider && profile.unnamed ? html`<button class="small" @click=${() => editProfile(profile)}>Set your name and groups</button>` : nothing}
      <button class="small" @click=${() => editProfile()}>Add a profile</button>
      ${isOutsider && !this.forAnother ? html`<button class="small" @click=${this.answerForAnother}>Answer on someone’s behalf</button>` : nothing}`;
    return banner(
      'warning',
      html`<div class="stack tight">
        <p tabindex="-1">${word(refusal?.message ?? '')}</p>
        <div class="row">${ways}</div>
        ${
          isOutsider && this.forAnother
            ? html`<div class="field">
                <label for="behalf">On behalf of</label>
                <input id="behalf" value=${assignee ?? audience?.person ?? ''} autocomplete="off" aria-required="true" aria-describedby="both">
                <p class="help" id="both">The answer is recorded with this name and with yours, ${profile.name}.</p>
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
