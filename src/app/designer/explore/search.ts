import { proxy, wrap } from 'comlink';
import type { Exploration } from '../../../engine/explore/explore.js';
import { t } from '../../../messages/t.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Search } from './search-worker.js';

/** Explores in a worker of its own, so that neither the page nor the engine waits. Aborting ends the worker. */
export function search(
  workflow: Workflow,
  maxStates: number,
  onProgress: (states: number) => void,
  signal: AbortSignal,
): Promise<Exploration> {
  const worker = new Worker(new URL('./search-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Exploration>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(new Error(t('The search was stopped.'))));
    worker.addEventListener('error', () =>
      reject(new Error(t('The search could not run. Reload the page and try again.'))),
    );
    wrap<Search>(worker)(workflow, maxStates, proxy(onProgress)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
