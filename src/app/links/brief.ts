// What a link shows of its task, to its receiver and to its sender alike.
import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { LinkContent } from '../../protocol/links.js';
import type { AppContext } from '../context.js';
import '../form/answers.js';
import '../form/markdown.js';
import { formatDateTime, formatList } from '../ui/format.js';

/** "For Anna, from Sam." */
export function forAndFrom({ to, groups = [], from }: LinkContent): string {
  const addressee = to ?? formatList(groups, 'or');
  return addressee ? t('For {addressee}, from {from}.', { addressee, from }) : t('From {from}.', { from });
}

export function answerBy({ due, deadline }: LinkContent): string {
  const first = Math.min(due ?? Infinity, deadline ?? Infinity);
  return first === Infinity ? '' : t('Answer by {date}.', { date: formatDateTime(first) });
}

export function brief(app: AppContext, { body, holes, inputs, inputFields }: LinkContent) {
  const hasInputs = Object.keys(inputs).length > 0;
  if (!body && !hasInputs) return nothing;
  return html`${body ? html`<ab-markdown .text=${body} .holes=${holes}></ab-markdown>` : nothing}
    ${hasInputs ? html`<ab-answers .fields=${inputFields} .values=${inputs} .attachments=${app.attachments}></ab-answers>` : nothing}`;
}
