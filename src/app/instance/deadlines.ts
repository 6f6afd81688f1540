// An instance's deadlines and waits, and an operator's ways to change them.
import { html, nothing, type TemplateResult } from 'lit';
import type { Deadline } from '../../engine/queries.js';
import { HELD } from '../inbox/task-marks.js';
import { icon } from '../ui/icons.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { moveTime } from './move-time.js';
import { button, type Screen } from './now-parts.js';
import { closeDeadline, endWait } from './operator.js';
import { deadlineWords, whenDue } from './words.js';

/** Reminders, timer paths and retries keep the times that the workflow gives them. */
export function waysToChange({ view, act }: Screen, deadline: Deadline): MenuItem[] {
  const move = (kind: 'wait' | 'timeout') => () => act(() => moveTime(view, { ...deadline, kind }));
  if (deadline.kind === 'wait') {
    return [
      { label: 'Move the end of the wait', icon: 'clock', run: move('wait') },
      { label: 'End the wait now', icon: 'forward', run: () => act(() => endWait(view, deadline)) },
    ];
  }
  if (deadline.kind !== 'timeout' && deadline.kind !== 'join-timeout') return [];
  const moving: MenuItem = { label: 'Move the deadline', icon: 'clock', run: move('timeout') };
  const close = () => act(() => closeDeadline(view, deadline));
  return deadline.held ? [moving] : [moving, { label: 'Close the deadline now', icon: 'lock', run: close }];
}

function deadlineMenu(screen: Screen, deadline: Deadline) {
  const items = screen.view.operable ? waysToChange(screen, deadline) : [];
  if (items.length === 0) return nothing;
  const name = screen.view.nameOf(deadline.nodeId);
  const label = deadline.kind === 'wait' ? `Change the wait at ${name}` : `Change the deadline of ${name}`;
  return html`<ab-menu label=${label} .items=${items}></ab-menu>`;
}

export function heldRow(screen: Screen, deadline: Deadline, at: number): TemplateResult {
  const { view } = screen;
  const close = () => closeDeadline(view, deadline);
  return html`<li class="warning">
    ${icon('lock')}
    <div class="grow">
      <h3 id="held-${at}">${view.nameOf(deadline.nodeId)}</h3>
      <p>${view.operable ? HELD : 'Deadline passed: the home device closes it'}</p>
      <p class="small muted">It was due on ${whenDue(deadline.due)}. Answers given before then on other devices still count.</p>
      <div class="row ways">${view.operable ? button(screen, 'Close the deadline', `held-${at}`, close) : nothing}</div>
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
      <p class="small muted">${whenDue(deadline.due)}${!view.detail.home && deadline.kind !== 'wait' ? ', on the home device' : ''}</p>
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
