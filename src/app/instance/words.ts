import { html, nothing, type TemplateResult } from 'lit';
import type { Firing } from '../../engine/history.js';
import type { Deadline, JoinDescription } from '../../engine/queries.js';
import { rich, t, texts } from '../../messages/t.js';
import { tallyWords } from '../diagram/overlay.js';
import { quote } from '../../messages/en/grammar.js';
import { formatDateTime, formatList, formatRelative, type Instant } from '../ui/format.js';
import type { InstanceView } from './view.js';

const NAMED = 6;

/** The time of an answer that came from another device. */
export const byTheirClock = (at: Instant) =>
  rich('{time} by the clock of the device it was given on', { time: exactTime(at) });

/** "A, B and 12 more". */
export function someOf(names: readonly string[]): string {
  if (names.length <= NAMED) return formatList(names);
  return formatList([...names.slice(0, NAMED - 1), t('{number, number} more', { number: names.length - NAMED + 1 })]);
}

export function namesOf(view: InstanceView, places: readonly { readonly nodeId: string }[]): string {
  return someOf([...new Set(places.map(({ nodeId }) => quote(view.nameOf(nodeId))))]);
}

export function exactTime(at: Instant): TemplateResult {
  return html`<time datetime=${new Date(at).toJSON()}>${formatDateTime(at)}</time>`;
}

/** `2027-01-05T14:30:00`: what this device's clock shows at that instant. */
export function localClock(at: Instant): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

/** A timer is said to be late only if a person would notice: the app was closed, or the deadline was held. */
export function lateness(due: string | undefined, actual: string): TemplateResult | typeof nothing {
  return due !== undefined && Date.parse(actual) - Date.parse(due) >= 60_000
    ? html` ${rich('(due {time})', { time: exactTime(due) })}`
    : nothing;
}

/** "8 Jan 2027, 14:30 (in 2 days)". */
export function whenDue(at: Instant): TemplateResult {
  return html`${exactTime(at)} (${formatRelative(at)})`;
}

export function tallyOf({ votes, needed, branches, onTheirWay, incident }: JoinDescription): string {
  // A path has gone missing, so those still on their way no longer make up the whole.
  if (incident && needed === undefined && votes === undefined) return t('{arrived} done', { arrived: branches });
  if (votes !== undefined && needed === undefined) return t('{votes, number} yes', { votes });
  return tallyWords(votes ?? branches, needed ?? branches + onTheirWay, votes !== undefined);
}

export function awaitedWords(view: InstanceView, join: JoinDescription): string {
  const { kind, awaited, needed = Infinity, branches, onTheirWay } = join;
  if (awaited.length === 0) return t('Nothing more can come');
  const lacking = needed - branches;
  const names = namesOf(view, awaited);
  return kind === 'threshold' && lacking < onTheirWay ? t('Any {lacking} of {names}', { lacking, names }) : names;
}

const CAUSES: Record<Firing['cause'], string> = texts({
  complete: 'Went on',
  early: 'Went on without the rest',
  timeout: 'Went on at its deadline',
  operator: 'An operator let it go on',
});

export function firingWords({ cause, result, arrived, votes, needed }: Firing): string {
  const went = t('{how}: {arrived, plural, one {# step} other {# steps}} done', { how: CAUSES[cause], arrived });
  if (needed === undefined) return `${went}.`;
  if (votes === undefined) return t('{went}, {needed} needed.', { went, needed });
  return result === 'reached'
    ? t('{went}, {votes} yes, {needed} needed. That is enough.', { went, votes, needed })
    : t('{went}, {votes} yes, {needed} needed. That is not enough.', { went, votes, needed });
}

/** What happens when the timer is due. */
export function deadlineWords(view: InstanceView, { kind, subject, nodeId, edgeId }: Deadline): string {
  const node = view.nodes.get(nodeId);
  const ofItems = view.detail.joins.some(({ id, list }) => id === subject && list);
  const join = ofItems ? node?.forEach?.join : node?.join;
  const name = view.nameOf(nodeId);
  const words: Record<Deadline['kind'], string> = {
    wait: t('“{name}” ends', { name }),
    retry: t('“{name}” is tried again', { name }),
    timeout: t('“{name}” times out', { name }),
    edge: t('“{next}” begins, unless “{name}” is done', {
      next: view.nameOf(view.edges.get(edgeId ?? '')?.target ?? ''),
      name,
    }),
    reminder: t('“{name}” reminds those it waits for', { name }),
    'join-timeout':
      join?.timeout?.action === 'incident'
        ? t('“{name}” stops and needs a decision', { name })
        : ofItems
          ? t('“{name}” closes, with the answers so far', { name })
          : t('“{name}” goes on with what has arrived', { name }),
  };
  return words[kind];
}
