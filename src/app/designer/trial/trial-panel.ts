import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Instruction } from '../../../engine/command.js';
import { openCatches } from '../../../engine/explore/catches.js';
import { listDeadlines } from '../../../engine/queries.js';
import type { Token } from '../../../engine/state.js';
import type { JsonObject } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { word } from '../../../messages/word.js';
import type { Workflow } from '../../../workflow/format.js';
import '../../form/form.js';
import { memoryAttachments } from '../../form/memory-attachments.js';
import { AppElement } from '../../ui/element.js';
import { errorBanner } from '../../ui/errors.js';
import { formatDuration } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { banner, endMark, statusBadge } from '../../ui/marks.js';
import { announce } from '../../ui/toast.js';
import './open-step.js';
import { stepName, tell, visitTitle } from './story.js';
import { beginTrial, goodOf, perform, seek, type Trial } from './trial.js';
import { valuesSoFar } from './values.js';

const REPLAY_PACE = 1100;
const HOUR = 3_600_000;
const MOST_OPEN_SHOWN = 30;

/**
 * Runs the draft in a sandbox: answer tasks, press buttons, deliver events, cancel branches, move the clock, step back.
 *
 * @fires trial-change - The detail is the trial after a step, or nothing once it is stopped.
 */
@customElement('ab-trial-panel')
export class TrialPanel extends AppElement {
  static override styles = css`
    details.work { padding-inline: var(--space-3); border: 1px solid var(--line); border-radius: var(--radius); }
    details.work[open] { padding-bottom: var(--space-3); }
    ol { padding-inline-start: var(--space-5); }
    li button.quiet { display: inline; min-height: 1.5rem; padding: 0; font-weight: 400; text-align: var(--start); vertical-align: top; }
    li button.quiet[aria-current] { color: var(--text); font-weight: 600; }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) trial: Trial | undefined;
  /** The ids of the selected steps, whose work is the one laid open. */
  @property({ attribute: false }) selected: readonly string[] = [];
  /** A replay stands still while another panel is shown. */
  @property({ type: Boolean }) shown = true;
  @state() private failure: unknown;

  @query('h2') private heading!: HTMLElement;
  private readonly attachments = memoryAttachments();
  private replaying: ReturnType<typeof setTimeout> | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    clearTimeout(this.replaying);
  }

  private play(trial: Trial): void {
    const next = seek(trial, trial.earlier.length + 1);
    this.attempt(() => ({ ...next, playsItself: next.later.length > 0 }));
  }

  protected override updated(changed: PropertyValues<{ trial: Trial; failure: unknown }>): void {
    const { trial } = this;
    clearTimeout(this.replaying);
    if (trial?.playsItself && this.shown) this.replaying = setTimeout(() => this.play(trial), REPLAY_PACE);
    if (changed.has('failure')) this.renderRoot.querySelector('[role=alert]')?.scrollIntoView({ block: 'nearest' });
    // The control that was used has often gone with the step that it finished. A replay leaves the focus alone.
    const before = changed.get('trial');
    if (changed.has('trial') && (trial || before) && !before?.playsItself && !this.matches(':focus-within')) {
      this.heading.focus({ preventScroll: trial?.playsItself === true });
    }
  }

  private attempt(next: () => Trial | undefined): void {
    try {
      const trial = next();
      this.failure = undefined;
      this.emit('trial-change', trial);
      if (trial)
        announce(
          t('{tell}. {count, plural, one {# step is} other {# steps are}} open.', {
            tell: tell(trial.graph, trial.earlier.at(-1), trial.now),
            count: trial.now.state.activeBranches.length,
          }),
        );
    } catch (error) {
      this.failure = error;
    }
  }

  private renderStart() {
    const start = this.workflow.nodes.find((node) => node.type === 'start');
    const begin = ({ detail: context }: CustomEvent<JsonObject>) =>
      this.attempt(() =>
        beginTrial(this.workflow, {
          type: 'start',
          instanceId: 'trial',
          context,
          id: 'start',
          at: Date.now(),
          by: { name: t('Starter') },
        }),
      );
    return html`<p>${t("Run this draft as it would really run, playing everyone's part. Nothing is stored and nothing is sent.")}</p>
      <ab-form .fields=${start?.config?.inputs ?? []} .attachments=${this.attachments} action=${t('Start the trial')} @ab-submit=${begin}></ab-form>`;
  }

  private renderOpen(trial: Trial) {
    const {
      state: { activeBranches, incidents },
      history,
    } = trial.now;
    const tokens = activeBranches.filter(({ awaits }) => awaits !== 'operator');
    const chosen = tokens.find(({ nodeId }) => this.selected.includes(nodeId)) ?? tokens[0];
    const shown = tokens.filter((token, index) => index < MOST_OPEN_SHOWN || token === chosen);
    const titleOf = ({ seq }: Token) => visitTitle(trial.graph, history, seq);
    return html`
      ${repeat(
        incidents,
        ({ id }) => id,
        (incident) =>
          html`<ab-trial-step .trial=${trial} .incident=${incident} .attachments=${this.attachments}></ab-trial-step>`,
      )}
      ${repeat(
        shown,
        ({ id }) => id,
        (token) => html`<details class="work" name="work" .open=${token === chosen}>
        <summary>${titleOf(token)}</summary>
        <ab-trial-step .trial=${trial} .token=${token} .attachments=${this.attachments}></ab-trial-step>
      </details>`,
      )}
      ${shown.length < tokens.length ? html`<p class="muted small">${t('{count, plural, one {# more step is} other {# more steps are}} open. Select one to see it.', { count: tokens.length - shown.length })}</p>` : nothing}
      ${this.renderInterruptions(trial)}
    `;
  }

  private renderInterruptions(trial: Trial) {
    const catches = openCatches(trial.graph, trial.now.state).filter(({ edge }) => edge.def.on?.error == null);
    if (catches.length === 0) return nothing;
    return html`<h3>${t('Interruptions')}</h3>${repeat(
      catches.slice(0, MOST_OPEN_SHOWN),
      ({ token, edge }) => `${token.id} ${edge.id}`,
      ({ token, edge }) => html`<details class="work" name="interruption">
        <summary>${edge.def.on?.button ?? t('Event “{event}”', { event: edge.def.on?.event })} <span class="muted small">${t('at {visitTitle}', { visitTitle: visitTitle(trial.graph, trial.now.history, token.seq) })}</span></summary>
        <ab-trial-step .trial=${trial} .token=${token} .edge=${edge} .attachments=${this.attachments}></ab-trial-step>
      </details>`,
    )}`;
  }

  private renderClock(trial: Trial) {
    const { at } = trial.now.command;
    const elapsed = at - (trial.earlier[0] ?? trial.now).command.at;
    const [next] = listDeadlines(trial.graph, trial.now.state);
    const advance = (label: string, to: number) =>
      html`<button class="small" data-repeats @click=${() => this.attempt(() => perform(trial, { type: 'tick' }, to))}>${label}</button>`;
    const coming = next
      ? t(
          '“{step}” {kind, select, wait {ends} retry {is retried} edge {sets off a timer} reminder {reminds} other {times out}} in {duration}.',
          {
            step: stepName(trial.graph, next.nodeId),
            kind: next.kind,
            duration: formatDuration(Math.max(next.due - at, 0)),
          },
        )
      : t('No timer is running.');
    return html`<section class="stack tight">
      <h3>${t('Clock')}</h3>
      <p class="muted small">${elapsed > 0 ? t('{duration} since the start.', { duration: formatDuration(elapsed) }) : ''} ${coming}</p>
      <div class="row">${advance(t('+ 1 hour'), at + HOUR)}${advance(t('+ 1 day'), at + 24 * HOUR)}${next ? advance(t('To the next timer'), Math.max(next.due, at)) : nothing}</div>
    </section>`;
  }

  private renderStory(trial: Trial) {
    const moments = [...trial.earlier, trial.now, ...trial.later];
    return html`<section class="stack tight">
      <h3>${t('The run')}</h3>
      <ol class="stack tight small">${moments.map(
        (moment, index) => html`<li><button class="quiet" aria-current=${moment === trial.now ? 'step' : nothing}
          @click=${() => this.attempt(() => seek(trial, index))}>${tell(trial.graph, moments[index - 1], moment)}</button></li>`,
      )}</ol>
      <details><summary>${t('Values so far')}</summary>${valuesSoFar(trial, this.attachments)}</details>
    </section>`;
  }

  private renderTrial(trial: Trial) {
    const {
      earlier,
      later,
      now: { state: instance },
      graph,
    } = trial;
    const go = (label: string, symbol: 'back' | 'forward', by: number, possible: boolean) =>
      html`<button class="small" aria-disabled=${!possible} data-repeats @click=${() => this.attempt(() => seek(trial, earlier.length + by))}>${icon(symbol)}${label}</button>`;
    const toggle = () => (trial.playsItself ? this.attempt(() => seek(trial, earlier.length)) : this.play(trial));
    const pace = html`<button class="small" @click=${toggle}>${trial.playsItself ? t('Pause') : t('Play')}</button>`;
    const good = goodOf(trial);
    const ending =
      instance.status === 'completed'
        ? t('It ended at “{stepName}”.', { stepName: stepName(graph, instance.endNodeId) })
        : word(instance.failureReason ?? t('Every path was cancelled.'));
    return html`
      <div class="row">${go(t('Step back'), 'back', -1, earlier.length > 0)}${later.length > 0 ? [go(t('Step on'), 'forward', 1, true), pace] : nothing}</div>
      ${instance.status === 'waiting' ? nothing : banner(instance.status === 'completed' ? endMark(good)[0] : 'warning', ending)}
      <div class="stack tight" @trial-command=${({ detail }: CustomEvent<Instruction>) => this.attempt(() => perform(trial, detail))}>${this.renderOpen(trial)}</div>
      ${instance.status === 'waiting' ? this.renderClock(trial) : nothing}
      ${this.renderStory(trial)}
    `;
  }

  protected override render() {
    const { trial } = this;
    return html`<div class="stack">
      <div class="row">
        <h2 tabindex="-1">${t('Try it')}</h2>
        ${trial ? html`<span class="grow">${statusBadge(trial.now.state.status, goodOf(trial))}</span><button class="quiet small" @click=${() => this.attempt(() => undefined)}>${t('End the trial')}</button>` : nothing}
      </div>
      ${this.failure ? errorBanner(this.failure) : nothing}
      ${trial ? this.renderTrial(trial) : this.renderStart()}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-trial-panel': TrialPanel;
  }
}
