import { html, nothing } from 'lit';
import type { HistoryEntry } from '../../engine/history.js';
import { t } from '../../messages/t.js';
import { formerHolder, type People } from '../people.js';

/** The record keeps each name as it was given, so this says which of them are one person on this device. */
export function renamedIn(entries: readonly HistoryEntry[], people: People) {
  const sentences = [...new Set(entries.flatMap(({ by }) => by ?? []))].flatMap((name) => {
    const holder = formerHolder(people, name);
    return holder ? t('On this device, {name} is now called {holderName}.', { name, holderName: holder.name }) : [];
  });
  return sentences.length > 0 ? html`<p class="small muted">${sentences.join(' ')}</p>` : nothing;
}
