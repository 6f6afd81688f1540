import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Schedule } from '../../protocol/schedules.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { badge } from '../ui/marks.js';
import { timingWords, whoWords } from './words.js';

export function stateBadge({ state }: Schedule) {
  if (state === 'active') return nothing;
  return state === 'paused' ? badge(t('Paused'), 'warning') : badge(t('Ended'));
}

/** A workflow's schedules, on its page. With none it shows nothing. */
@customElement('ab-workflow-schedules')
export class WorkflowSchedules extends AppElement {
  static override styles = css`
    :host { display: contents; }
  `;

  @property() workflowId = '';

  private readonly schedules = new Live(this, {
    topics: ['editions'],
    args: () => this.workflowId,
    load: (workflowId) => this.app.engine.listSchedules(workflowId),
  });

  protected override render() {
    const { value: schedules = [] } = this.schedules;
    if (schedules.length === 0) return nothing;
    return html`<section class="stack tight">
      <h2>${t('Schedules')}</h2>
      <ul class="list">${schedules.map(
        (schedule) => html`<li>
          <div class="grow">
            <a class="cover" href=${paths.schedule(schedule.id)}>${schedule.name}</a>
            <p class="small muted">${timingWords(schedule.timing)} ${whoWords(schedule)}</p>
          </div>
          ${schedule.problem ? badge(t('Needs attention'), 'danger', 'alert') : nothing} ${stateBadge(schedule)}
        </li>`,
      )}</ul>
    </section>`;
  }
}
