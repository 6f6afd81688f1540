// An instance's deadlines and waits.
import { html, nothing, type TemplateResult } from 'lit';
import type { Deadline } from '../../engine/queries.js';
import { rich, t } from '../../messages/t.js';
import { heldText, heldInTeam } from '../inbox/task-marks.js';
import { icon } from '../ui/icons.js';
import { closeDeadline, deadlineCommands } from './commands/deadline.js';
import { commandButton, commandMenu, type Screen } from './now-parts.js';
import { deadlineWords, whenDue } from './words.js';

function deadlineMenu(screen: Screen, deadline: Deadline) {
  const name = screen.view.nameOf(deadline.nodeId);
  const label =
    deadline.kind === 'wait' ? t('Change the wait at {name}', { name }) : t('Change the deadline of {name}', { name });
  return commandMenu(screen, label, deadlineCommands(screen, deadline));
}

export function heldRow(screen: Screen, deadline: Deadline, at: number): TemplateResult {
  const { view } = screen;
  const close = { label: t('Close the deadline'), run: () => closeDeadline(screen, deadline) };
  return html`<li class="warning">
    ${icon('lock')}
    <div class="grow">
      <h3 id="held-${at}">${view.nameOf(deadline.nodeId)}</h3>
      <p>${view.inTeam ? heldInTeam() : view.operable ? heldText() : t('Deadline passed: the device in charge closes it')}</p>
      <p class="small muted">${rich('It was due on {when}. Answers given before then on other devices still count.', { when: whenDue(deadline.due) })}</p>
      <div class="row ways">${view.operable ? commandButton(screen, close, `held-${at}`) : nothing}</div>
    </div>
    ${deadlineMenu(screen, deadline)}
  </li>`;
}

export function upcomingDeadlines(screen: Screen) {
  const { folds, view } = screen;
  const upcoming = view.detail.deadlines.filter(({ held }) => !held);
  const row = (deadline: Deadline) => html`<li>
    ${icon(deadline.kind === 'reminder' ? 'bell' : 'clock')}
    <div class="grow">
      <p>${deadlineWords(view, deadline)}</p>
      <p class="small muted">${!view.detail.home && !view.inTeam && deadline.kind !== 'wait' ? rich('{when}, on the device in charge', { when: whenDue(deadline.due) }) : whenDue(deadline.due)}</p>
    </div>
    ${deadlineMenu(screen, deadline)}
  </li>`;
  return folds.list(
    t('Deadlines'),
    upcoming,
    ({ subject, kind, edgeId, due }) => [subject, kind, edgeId, due].join(),
    row,
  );
}
