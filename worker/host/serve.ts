import { expose } from 'comlink';
import { getOwn } from '../../src/expression/json.js';
import type { Api, Endpoint } from '../../src/protocol/api.js';
import { actionsApi } from '../api/actions.js';
import { commandsApi } from '../api/commands.js';
import { deviceApi } from '../api/device.js';
import { draftsApi } from '../api/drafts.js';
import { earlierApi } from '../api/earlier.js';
import { instancesApi } from '../api/instances.js';
import { tasksApi } from '../api/tasks.js';
import { workflowsApi } from '../api/workflows.js';
import { createExchange } from '../exchange/index.js';
import { toFailure } from '../store/failure.js';
import { seedExamples } from './examples.js';
import { Host, type HostOptions } from './host.js';

export interface ServeOptions extends HostOptions {
  readonly examples: boolean;
}

/** Makes this worker the engine of the page that started it. */
export function serve(options: ServeOptions): void {
  const host = new Host(options);
  const api: Api = {
    ...workflowsApi(host),
    ...commandsApi(host),
    ...tasksApi(host),
    ...draftsApi(host),
    ...earlierApi(host),
    ...instancesApi(host),
    ...actionsApi(host),
    ...deviceApi(host),
    ...createExchange(host),
  };
  const methods: Record<string, (...args: never[]) => Promise<unknown>> = { ...api };

  const endpoint: Endpoint = {
    async greet(base) {
      await holdForever(host.lifeline);
      void host.wake();
      // The app is usable without them, and the next start tries again.
      if (options.examples) seedExamples(host, base).catch(() => undefined);
      return { channel: host.channelName, lifeline: host.lifeline };
    },
    async call(name, ...args) {
      try {
        const method = getOwn(methods, name);
        if (!method) throw new Error(`The engine has no call named “${name}”.`);
        return { value: await method(...(args as never[])) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
  };
  expose(endpoint);
}

function holdForever(lock: string): Promise<void> {
  return new Promise((held, reject) => {
    navigator.locks.request(lock, () => new Promise(() => held())).catch(reject);
  });
}
