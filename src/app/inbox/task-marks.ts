import { html, nothing } from 'lit';
import { until } from 'lit/directives/until.js';
import { rich, t } from '../../messages/t.js';
import type { Closing, InboxTask, TaskSummary } from '../../protocol/tasks.js';
import { formerHolder, type People } from '../people.js';
import { formatList, formatPast, formatRelative, timeAgo } from '../ui/format.js';
import { badge, notConfirmedBadge, stoppedBadge } from '../ui/marks.js';
import { loadWord } from '../ui/wording.js';

export const heldText = () => t('Deadline passed: import answers, then close');

/** In a team the answers come by themselves. */
export const heldInTeam = (): string => t('Deadline passed: waiting for answers');

const SOON = 86_400_000;
const HIGH_PRIORITY = 70;

/** The colour of the row's edge, for tasks that should stand out. */
export function urgencyOf({ closed, stopped, held, due, reminded }: TaskSummary): 'danger' | 'warning' | undefined {
  if (closed) return undefined;
  if (stopped) return 'danger';
  if (held !== undefined) return 'warning';
  if (due !== undefined && due <= Date.now()) return 'danger';
  return reminded === undefined ? undefined : 'warning';
}

function dueBadge({ held, team, due }: TaskSummary) {
  if (held !== undefined) return badge(team ? heldInTeam() : heldText(), 'warning', 'lock');
  if (due === undefined) return nothing;
  const left = due - Date.now();
  if (left <= 0) return badge(t('Overdue: due {when}', { when: formatRelative(due) }), 'danger', 'alert');
  return badge(t('Due {when}', { when: formatRelative(due) }), left < SOON ? 'warning' : 'neutral', 'clock');
}

function closingBadge({ outcome, uncounted }: Closing) {
  if (outcome === 'answered') return badge(t('Answered'), 'success', 'check');
  return uncounted ? badge(t('Answered, not counted'), 'warning') : badge(t('Withdrawn'));
}

export function taskBadges(task: InboxTask) {
  const { closed, reminded, priority, unconfirmed, hasDraft } = task;
  const notes = [
    hasDraft ? badge(t('Draft'), 'neutral', 'edit') : nothing,
    unconfirmed ? notConfirmedBadge() : nothing,
  ];
  if (closed) return [closingBadge(closed), notes];
  return [
    task.stopped ? stoppedBadge() : nothing,
    task.barsActor ? badge(t('Needs someone else'), 'neutral', 'group') : nothing,
    dueBadge(task),
    reminded === undefined ? nothing : badge(t('Reminded {when}', { when: formatPast(reminded) }), 'warning', 'bell'),
    priority === undefined
      ? nothing
      : badge(t('Priority {priority}', { priority }), priority >= HIGH_PRIORITY ? 'accent' : 'neutral', 'flag'),
    notes,
  ];
}

function whose(people: People, { assignee, audience }: TaskSummary): string {
  if (assignee) return t('Assigned to {name}', { name: formerHolder(people, assignee)?.name ?? assignee });
  if (!audience) return t('For anyone');
  const names = [...(audience.person ? [audience.person] : []), ...(audience.groups ?? [])];
  return names.length > 0 ? t('For {list}', { list: formatList(names, 'or') }) : t('Nobody is named for this');
}

function ending({ by, onBehalfOf, reason }: Closing) {
  if (reason) return until(loadWord().then((word) => word(reason)));
  return by && (onBehalfOf ? t('By {by} on behalf of {onBehalfOf}', { by, onBehalfOf }) : t('By {by}', { by }));
}

/** Whose it is and since when or, once it is closed, how it ended. */
export function taskStanding(people: People, task: TaskSummary) {
  return task.closed
    ? html`${ending(task.closed)} · ${timeAgo(task.closed.answeredAt ?? task.closed.at)}`
    : html`${whose(people, task)} · ${rich('opened {when}', { when: timeAgo(task.openedAt) })}`;
}
