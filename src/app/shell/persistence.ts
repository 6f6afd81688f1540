import { bridge } from '../bridge/engine.js';
import { Signal } from '../ui/signal.js';

/** Whether the browser has promised not to clear the data. Undefined until it has said. */
export const persisted = new Signal<boolean | undefined>(undefined);

/** Only a page can ask, not the worker. Some browsers put the question to the person. */
export async function askToPersist(): Promise<boolean> {
  persisted.value = await navigator.storage.persist();
  return persisted.value;
}

/** Asks as soon as there is work to lose, and again on installing, when browsers are readier to agree. */
export function keepWorkSafe(signal: AbortSignal): void {
  void navigator.storage.persisted().then((already) => {
    persisted.value ||= already;
  });
  const stop = bridge.subscribe(({ topics }) => {
    if (!topics.includes('instances') && !topics.includes('drafts')) return;
    stop();
    if (!persisted.value) void askToPersist();
  });
  signal.addEventListener('abort', stop);
  addEventListener('appinstalled', () => void askToPersist(), { signal });
}
