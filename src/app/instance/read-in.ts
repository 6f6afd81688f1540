import { html, nothing } from 'lit';
import type { HistoryEntry } from '../../engine/history.js';
import { languageName } from '../../messages/language-name.js';
import { t } from '../../messages/t.js';
import type { Telling } from './entry-frame.js';

/** The language that a form was answered in, where it is not the reader's. A report always says it. */
export function readIn({ view, inFull }: Telling, entry: HistoryEntry) {
  const { language: tag } = entry;
  if (tag === undefined || (tag === view.detail.workflow.language && !inFull)) return nothing;
  const language = languageName(tag);
  const title = entry.note === undefined ? entry.translated?.[tag]?.title : undefined;
  return html`<p class="small muted">${
    title === undefined
      ? t('Language of the form: {language}', { language })
      : t('Language of the form: {language}, as “{title}”', { language, title })
  }</p>`;
}
