import { html } from 'lit';
import { t } from '../../messages/t.js';
import type { AppContext } from '../context.js';
import { confirmAbout, type Question } from '../ui/questions.js';
import { whyBlocked } from './blocked-origin.js';

async function describe(app: AppContext, origin: string): Promise<Question | string> {
  const { items, requested, allowed } = await app.engine.getOutbox();
  if (allowed.includes(origin)) return t('{origin} is allowed already.', { origin });
  if (!requested.includes(origin)) return t('Nothing is waiting to be sent to {origin} any more.', { origin });
  const waiting = items.filter((item) => item.origin === origin).slice(0, 5);
  return {
    heading: t('Allow sending to {origin}?', { origin }),
    body: html`
      <p>${t('Every workflow on this device will be able to send its answers there. Allow it only if you know the address.')}</p>
      <ul>${waiting.map(({ stepName, instanceTitle }) => html`<li>${t('“{stepName}” in {instanceTitle} is waiting.', { stepName, instanceTitle })}</li>`)}</ul>
      ${origin.startsWith('http:') ? html`<p>${t('The connection is not encrypted. {whyBlocked}', { whyBlocked: whyBlocked(origin) })}</p>` : ''}
      <p class="muted small">${t('You can take this back in Settings.')}</p>
    `,
    action: t('Allow'),
    cancel: t('Not now'),
  };
}

/** Shows what waits to be sent to an origin, and allows it if the person agrees. */
export async function reviewOrigin(app: AppContext, origin: string): Promise<void> {
  try {
    if (!(await confirmAbout(app, ['outbox'], () => describe(app, origin)))) return;
    await app.engine.allowOrigin(origin);
    app.toast(t('{origin} is allowed.', { origin }));
  } catch (error) {
    app.toastError(error);
  }
}
