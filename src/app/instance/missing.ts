import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import type { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/page-header.js';
import '../ui/progress.js';

/** Stands in for an instance that is loading, could not be read, or is not here. */
export function withoutInstance(
  app: AppContext,
  query: Pick<Live<unknown>, 'loading' | 'error' | 'refresh'>,
  onDelete?: () => void,
): TemplateResult {
  if (query.loading) return html`<ab-progress></ab-progress>`;
  const { error } = query;
  return html`<ab-page-header heading=${error ? t('This instance did not load') : t('Instance not found')} back=${paths.instances()}></ab-page-header>
    ${error ? errorBanner(error, () => query.refresh()) : nothing}
    ${error && onDelete ? html`<div class="row"><button class="danger" @click=${onDelete}>${t('Delete the instance')}</button></div>` : nothing}
    ${error ? nothing : html`<ab-empty heading=${t('It is not on this device')} icon="instances">${t('It was deleted, or it is on another device. Import its file to see it here.')}</ab-empty>`}`;
}
