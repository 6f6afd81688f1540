import { html } from 'lit';
import { engine } from '../bridge/engine.js';
import { confirmAbout, type Question } from '../ui/confirm.js';
import { toast, toastError } from '../ui/toast.js';
import { whyBlocked } from './blocked-origin.js';

async function describe(origin: string): Promise<Question | string> {
  const { items, requested, allowed } = await engine.getOutbox();
  if (allowed.includes(origin)) return `${origin} is allowed already.`;
  if (!requested.includes(origin)) return `Nothing is waiting to be sent to ${origin} any more.`;
  const waiting = items.filter((item) => item.origin === origin).slice(0, 5);
  return {
    heading: `Allow sending to ${origin}?`,
    body: html`
      <p>Every workflow on this device will be able to send its answers there. Allow it only if you know the address.</p>
      <ul>${waiting.map(({ stepName, instanceTitle }) => html`<li>“${stepName}” in ${instanceTitle} is waiting.</li>`)}</ul>
      ${origin.startsWith('http:') ? html`<p>The connection is not encrypted. ${whyBlocked(origin)}</p>` : ''}
      <p class="muted small">You can take this back in Settings.</p>
    `,
    action: 'Allow',
    cancel: 'Not now',
  };
}

/** Shows what waits to be sent to an origin, and allows it if the person agrees. */
export async function reviewOrigin(origin: string): Promise<void> {
  try {
    if (!(await confirmAbout(['outbox'], () => describe(origin)))) return;
    await engine.allowOrigin(origin);
    toast(`${origin} is allowed.`);
  } catch (error) {
    toastError(error);
  }
}
