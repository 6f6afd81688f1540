import { html, nothing, type TemplateResult } from 'lit';
import type { Firing } from '../../engine/history.js';
import type { Deadline, JoinDescription } from '../../engine/queries.js';
import { tallyWords } from '../diagram/overlay.js';
import { formatDateTime, formatList, formatNumber, formatRelative, type Instant, plural } from '../ui/format.js';
import type { InstanceView } from './view.js';

const NAMED = 6;

export const BY_THEIR_CLOCK = 'by the clock of the device it was given on';

/** "A, B and 12 more". */
export function someOf(names: readonly string[]): string {
  if (names.length <= NAMED) return formatList(names);
  return formatList([...names.slice(0, NAMED - 1), `${formatNumber(names.length - NAMED + 1)} more`]);
}

export function namesOf(view: InstanceView, places: readonly { readonly nodeId: string }[]): string {
  return someOf([...new Set(places.map(({ nodeId }) => `“${view.nameOf(nodeId)}”`))]);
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
  return due !== undefined && Date.parse(actual) - Date.parse(due) >= 60_000 ? html` (due ${exactTime(due)})` : nothing;
}

/** "8 Jan 2027, 14:30 (in 2 days)". */
export function whenDue(at: Instant): TemplateResult {
  return html`${exactTime(at)} (${formatRelative(at)})`;
}

export function tallyOf({ votes, needed, branches, onTheirWay, incident }: JoinDescription): string {
  // A path has gone missing, so those still on their way no longer make up the whole.
  if (incident && needed === undefined && votes === undefined) return `${branches} arrived`;
  if (votes !== undefined && needed === undefined) return `${votes} yes`;
  return tallyWords(votes ?? branches, needed ?? branches + onTheirWay, votes !== undefined);
}

export function awaitedWords(view: InstanceView, join: JoinDescription): string {
  const { kind, awaited, needed = Infinity, branches, onTheirWay } = join;
  if (awaited.length === 0) return 'Nothing more can arrive';
  const lacking = needed - branches;
  return `${kind === 'threshold' && lacking < onTheirWay ? `Any ${lacking} of ` : ''}${namesOf(view, awaited)}`;
}

const CAUSES: Record<Firing['cause'], string> = {
  complete: 'Went on',
  early: 'Went on without the rest',
  timeout: 'Went on at its deadline',
  operator: 'Fired by an operator',
};

export function firingWords({ cause, result, arrived, votes, needed }: Firing): string {
  const went = `${CAUSES[cause]}: ${plural(arrived, 'branch', 'branches')} arrived`;
  if (needed === undefined) return `${went}.`;
  if (votes === undefined) return `${went}, ${needed} needed.`;
  return `${went}, ${votes} yes, ${needed} needed. That is ${result === 'reached' ? 'enough' : 'not enough'}.`;
}

/** What happens when the timer is due. */
export function deadlineWords(view: InstanceView, { kind, subject, nodeId, edgeId }: Deadline): string {
  const node = view.nodes.get(nodeId);
  const ofItems = view.detail.joins.some(({ id, list }) => id === subject && list);
  const join = ofItems ? node?.forEach?.join : node?.join;
  const name = `“${view.nameOf(nodeId)}”`;
  const words: Record<Deadline['kind'], string> = {
    wait: `${name} ends`,
    retry: `${name} is tried again`,
    timeout: `${name} times out`,
    edge: `“${view.nameOf(view.edges.get(edgeId ?? '')?.target ?? '')}” begins, unless ${name} is done`,
    reminder: `${name} reminds those it waits for`,
    'join-timeout':
      join?.timeout?.action === 'incident'
        ? `${name} raises an incident`
        : `${name} ${ofItems ? 'closes, with the answers so far' : 'goes on with what has arrived'}`,
  };
  return words[kind];
}
