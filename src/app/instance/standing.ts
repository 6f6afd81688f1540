// Where an instance stands as a whole, on its page and in its report.
import { html, nothing, type TemplateResult } from 'lit';
import type { InstanceSummary } from '../../protocol/instances.js';
import { answerText } from '../form/answer-text.js';
import { formatDateTime } from '../ui/format.js';
import { badge, banner, notConfirmedBadge, statusBadge } from '../ui/marks.js';
import type { InstanceView } from './view.js';

/** Answers given on a copy that home has yet to take, sent or not. */
export function pendingAnswers({ attention }: InstanceSummary): number {
  return attention.unsent + attention.unconfirmed;
}

export function statusMarks(instance: InstanceSummary): TemplateResult {
  return html`${statusBadge(instance.status, instance.good)} ${instance.home ? nothing : badge('Copy', 'neutral', 'copy')}
    ${pendingAnswers(instance) > 0 ? notConfirmedBadge() : nothing}`;
}

/** How it ended, once it has. */
export function ending(view: InstanceView): TemplateResult | typeof nothing {
  const { state, updatedAt } = view.detail;
  const when = formatDateTime(updatedAt);
  switch (state.status) {
    case 'waiting':
      return nothing;
    case 'failed':
      return banner('danger', html`<strong>It failed on ${when}.</strong> ${state.failureReason}`);
    case 'cancelled':
      return banner('neutral', `It was cancelled on ${when}.`);
    default: {
      const end = view.nodes.get(state.endNodeId ?? '');
      const outcome = end?.type === 'end' ? answerText(end.config?.outcome) : '';
      // An end that is only called "End" says nothing of how it went.
      const name = end && view.nameOf(end.id).replace(/^end$/i, '');
      const words = html`${name ? html`<strong>${name}.</strong>` : nothing}
        It ended on ${when}${outcome ? html` with the outcome <code>${outcome}</code>` : nothing}.`;
      return banner(pendingAnswers(view.detail) > 0 ? 'info' : 'success', words);
    }
  }
}
