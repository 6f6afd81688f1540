// How an answer, or an earlier home's command, reads in a preview and on its instance.
import { html, nothing, type TemplateResult } from 'lit';
import { word } from '../../messages/word.js';
import type { Work } from '../../protocol/work.js';
import { formatDateTime } from '../ui/format.js';

function author({ by, onBehalfOf }: Work): string {
  if (by === undefined) return '';
  return onBehalfOf === undefined ? `${by}, ` : `${by} on behalf of ${onBehalfOf}, `;
}

export function workSummary(work: Work, mark: unknown): TemplateResult {
  const { title, at, standing, reason } = work;
  const doubt = standing === 'pending' ? 'Likely to be set aside. ' : '';
  return html`<div>
    <div class="row spread"><strong>${word(title)}</strong> ${mark}</div>
    <p class="small muted">${author(work)}${work.byLink ? 'by link, ' : ''}${formatDateTime(at)}${work.unsigned ? ', unsigned' : ''}${work.sharedDevice ? ', on a shared device' : ''}</p>
    ${reason ? html`<p class="small">${doubt}${word(reason.message)}</p>` : nothing}
  </div>`;
}
