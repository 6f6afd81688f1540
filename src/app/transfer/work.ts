// How an answer, or an earlier home's command, reads in a preview and on its instance.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Work } from '../../protocol/work.js';
import { formatDateTime, formatList } from '../ui/format.js';

function author({ by, onBehalfOf }: Work): string | undefined {
  return by === undefined || onBehalfOf === undefined ? by : t('{by} on behalf of {onBehalfOf}', { by, onBehalfOf });
}

export function workSummary(work: Work, mark: unknown): TemplateResult {
  const { title, at, standing, reason } = work;
  const doubt = standing === 'pending' ? t('Likely to be set aside.') : '';
  const about = [
    author(work),
    work.byLink && t('by link'),
    formatDateTime(at),
    work.unsigned && t('unsigned'),
    work.sharedDevice && t('on a shared device'),
  ];
  return html`<div>
    <div class="row spread"><strong>${word(title)}</strong> ${mark}</div>
    <p class="small muted">${formatList(
      about.filter((part) => typeof part === 'string'),
      'none',
    )}</p>
    ${reason ? html`<p class="small">${doubt} ${word(reason.message)}</p>` : nothing}
  </div>`;
}
