import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { MOVE_WORDS } from '../../messages/en/moving.js';
import type { MigrationPlan } from '../../protocol/migration.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { someOf } from '../instance/words.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner, messageOf } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import { showUntilClosed } from '../ui/overlay.js';
import { takesEffectLater } from '../ui/pending.js';
import '../ui/progress.js';
import { type Replacement, replacementsIn } from './replacements.js';
import { carriedIn, type MoveSubject, reasonsIn, type StepMaps, type Survey, survey } from './survey.js';

/** Up to this many instances are done before a progress bar could be read. */
const QUICK = 20;

const titlesOf = (titles: readonly string[]) =>
  html`<p class="small muted">${someOf(titles.map((title) => `“${title}”`))}</p>`;

/** Shows what a move to the current version carries over and what cannot move, and then moves what can. */
@customElement('ab-move-dialog')
class MoveDialog extends AppElement {
  static override styles = css`
    :host { --dialog-width: 38rem; }
    ul { padding-inline-start: var(--space-5); }
  `;

  @property({ attribute: false }) subject!: MoveSubject;

  @state() private open = true;
  @state() private maps: StepMaps = {};
  @state() private progress: { readonly label: string; readonly done: number; readonly total: number } | undefined;
  @state() private moving = false;
  @state() private failures: readonly string[] = [];
  private replacements: readonly Replacement[] = [];

  private readonly found: Live<Survey | undefined, unknown> = new Live(this, {
    topics: ['instances', 'workflows'],
    args: (): unknown => [this.maps, this.moving],
    // Its own moves would have it look at every instance again after each.
    load: async () => (this.moving ? this.found.value : this.look()),
  });

  private async look(): Promise<Survey> {
    const found = await survey(this.app, this.subject, this.maps, (done, total) =>
      this.report(MOVE_WORDS.checking, done, total),
    );
    const known = found.target.hash === this.found.value?.target.hash ? this.replacements : [];
    this.replacements = await replacementsIn(this.app, found, known);
    return found;
  }

  private report(words: (done: number, total: number) => string, done: number, total: number): void {
    this.progress = total > QUICK && done < total ? { label: words(done, total), done, total } : undefined;
  }

  private map({ from, id }: Replacement, to: string): void {
    const others = Object.entries(this.maps[from] ?? {}).filter(([step]) => step !== id);
    this.maps = { ...this.maps, [from]: Object.fromEntries(to ? [...others, [id, to]] : others) };
  }

  /** Each instance moves whole or not at all. Closing the dialog stops before the next. */
  private async move({ target, maps, movable }: Survey): Promise<void> {
    this.moving = true;
    const failures: string[] = [];
    let moved = 0;
    let isPending = false;
    for (const { instanceId, title, from } of movable) {
      if (!this.isConnected) break;
      const request = { id: crypto.randomUUID(), by: this.app.actor, instanceId, to: target.hash, nodeMap: maps[from] };
      try {
        const { pending } = await this.app.engine.migrate(request);
        isPending ||= pending;
        moved++;
      } catch (error) {
        failures.push(MOVE_WORDS.failed(title, messageOf(error)));
      }
      this.report(MOVE_WORDS.moving, moved + failures.length, movable.length);
    }
    this.failures = failures;
    if (failures.length === 0) this.open = false;
    else this.moving = false;
    if (moved > 0) this.app.toast(isPending ? takesEffectLater() : MOVE_WORDS.done(moved, target.workflow.version));
  }

  private renderMovable(plans: readonly MigrationPlan[]) {
    if (plans.length === 0) return nothing;
    const total = (key: 'drafts' | 'outstanding') => plans.reduce((sum, plan) => sum + plan[key], 0);
    return html`<section class="stack tight">
      <h3>${MOVE_WORDS.canMove(plans.length)}</h3>
      ${titlesOf(plans.map(({ title }) => title))}
      <p>${MOVE_WORDS.carriesOver}:</p>
      <ul aria-label=${MOVE_WORDS.carriesOver}>
        ${carriedIn(plans).map((step) => html`<li>${MOVE_WORDS.carried(step)}</li>`)}
        ${total('drafts') > 0 ? html`<li>${MOVE_WORDS.drafts(total('drafts'))}</li>` : nothing}
        <li>${MOVE_WORDS.always}</li>
      </ul>
      ${total('outstanding') > 0 ? banner('info', MOVE_WORDS.outstanding(total('outstanding'))) : nothing}
    </section>`;
  }

  private renderStuck(plans: readonly MigrationPlan[]) {
    if (plans.length === 0) return nothing;
    return html`<section class="stack tight">
      <div><h3>${MOVE_WORDS.cannotMove(plans.length)}</h3><p class="help">${MOVE_WORDS.staysBehind(plans.length)}</p></div>
      ${[...reasonsIn(plans)].map(([reason, titles]) => banner('warning', html`<p>${reason}</p>${titlesOf(titles)}`))}
    </section>`;
  }

  private renderReplacement(step: Replacement) {
    const ofSeveralVersions = this.replacements.some(({ from }) => from !== step.from);
    const chosen = ({ target }: Event) => this.map(step, (target as HTMLSelectElement).value);
    return html`<label class="field">${MOVE_WORDS.goesOnAs(step.name, ofSeveralVersions ? step.version : undefined)}
      <select ?disabled=${this.moving} @change=${chosen}>
        <option value="">${MOVE_WORDS.noStep}</option>
        ${step.candidates.map(({ id, name }) => html`<option value=${id} ?selected=${this.maps[step.from]?.[step.id] === id}>${name}</option>`)}
      </select>
    </label>`;
  }

  /** They stand first, so that they stay under the finger while what follows from them changes. */
  private renderReplacements() {
    if (this.replacements.length === 0) return nothing;
    return html`<section class="stack tight">
      <div><h3>${MOVE_WORDS.replaced}</h3><p class="help">${MOVE_WORDS.replacedHelp}</p></div>
      ${this.replacements.map((step) => this.renderReplacement(step))}
    </section>`;
  }

  private renderSurvey({ movable, stuck }: Survey) {
    if (movable.length + stuck.length === 0) return html`<p>${MOVE_WORDS.none}</p>`;
    return [this.renderReplacements(), this.renderMovable(movable), this.renderStuck(stuck)];
  }

  protected override render() {
    const { value: found, error, loading } = this.found;
    const { progress } = this;
    const workflow = found?.target.workflow;
    const ready = found && found.movable.length > 0 && !loading && !this.moving ? found : undefined;
    const close = () => {
      this.open = false;
    };
    return html`<dialog><ab-dialog .heading=${workflow ? MOVE_WORDS.heading(workflow.name, workflow.version) : MOVE_WORDS.loading}
      .open=${this.open} @close=${() => this.dispatchEvent(new Event('close'))}>
      <div class="stack" aria-busy=${loading}>
        ${error ? errorBanner(error, () => this.found.refresh()) : nothing}
        ${
          this.failures.length > 0
            ? banner(
                'danger',
                this.failures.map((failure) => html`<p>${failure}</p>`),
              )
            : nothing
        }
        ${found ? this.renderSurvey(found) : nothing}
        ${progress ? html`<ab-progress .label=${progress.label} .value=${progress.done} .max=${progress.total}></ab-progress>` : nothing}
      </div>
      <button slot="actions" @click=${close}>${MOVE_WORDS.cancel}</button>
      <button slot="actions" class="primary" aria-disabled=${!ready} @click=${() => ready && this.move(ready)}>${MOVE_WORDS.action(found?.movable.length ?? 0)}</button>
    </ab-dialog></dialog>`;
  }
}

/** Resolves when the dialog has closed, whether anything moved or not. */
export function showMoveDialog(app: AppContext, subject: MoveSubject): Promise<void> {
  return showUntilClosed(app, Object.assign(new MoveDialog(), { subject }));
}
