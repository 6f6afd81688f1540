import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { goesBy, isFor } from '../../engine/audience.js';
import { t } from '../../messages/t.js';
import type { InboxTask, TaskSummary } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { paths, type Query } from '../paths.js';
import { mayClaim } from '../people.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import { linkTo } from '../ui/link.js';
import { takesEffectLater } from '../ui/pending.js';
import { titleText } from '../ui/title.js';
import { taskBadges, taskStanding, urgencyOf } from './task-marks.js';

/** What the current profile can do about who has a task, if anything. */
function offerFor(app: AppContext, task: InboxTask): 'claim' | 'release' | undefined {
  if (task.closed || task.held !== undefined || !mayClaim(app.people.value, task)) return undefined;
  const actor = app.actor;
  if (!task.assignee) return isFor(task, actor) && !task.barsActor ? 'claim' : undefined;
  const { person, groups = [] } = task.audience ?? {};
  const nobodyElse = goesBy(actor, person) && groups.length === 0;
  return goesBy(actor, task.assignee) && !nobodyElse ? 'release' : undefined;
}

/** One page of tasks. Each is a link named by its title alone. */
@customElement('ab-task-list')
export class TaskList extends AppElement {
  static override styles = css`
    :host { container-type: inline-size; }
    .list > li { display: grid; grid-template: 'title title' 'facts offer' 'badges offer' / minmax(0, 1fr) auto; gap: 0; }
    li.danger, li.warning { box-shadow: inset calc(4px * var(--forward)) 0 var(--tone); }
    .cover { grid-area: title; justify-self: start; }
    .about { grid-area: facts; }
    .badges { grid-area: badges; gap: var(--space-1); }
    .badges:has(*) { margin-top: var(--space-2); }
    /* Claim and Release are as wide, so that one never rewraps the row in place of the other. */
    button { grid-area: offer; min-width: 5.5rem; margin-inline-start: var(--space-3); }
    @container (width >= 51rem) {
      .list > li { grid-template: 'title badges offer' 'facts badges offer' / minmax(0, 1fr) fit-content(45%) auto; }
      .badges:has(*) { justify-content: end; margin-block: 0; margin-inline: var(--space-4) 0; }
    }
  `;

  @property({ attribute: false }) tasks: readonly InboxTask[] = [];
  /** Goes along to the task, so that its way back leads to the same list. */
  @property({ attribute: false }) query: Query = {};

  /** The visits whose claim or release is on its way. */
  private readonly assigning = new Set<string>();

  constructor() {
    super();
    clock.follow(this);
  }

  private async assign({ instanceId, visit, title }: TaskSummary, offer: 'claim' | 'release'): Promise<void> {
    if (this.assigning.has(visit)) return;
    this.assigning.add(visit);
    const by = this.app.actor;
    const to = offer === 'claim' ? by.name : null;
    try {
      const { pending } = await this.app.engine.operate({
        type: 'assign',
        id: crypto.randomUUID(),
        by,
        instanceId,
        visit,
        to,
      });
      if (pending) this.app.toast(takesEffectLater());
      else this.app.announce(`${to === null ? t('Released') : t('Claimed')}: ${title}`);
    } catch (error) {
      this.app.toastError(error);
    }
    this.assigning.delete(visit);
  }

  private renderTask(task: InboxTask, at: number) {
    const offer = offerFor(this.app, task);
    return html`<li class=${urgencyOf(task) ?? nothing}>
      <a class="cover" id="title-${at}" aria-describedby="instance-${at} badges-${at}"
        ${linkTo(this.app, paths.task(task.instanceId, task.visit, this.query))}>${titleText(task.title)}</a>
      <div class="about small">
        <p id="instance-${at}">${titleText(task.instanceTitle)}</p>
        <p class="muted">${taskStanding(this.app.people.value, task)}</p>
      </div>
      <div class="row badges" id="badges-${at}">${taskBadges(task)}</div>
      ${offer ? html`<button class="small" aria-describedby="title-${at}" @click=${() => this.assign(task, offer)}>${offer === 'claim' ? t('Claim') : t('Release')}</button>` : nothing}
    </li>`;
  }

  protected override render() {
    return html`<ul class="list" aria-label=${t('Tasks')}>
      ${repeat(
        this.tasks,
        (task) => `${task.instanceId} ${task.visit}`,
        (task, at) => this.renderTask(task, at),
      )}
    </ul>`;
  }
}
