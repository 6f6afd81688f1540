import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import '../form/answers.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { badge } from '../ui/marks.js';
import '../ui/progress.js';
import type { StepValues } from './answers-given.js';
import { readChronicle, revisionOf } from './history.js';
import { latestValues } from './latest-values.js';
import type { InstanceView } from './view.js';

/** The latest values of an instance, each under its own step and question. It reads the history when it is shown. */
@customElement('ab-context')
export class Context extends AppElement {
  static override styles = css`
    h3 { font-weight: 600; }
  `;

  @property({ attribute: false }) view!: InstanceView;

  private readonly steps = new Live(this, {
    topics: [],
    args: () => revisionOf(this.view.detail),
    load: async () => latestValues(await readChronicle(this.app, this.view)),
  });

  private renderStep({ nodeId, step, round, fields, values, uncounted }: StepValues, repeated: boolean) {
    const inRounds = repeated && round !== undefined && (round > 1 || this.view.loopStarts.has(nodeId ?? ''));
    return html`<section class="stack tight">
      <div class="row">
        <h3>${step ?? t('Other values')}</h3>
        ${inRounds ? badge(t('Round {round}', { round })) : nothing} ${uncounted ? badge(uncounted, 'warning', 'undo') : nothing}
      </div>
      <ab-answers .fields=${fields} .values=${values} .attachments=${this.app.attachments} keyed-by="key"></ab-answers>
    </section>`;
  }

  protected override render() {
    const { value: steps, error } = this.steps;
    if (error) return errorBanner(error, () => this.steps.refresh());
    if (!steps) return html`<ab-progress></ab-progress>`;
    if (steps.length === 0) return html`<p class="muted">${t('No step has given a value yet.')}</p>`;
    const repeated = steps.some(({ round = 1 }) => round > 1);
    return html`<div class="stack">${steps.map((step) => this.renderStep(step, repeated))}</div>`;
  }
}
