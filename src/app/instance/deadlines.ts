// An instance's deadlines and waits.
import { html, nothing, type TemplateResult } from 'lit';
import type { Deadline } from '../../engine/queries.js';
import { HELD, heldInTeam } from '../inbox/task-marks.js';
import { icon } from '../ui/icons.js';
import { closeDeadline, deadlineCommands } from './commands/deadline.js';
import { commandButton, commandMenu, type Screen } from './now-parts.js';
import { deadlineWords, whenDue } from './words.js';

function deadlineMenu(screen: Screen, deadline: Deadline) {
  const name = screen.view.nameOf(deadline.nodeId);
  const label = deadline.kind === 'wait' ? `Change the wait at ${name}` : `Change the deadline of ${name}`;
  return commandMenu(screen, label, deadlineCommands(screen, deadline));
}

export function heldRow(screen: Screen, deadline: Deadline, at: number): TemplateResult {
  const { view } = screen;
  const close = { label: 'Close the deadline', run: () => closeDeadline(screen, deadline) };
  return html`<li class="warning">
    ${icon('lock')}
    <div class="grow">
      <h3 id="held-${at}">${view.nameOf(deadline.nodeId)}</h3>
      <p>${view.inTeam ? heldInTeam() : view.operable ? HELD : 'Deadline passed: the home device closes it'}</p>
      <p class="small muted">It was due on ${whenDue(deadline.due)}. Answers given before then on other devices still count.</p>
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
      <p class="small muted">${whenDue(deadline.due)}${!view.detail.home && !view.inTeam && deadline.kind !== 'wait' ? ', on the home device' : ''}</p>
    </div>
    ${deadlineMenu(screen, deadline)}
  </li>`;
  return folds.list(
    'Deadlines',
    upcoming,
    ({ subject, kind, edgeId, due }) => [subject, kind, edgeId, due].join(),
    row,
  );
}
