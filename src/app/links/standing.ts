// Where a link stands, in words. This device knows what it handed over and what it took in, and nothing of the way between.
import { t } from '../../messages/t.js';
import type { LinkRow } from '../../protocol/links.js';
import { formatPast } from '../ui/format.js';
import type { IconName } from '../ui/icons.js';
import type { Tone } from '../ui/marks.js';
import { WAYS } from './hand-over.js';

export const isOpen = ({ standing }: LinkRow): boolean => !['replied', 'answered', 'closed'].includes(standing);

/** The tasks of the steps that have had links. An item that was added later is among them before it has its own. */
export function ofLinkedSteps(rows: readonly LinkRow[]): LinkRow[] {
  const steps = new Set(rows.filter(({ standing }) => standing !== 'none').map(({ nodeId }) => nodeId));
  return rows.filter(({ nodeId }) => steps.has(nodeId));
}

export function needsReminder(
  { standing, remindAt = Infinity, deadline = Infinity }: LinkRow,
  now = Date.now(),
): boolean {
  return standing === 'out' && remindAt <= now && now < deadline;
}

type Mark = readonly [label: string, Tone, IconName];

function markOfOut(row: LinkRow): Mark {
  if (!row.sent) return [t('Not sent yet'), 'neutral', 'send'];
  if (row.outdated) return [t('Send it again'), 'warning', 'retry'];
  return needsReminder(row) ? [t('Needs a reminder'), 'warning', 'bell'] : [t('No reply yet'), 'info', 'clock'];
}

export function markOf(row: LinkRow): Mark {
  if (row.obstacle === 'awaits-home') return [t('Not confirmed'), 'info', 'clock'];
  switch (row.standing) {
    case 'none':
      return [t('No link'), 'neutral', 'send'];
    case 'out':
      return row.obstacle === 'deadline-passed' ? [t('No reply yet'), 'warning', 'lock'] : markOfOut(row);
    case 'elsewhere':
      return [t('Link made elsewhere'), 'info', 'device'];
    case 'revoked':
      return [t('Revoked'), 'neutral', 'cancelled'];
    case 'replied':
      return row.unconfirmed ? [t('Replied, not confirmed'), 'info', 'device'] : [t('Replied'), 'success', 'check'];
    case 'answered':
      return [t('Answered another way'), 'success', 'check'];
    case 'closed':
      return row.uncounted
        ? [t('Replied, not counted'), 'warning', 'undo']
        : [t('Closed with no reply'), 'neutral', 'cancelled'];
  }
}

export function detailOf({ standing, sent, outdated, obstacle }: LinkRow): string {
  if (obstacle === 'awaits-home') return t('The change to its link takes effect once the team’s office has it.');
  if (standing === 'elsewhere') return t('Only the device that made its link can send that again, or open its reply.');
  if (obstacle === 'unconfirmed') return t('It can get a link once the answers before it are confirmed.');
  if (!sent) return '';
  return outdated
    ? t('{way} {when}. The task or its deadline has changed since.', { way: WAYS[sent.way], when: formatPast(sent.at) })
    : `${WAYS[sent.way]} ${formatPast(sent.at)}.`;
}

/** "3 of 9 replied · 2 not sent yet · 1 needs a reminder". */
export function summaryOf(rows: readonly LinkRow[]): string {
  const linked = ofLinkedSteps(rows);
  const count = (counts: (row: LinkRow) => boolean) => linked.filter(counts).length;
  const replied = count(({ standing }) => standing === 'replied');
  const others = [
    [
      count(({ standing }) => standing === 'answered'),
      (number: number) => t('{number, number} answered another way', { number }),
    ],
    [
      count((row) => row.standing !== 'replied' && row.uncounted !== undefined),
      (number: number) => t('{number, number} not counted', { number }),
    ],
    [
      count(({ standing, sent, obstacle }) => standing === 'out' && !sent && !obstacle),
      (number: number) => t('{number, number} not sent yet', { number }),
    ],
    [count((row) => needsReminder(row)), (number: number) => t('{number, number} to remind', { number })],
  ] as const;
  if (linked.length === 0) return '';
  const parts = others.flatMap(([number, words]) => (number > 0 ? words(number) : []));
  return [t('{replied, number} of {count, number} replied', { replied, count: linked.length }), ...parts].join(' · ');
}
