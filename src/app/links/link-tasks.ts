import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { LinkTask } from '../../protocol/links.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { clock } from '../ui/clock.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatRelative } from '../ui/format.js';
import { linkTo } from '../ui/link.js';
import { badge } from '../ui/marks.js';
import { titleText } from '../ui/title.js';

const isDone = ({ answer }: LinkTask) => answer?.sent !== undefined && !answer.outdated;

function standingOf(task: LinkTask) {
  const { answer, deadline = Infinity, due = deadline } = task;
  if (isDone(task)) return nothing;
  if (answer && !answer.outdated) return badge(t('Answer not sent'), 'warning', 'send');
  if (deadline <= Date.now()) return badge(t('Deadline passed'), 'neutral', 'lock');
  return due === Infinity
    ? nothing
    : badge(t('Due {when}', { when: formatRelative(Math.min(due, deadline)) }), 'neutral', 'clock');
}

/** The tasks that came by link, in the inbox. One is done only when its reply has been handed over. */
@customElement('ab-link-tasks')
export class LinkTasks extends AppElement {
  static override styles = css`
    :host { display: contents; }
    .list > li { flex-wrap: wrap; gap: var(--space-1) var(--space-3); }
    .list .grow { flex-basis: 14rem; }
  `;

  @property({ type: Boolean }) done = false;

  private readonly tasks = new Live(this, { topics: ['instances'], load: () => this.app.engine.listLinkTasks() });

  constructor() {
    super();
    clock.follow(this);
  }

  protected override render() {
    const { value = [], error } = this.tasks;
    if (error) return errorBanner(error, () => this.tasks.refresh());
    const tasks = value.filter((task) => isDone(task) === this.done);
    if (tasks.length === 0) return nothing;
    return html`<ul class="list" aria-label=${t('Sent to you')}>
      ${tasks.map(
        (task) => html`<li>
          <div class="grow">
            <a class="cover" ${linkTo(this.app, paths.linkTask(task.id))}>${titleText(task.title)}</a>
            <p class="small muted">${t('{workflowName} · by link from {from}', { workflowName: task.workflowName, from: task.from })}</p>
          </div>
          ${standingOf(task)}
        </li>`,
      )}
    </ul>`;
  }
}
