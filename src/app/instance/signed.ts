import { html, nothing } from 'lit';
import { t } from '../../messages/t.js';
import type { Telling } from './entry-frame.js';

/** In a report: the key that signed a command, or that none did. It follows the line with the author and the time. */
export function signedBy({ signatures }: Telling, commandId: string | undefined) {
  if (!signatures || commandId === undefined) return nothing;
  if (signatures.unsigned.has(commandId)) return html`<p class="small muted">${t('Unsigned')}</p>`;
  const key = signatures.keys.get(commandId);
  return html`${key === undefined ? nothing : html`<p class="small muted">${t('Signed with key {key}', { key })}</p>`}
    ${signatures.onSharedDevice.has(commandId) ? html`<p class="small muted">${t('Given on a shared device')}</p>` : nothing}`;
}
