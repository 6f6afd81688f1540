import { html, nothing } from 'lit';
import type { HistoryEntry } from '../../engine/history.js';
import { formerHolder, type People } from '../people.js';

/** The record keeps each name as it was given, so this says which of them are one person on this device. */
export function renamedIn(entries: readonly HistoryEntry[], people: People) {
  const sentences = [...new Set(entries.flatMap(({ by }) => by ?? []))].flatMap((name) => {
    const holder = formerHolder(people, name);
    return holder ? `On this device, ${name} is now called ${holder.name}.` : [];
  });
  return sentences.length > 0 ? html`<p class="small muted">${sentences.join(' ')}</p>` : nothing;
}
