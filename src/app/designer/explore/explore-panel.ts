import { css, html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { type Exploration, EXPLORE_BOUNDS, type Finding } from '../../../engine/explore/explore.js';
import { fact } from '../../../messages/fact.js';
import type { Fact } from '../../../messages/message.js';
import { rich, t } from '../../../messages/t.js';
import { wordProblem } from '../../../messages/word-problem.js';
import type { Workflow } from '../../../workflow/format.js';
import { AppElement } from '../../ui/element.js';
import { errorBanner } from '../../ui/errors.js';
import { icon } from '../../ui/icons.js';
import { strong } from '../../ui/inline.js';
import { banner } from '../../ui/marks.js';
import '../../ui/progress.js';
import { beginTrial } from '../trial/trial.js';
import { search } from './search.js';

type Outcome =
  | { readonly is: 'finished'; readonly exploration: Exploration }
  | { readonly is: 'stopped' }
  | { readonly is: 'failed'; readonly error: unknown };

const LONG_SEARCH = 10 * EXPLORE_BOUNDS.maxStates;

/**
 * Searches the draft for a run that ends badly, and offers to replay it.
 *
 * @fires trial-change - The detail is the run that was found, as a trial.
 */
@customElement('ab-explore-panel')
export class ExplorePanel extends AppElement {
  static override styles = css`
    ol, ul { padding-inline-start: var(--space-5); }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @state() private running: AbortController | undefined;
  @state() private outcome: Outcome | undefined;
  @state() private states = 0;
  private bound: number = EXPLORE_BOUNDS.maxStates;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.stop();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('workflow')) return;
    this.stop();
    this.outcome = undefined;
  }

  protected override updated(changed: PropertyValues<{ outcome: Outcome }>): void {
    if (changed.has('outcome')) this.renderRoot.querySelector('.banner')?.scrollIntoView({ block: 'nearest' });
  }

  private stop(): void {
    this.running?.abort();
    if (this.running) this.outcome = { is: 'stopped' };
    this.running = undefined;
  }

  private async start(bound: number): Promise<void> {
    const running = new AbortController();
    const progress = (states: number) => {
      if (this.running === running) this.states = states;
    };
    [this.running, this.outcome, this.states, this.bound] = [running, undefined, 0, bound];
    const outcome = await search(this.workflow, bound, progress, running.signal).then(
      (exploration): Outcome => ({ is: 'finished', exploration }),
      (error: unknown): Outcome => ({ is: 'failed', error }),
    );
    if (this.running === running) [this.running, this.outcome] = [undefined, outcome];
  }

  private renderFinding({ kind, message, steps, commands: [start, ...rest] }: Finding) {
    const replay = () =>
      start && this.emit('trial-change', { ...beginTrial(this.workflow, start, rest), playsItself: true });
    return html`
      ${banner('warning', html`<strong>${wordProblem(fact('explore.heading', { kind }))}.</strong> ${wordProblem(message)}`)}
      ${start ? html`<button class="primary" @click=${replay}>${icon('play')}${t('Replay on the canvas')}</button>` : nothing}
      <ol class="stack tight small">${steps.map((words) => html`<li>${wordProblem(words)}</li>`)}</ol>
    `;
  }

  private renderOutcome(outcome: Outcome) {
    if (outcome.is === 'failed') return errorBanner(outcome.error);

    if (outcome.is === 'stopped')
      return banner(
        'info',
        t(
          'Stopped after {states, plural, one {# situation} other {# situations}}. Nothing was found so far, which proves nothing about the rest.',
          { states: this.states },
        ),
      );
    const { finding, states, untried, limits } = outcome.exploration;
    const list = (lines: readonly Fact[]) =>
      lines.length > 0
        ? html`<ul class="stack tight small">${lines.map((line) => html`<li>${wordProblem(line)}</li>`)}</ul>`
        : nothing;
    if (finding) return this.renderFinding(finding);
    if (untried.length === 0)
      return [
        banner(
          'success',
          rich(
            '<strong>{hasLimits, select, true {Nothing found within the limits below.} other {Nothing found.}}</strong> In {states, plural, one {# situation} other {# situations}}, every run can come to an end, and every path is taken.',
            { strong, states, hasLimits: limits.length > 0 },
          ),
        ),
        list(limits),
      ];
    const further = untried.some(({ kind }) => kind === 'states') && this.bound < LONG_SEARCH;
    return html`
      ${banner('info', rich('<strong>The search is not complete.</strong> It found nothing in {states, plural, one {# situation} other {# situations}}, but a fault may lie in what it did not try.', { strong, states }))}
      ${list([...untried.map(({ message }) => message), ...limits])}
      ${further ? html`<button @click=${() => this.start(LONG_SEARCH)}>${t('Search ten times as far')}</button>` : nothing}
    `;
  }

  protected override render() {
    const { running, outcome } = this;
    return html`<div class="stack">
      <h2>${t('Explore it')}</h2>
      <p>${t('Tries answers on both sides of every condition, in every order, looking for a run that gets stuck or goes two ways at once. It presses every button, and tries short lists. It cancels nothing, a step fails only where a path takes that, and every group has enough people.')}</p>
      <button class=${running || outcome ? '' : 'primary'} @click=${() => (running ? this.stop() : this.start(EXPLORE_BOUNDS.maxStates))}>
        ${running ? t('Stop') : t('Start the search')}
      </button>
      ${running ? html`<ab-progress label=${t('{states, plural, one {# situation} other {# situations}} so far', { states: this.states })} .value=${this.states} .max=${this.bound}></ab-progress>` : nothing}
      <div class="stack" aria-live="polite">${outcome ? this.renderOutcome(outcome) : nothing}</div>
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-explore-panel': ExplorePanel;
  }
}
