import { expose } from 'comlink';
import { getOwn } from '../src/expression/json.js';
import type { Api, Endpoint } from '../src/protocol/api.js';
import { actionsApi } from '../src/runtime/api/actions.js';
import { commandsApi } from '../src/runtime/api/commands.js';
import { deviceApi } from '../src/runtime/api/device.js';
import { draftsApi } from '../src/runtime/api/drafts.js';
import { earlierApi } from '../src/runtime/api/earlier.js';
import { instancesApi } from '../src/runtime/api/instances.js';
import { tasksApi } from '../src/runtime/api/tasks.js';
import { workflowsApi } from '../src/runtime/api/workflows.js';
import { createExchange } from '../src/runtime/exchange/index.js';
import { seedExamples } from '../src/runtime/host/examples.js';
import { Host, type HostOptions } from '../src/runtime/host/host.js';
import { freeArrivals } from '../src/runtime/store/arrivals.js';
import { toFailure } from '../src/runtime/store/failure.js';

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
      // Bytes that an interrupted import had stored ahead are freed at the next start.
      void host
        .wake()
        .then(() => freeArrivals(host))
        .catch(() => undefined);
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
