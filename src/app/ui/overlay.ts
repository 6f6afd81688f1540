import type { AppContext } from '../context.js';

/** Puts an element that holds a dialog over the screen. Once it fires `close`, it is removed and this resolves. */
export function showUntilClosed(app: AppContext, element: HTMLElement): Promise<void> {
  app.overlay.append(element);
  return new Promise((resolve) => element.addEventListener('close', () => resolve(element.remove())));
}
