import { html, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import { banner } from './marks.js';

/** The words of an error, a refusal or anything else that was thrown. */
export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}

export function errorBanner(error: unknown, retry?: () => unknown): TemplateResult {
  return banner(
    'danger',
    messageOf(error),
    retry && html`<button class="small" @click=${retry}>${t('Try again')}</button>`,
  );
}
