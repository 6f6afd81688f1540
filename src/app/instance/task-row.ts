// An open task on its instance's page.
import { html, nothing, type TemplateResult } from 'lit';
import type { Token } from '../../engine/state.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { t } from '../../messages/t.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import { taskBadges, taskStanding, urgencyOf } from '../inbox/task-marks.js';
import { paths } from '../paths.js';
import { linkTo } from '../ui/link.js';
import { badge } from '../ui/marks.js';
import { titleText } from '../ui/title.js';
import { branchCommands } from './commands/branch.js';
import { commandMenu, type Screen } from './now-parts.js';
import { openItemOf, openName } from './open-items.js';

export function branchMenu(screen: Screen, token: Token | undefined) {
  if (!token) return nothing;
  return commandMenu(screen, ITEM_WORDS.actionsFor(openName(screen.view, token)), branchCommands(screen, token));
}

/** The item and the subflow that it belongs to. */
export function whereabouts({ view }: Screen, token: Token | undefined) {
  const parent = token && view.parentOf(token.nodeId);
  const parts = [token && openItemOf(view, token)?.name, parent && ITEM_WORDS.inside(view.nameOf(parent))];
  const words = parts.filter(Boolean).join(' · ');
  return words ? html`<p class="small muted">${words}</p>` : nothing;
}

export function taskRow(screen: Screen, task: TaskSummary, at: number): TemplateResult {
  const token = screen.view.tokens.get(task.visit);
  // A held deadline has a row of its own, above, and a stop has the top of the page.
  const marks =
    task.held === undefined
      ? taskBadges({ ...task, hasDraft: false, stopped: undefined })
      : badge(t('Past its deadline'), 'warning', 'lock');
  return html`<li class=${urgencyOf({ ...task, stopped: undefined }) ?? nothing}>
    <div class="grow">
      <a class="cover" ${linkTo(screen.app, paths.task(task.instanceId, task.visit))} aria-describedby="task-${at}">${titleText(task.title)}</a>
      <div id="task-${at}">
        ${task.item && task.title !== screen.view.nameOf(task.nodeId) && !screen.view.parentOf(task.nodeId) ? nothing : whereabouts(screen, token)}
        <p class="small muted">${taskStanding(screen.app.people.value, task)}</p>
        <div class="row badges">${marks}</div>
      </div>
    </div>
    ${branchMenu(screen, token)}
  </li>`;
}
