import { html } from 'lit';
import type { AppContext } from '../context.js';
import { confirmAbout, type Question } from '../ui/questions.js';
import { whyBlocked } from './blocked-origin.js';

async function describe(app: AppContext, origin: string): Promise<Question | string> {
  const { items, requested, allowed } = await app.engine.getOutbox();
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
export async function reviewOrigin(app: AppContext, origin: string): Promise<void> {
  try {
    if (!(await confirmAbout(app, ['outbox'], () => describe(app, origin)))) return;
    await app.engine.allowOrigin(origin);
    app.toast(`${origin} is allowed.`);
  } catch (error) {
    app.toastError(error);
  }
}
