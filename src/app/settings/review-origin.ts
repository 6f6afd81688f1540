import { html } from 'lit';
import { engine } from '../bridge/engine.js';
import { confirmAction } from '../ui/confirm.js';
import { toast, toastError } from '../ui/toast.js';

/** Shows what waits to be sent to an origin, and allows it if the person agrees. */
export async function reviewOrigin(origin: string): Promise<void> {
  try {
    const { items } = await engine.getOutbox();
    const waiting = items.filter((item) => item.origin === origin).slice(0, 5);
    const agreed = await confirmAction({
      heading: `Allow sending to ${origin}?`,
      body: html`
        <p>Every workflow on this device will be able to send its answers there. Allow it only if you know the address.</p>
        <ul>${waiting.map(({ stepName, instanceTitle }) => html`<li>“${stepName}” in ${instanceTitle} is waiting.</li>`)}</ul>
        ${origin.startsWith('http:') ? html`<p>The connection is not encrypted.</p>` : ''}
        <p class="muted small">You can take this back in Settings.</p>
      `,
      action: 'Allow',
      cancel: 'Not now',
    });
    if (!agreed) return;
    await engine.allowOrigin(origin);
    toast(`${origin} is allowed.`);
  } catch (error) {
    toastError(error);
  }
}
