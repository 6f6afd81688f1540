// A team on a real CouchDB, whose devices are runtimes in this process.
import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { createRuntime, memoryStore, word } from '../../dist/lib/runtime/index.js';
import { TABLES } from '../../dist/lib/runtime/store/schema.js';
import { setUpTeam } from '../../dist/lib/team/setup.js';
import { polling } from './poll.js';

/** Looks until it finds something truthy. */
export const eventually = polling(() => setTimeout(5), 12_000);

export const newDatabaseName = () => `test-${randomUUID().slice(0, 8)}`;

/** Removes a team's database and accounts. */
export async function wipe(couch, database, { accounts = true } = {}) {
  await couch.ask('DELETE', database);
  const prefix = `org.couchdb.user:${database}.`;
  const { rows } = await couch.ask('POST', '_users/_all_docs', { startkey: prefix, endkey: `${prefix}~` });
  const docs = rows.map(({ id, value }) => ({ _id: id, _rev: value.rev, _deleted: true }));
  if (accounts) await couch.ask('POST', '_users/_bulk_docs', { docs });
}

/** Fills a store with all that a device's has. */
export async function copyOf({ store }, copy = memoryStore()) {
  const read = (tx, name) => Promise.all([name, tx.table(name).keys({}), tx.table(name).rows({})]);
  const tables = await store.transact('read', (tx) => Promise.all(Object.keys(TABLES).map((name) => read(tx, name))));
  await copy.transact('write', (tx) =>
    Promise.all(tables.flatMap(([name, keys, rows]) => keys.map((key, at) => tx.table(name).put(key, rows[at])))),
  );
  return copy;
}

export const backUp = async (couch, { database }) =>
  (await couch.ask('GET', `${database}/_all_docs?include_docs=true&attachments=true`)).rows.map(({ doc }) => doc);

export async function restore(couch, team, docs) {
  await wipe(couch, team.database, { accounts: false });
  await team.again();
  await couch.ask('POST', `${team.database}/_bulk_docs`, { docs, new_edits: false });
}

/** A database that is set up for a team, until the test ends. */
export async function setUp(t, couch, options = {}) {
  const database = newDatabaseName();
  const url = `${couch.url}/${database}`;
  const again = (more) =>
    setUpTeam({ url, admin: couch.admin, name: 'Northern crew', sharesServer: true, ...options, ...more });
  const devices = [];
  t.after(async () => {
    await Promise.all(devices.map((device) => device.close()));
    await wipe(couch, database);
  });
  return { ...(await again()), database, url, again, devices, clock: { offset: 0 } };
}

/** A runtime with a network that the test can cut, or put `intercept(url, init, send)` in front of. */
export function openDevice(team, { store = memoryStore(), person, ...options } = {}) {
  const listeners = new Set();
  const requests = new Set();
  const network = {
    isOnline: () => device.isOnline,
    onOnline: (listener) => listeners.add(listener) && (() => listeners.delete(listener)),
    fetch(url, init) {
      const request = new AbortController();
      requests.add(request);
      init?.signal?.addEventListener('abort', () => request.abort());
      const { signal } = request;
      async function send(changed = init) {
        const response = await fetch(url, changed && { ...changed, signal });
        return new Response(response.body?.pipeThrough(new TransformStream(), { signal }), response);
      }
      return device.intercept && typeof url === 'string' ? device.intercept(url, init, send) : send();
    },
  };
  const now = () => Date.now() + team.clock.offset;
  const device = {
    ...createRuntime({ store, now, network, team: () => import('../../dist/lib/team/index.js'), ...options }),
    store,
    person,
    isOnline: true,
    intercept: undefined,
    goOffline() {
      device.isOnline = false;
      for (const request of requests) request.abort();
    },
    goOnline() {
      device.isOnline = true;
      for (const listener of listeners) listener();
    },
    id: async () => (await device.describeStorage()).deviceId,
    inState: (state) => eventually(async () => (await device.getTeamStatus())?.state === state, `the state ${state}`),
    /** A device that waits for the feed learns this only with its next request. */
    isRemoved: () => eventually(async () => (await device.syncTeam()).trouble?.cause === 'removed', 'its removal'),
    inTrouble: (cause) =>
      eventually(async () => (await device.getTeamStatus())?.trouble?.cause === cause, `the cause ${cause}`),
    refuses: (pattern) =>
      eventually(
        async () => (await device.getTeam()).refusals.some(({ message }) => pattern.test(word(message))),
        `a refusal like ${pattern}`,
      ),
    task: (instanceId, nodeId) =>
      eventually(
        async () =>
          (await device.listTasks({ view: 'open' })).items.find(
            (task) => task.instanceId === instanceId && task.nodeId === nodeId,
          ),
        `the task ${nodeId}`,
      ),
    async complete(instanceId, nodeId, output = {}, more = {}) {
      const { visit } = await device.task(instanceId, nodeId);
      return device.answer({ instanceId, visit, output, by: device.person, ...more });
    },
    begin: async (workflowId, inputs) => (await device.start({ workflowId, inputs, by: device.person })).instanceId,
  };
  team.devices.push(device);
  return device;
}

/** A team with its first admin, Ada. `add` puts a person on the roster and lets a device of theirs in. */
export async function createTeam(t, couch, { workflows = [], ...options } = {}) {
  const team = await setUp(t, couch, options);
  const admin = openDevice(team, { person: { name: 'Ada Quennell' } });
  await admin.joinTeam(team.recoveryKey, admin.person);
  for (const workflow of workflows) {
    await admin.publishWorkflow(workflow);
    await admin.shareWorkflow(workflow.id);
  }
  await admin.inState('in-step');

  async function invite(name, { groups = [], role = 'member', ...request } = {}) {
    await admin.editRoster({ type: 'person', person: { id: `id-of-${name}`, name, groups, role } });
    return admin.inviteToTeam({ people: [`id-of-${name}`], ...request });
  }
  async function join({ code }, settings) {
    const device = openDevice(team, settings);
    await device.joinTeam(code);
    await device.inState('in-step');
    return device;
  }
  return Object.assign(team, {
    admin,
    invite,
    join,
    add: async (name, terms = {}, settings = {}) =>
      join(await invite(name, terms), { person: { name, groups: terms.groups }, ...settings }),
    addOffice: async (settings) =>
      join(await admin.inviteToTeam({ people: [], label: 'Office', office: true }), settings),
  });
}
