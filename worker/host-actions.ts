// Loads the action types that a host has put beside the app. Only the app names that module: no workflow or file can.
import { get, set } from 'idb-keyval';
import { ActionError } from '../src/actions/action.js';
import { ActionTypes } from '../src/actions/action-types.js';
import { isObject } from '../src/expression/json.js';
import { fact } from '../src/messages/fact.js';

/** Milliseconds. It is below the time after which the page gives up on a worker. */
const PATIENCE = 10_000;
const STATIC_IMPORT = /(?:^|;)\s*(?:import\s*|(?:import|export)\b[\w\s$*{},]+\bfrom\s*)['"]/m;

/** Gives nothing if the host has no such module. */
async function fetchSource(address: string): Promise<string | undefined> {
  const response = await fetch(address);
  const isMissing = [403, 404, 410].includes(response.status) || response.headers.get('Content-Type')?.includes('html');
  return isMissing ? undefined : response.text();
}

async function importActions(address: string): Promise<unknown> {
  const [outcome] = await Promise.allSettled([import(/* @vite-ignore */ address) as Promise<{ default?: unknown }>]);
  const own = outcome.status === 'fulfilled' ? outcome.value.default : undefined;
  if (isObject(own) && Object.keys(own).length === 0) return own;
  // The source only serves to explain the outcome, which stands without it.
  const source = await fetchSource(address).catch(() => '');
  if (source === undefined) return {};
  // It would work at the host's desk, and then fail in the field.
  if (STATIC_IMPORT.test(source)) throw new ActionError(fact('action.moduleImports'));
  if (outcome.status === 'rejected') throw outcome.reason;
  if (own === undefined) throw new ActionError(fact('action.noDefaultExport'));
  return own;
}

/** An action that called `fetch` in place of its job's `send` would send data with nobody's permission. */
function holdFetchToOwnOrigin(): void {
  self.fetch = (input, init) => {
    const url = new URL(input instanceof Request ? input.url : input, location.href);
    const staysHere = url.origin === location.origin || url.protocol === 'data:';
    return staysHere
      ? plainFetch(input, init)
      : Promise.reject(new ActionError(fact('action.plainFetch', { url: url.href })));
  };
}

/** The worker's `fetch` as it was before the host's code came. The outbox sends with it. */
const plainFetch = fetch.bind(self);

async function load(types: ActionTypes, address: string, memory: string): Promise<void> {
  const lastKnown = async () => (await get<string[]>(memory).catch(() => undefined)) ?? [];
  const loading = importActions(address)
    .then((own) => {
      types.add(own);
      if (types.own.size === 0) return;
      holdFetchToOwnOrigin();
      set(memory, [...types.own.keys()]).catch(() => undefined);
    })
    .catch(async (cause: unknown) => types.fail(cause, await lastKnown()));
  const late = new Promise<'late'>((resolve) => setTimeout(resolve, PATIENCE, 'late'));
  if ((await Promise.race([loading, late])) !== 'late') return;
  // A module that loads after all clears this fault.
  const slow = new ActionError(fact('action.moduleSlow', { seconds: PATIENCE / 1000 }));
  await Promise.race([loading.then(() => undefined), lastKnown()]).then((known) => known && types.fail(slow, known));
}

/** Gives the options for `serve` at once, so that start-up does not wait for the module. `name` is the database's. */
export function withHostActions(name: string, address: string) {
  const actions = new ActionTypes();
  actions.ready = load(actions, address, `action-types:${name}`);
  return { name, actions, network: { fetch: plainFetch } };
}
