// Teams: a real CouchDB, `anabranch keep` as a process of its own, and phones in Chromium or in this process.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { folderStore } from '../../dist/lib/cli/keep/folder-store.js';
import { memoryStore } from '../../dist/lib/runtime/index.js';
import { SCHEMA_VERSION, TABLES } from '../../dist/lib/runtime/store/schema.js';
import { tagOf } from '../../dist/lib/team/sync/files.js';
import { sharedCouch } from '../support/couchdb.js';
import { startKeep } from '../support/keep.js';
import { polling } from '../support/poll.js';
import { listen } from '../support/server.js';
import { sketch } from '../support/sketch.js';
import { copyOf, createTeam, newDatabaseName, openDevice } from '../support/team.js';
import { duration, megabytes } from './report.js';
import { check, medians, timed } from './rounds.js';
import { newFolder, withBrowser, withSite } from './stage.js';
import { LONG_RUNNING } from './workflows.js';

const MANY = 10_000;
const by = { name: 'Inspector' };
const patiently = polling(() => setTimeout(100), 600_000);

const task = { config: { outputs: [{ name: 'task', type: 'boolean' }] } };
const ONE_TASK = sketch('start>task>end', { task }, { id: 'one-task' });
const ENDLESS = sketch(
  'start>task>task task>end',
  { task, 'task>task': { condition: 'context.task' }, 'task>end': { isDefault: true } },
  { id: 'endless' },
);

/** Gives `work` a CouchDB, and a stand-in for a test, whose `after` is called at the end. */
async function withCouch(work) {
  const cleanUps = [];
  const t = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
  try {
    return await work(t, await sharedCouch(t.after));
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

const inStep = (device) => patiently(async () => (await device.getTeamStatus()).state === 'in-step');

/**
 * A team whose office has been given its instances by `fill`, and runs as `anabranch keep`. It is filled in memory and
 * then written to its folder, since a durable commit for each of thousands of commands would take minutes.
 */
async function teamWithOffice(t, couch, options, fill) {
  const team = await createTeam(t, couch, options);
  await team.admin.editRoster({ type: 'person', person: { id: 'inspector', ...by, groups: [], role: 'member' } });
  const invitation = await team.admin.inviteToTeam({ people: ['inspector'], office: true });
  const office = await team.join(invitation, { store: { ...memoryStore(), holdsCryptoKeys: false } });
  for (const device of [office, team.admin]) device.goOffline();
  const filled = await fill?.(office);
  await office.close();
  const folder = join(newFolder(), 'office');
  const store = folderStore(folder);
  await store.open({ version: SCHEMA_VERSION, tables: TABLES });
  await (await copyOf(office, store)).close();
  // The admin only invites. It reads no instances, which would take the office's processor.
  team.admin.intercept = withoutLetters;
  team.admin.goOnline();
  const start = async () => {
    const keep = startKeep(t, [folder]);
    await patiently(() => keep.output.includes('In step'));
    return keep;
  };
  const invite = async () => (await team.admin.inviteToTeam({ people: ['inspector'] })).code;
  return { team, filled, start, invite, keep: await start() };
}

/** Leaves all letters out of a device's feed but those under one prefix. */
async function withoutLetters(url, init, send, kept = 'roster:') {
  if (url.includes('_all_docs') && init.body.includes('"list:')) return Response.json({ results: [] });
  if (!url.includes('_changes')) return send();
  const page = await (await send()).json();
  const results = page.results.filter(({ id }) => id.startsWith('roster:') || id.startsWith(kept));
  if (results.length > 0 || page.results.length === 0 || !url.includes('longpoll'))
    return Response.json({ ...page, results });
  // A device takes an empty page for a lull, in which it checks the server. So this waits on, as a long poll does.
  const next = url.replace(/since=[^&]*/, `since=${encodeURIComponent(page.last_seq)}`);
  return withoutLetters(next, init, () => fetch(next, init), kept);
}

async function startMany(device, workflowId, count, each) {
  const ids = [];
  while (ids.length < count) {
    const { instanceId } = await device.start({ workflowId, by });
    ids.push(instanceId);
    await each?.(instanceId, ids.length);
  }
  return ids;
}

/** Sent to a page as text. One side writes and waits for the other's document, and the one that `replies` does the reverse. */
async function rawSide({ url, authorization, name, first, count, replies }) {
  const headers = { authorization, 'content-type': 'application/json' };
  const ask = async (path, init) => (await fetch(`${url}/${path}`, { headers, cache: 'no-store', ...init })).json();
  const write = (turn) =>
    ask('_bulk_docs', { method: 'POST', body: JSON.stringify({ docs: [{ name, turn, text: 'x'.repeat(2000) }] }) });
  // A feed may repeat a change, which would put the sides out of turn if the documents were not numbered.
  async function hear(turn) {
    for (;;) {
      const page = await ask(`_changes?feed=longpoll&include_docs=true&since=${globalThis.since ?? 0}`);
      globalThis.since = page.last_seq;
      if (page.results.some(({ doc }) => doc.name !== name && doc.turn === turn)) return;
    }
  }
  const began = performance.now();
  for (let turn = first; turn < first + count; turn++)
    await (replies ? hear(turn).then(() => write(turn)) : Promise.all([hear(turn), write(turn)]));
  return (performance.now() - began) / count;
}

export function sync() {
  const [ROUNDS, ANSWERS] = [6, 10];
  return withSite((site) =>
    withCouch(async (t, couch) => {
      const blank = await listen(t, (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end());
      const options = { workflows: [ENDLESS], origins: [site.url, blank.origin] };
      const fill = (office) => startMany(office, 'endless', ROUNDS * ANSWERS);
      const { team, filled: ids, invite } = await teamWithOffice(t, couch, options, fill);
      const code = await invite();
      await team.admin.close();
      const database = newDatabaseName();
      await couch.ask('PUT', database);
      t.after(() => couch.ask('DELETE', database));
      const authorization = `Basic ${btoa(`${couch.admin.name}:${couch.admin.password}`)}`;
      const terms = { url: `${couch.url}/${database}`, authorization, count: ANSWERS };
      const { raw, ours } = await withBrowser(async (page) => {
        const rawPage = await page.context().newPage();
        await Promise.all([page.goto(site.benchUrl), rawPage.goto(blank.origin)]);
        await page.evaluate((values) => window.bench.join(...values), [code, ids.length]);
        let rounds = 0;
        const rawRound = (first = ANSWERS * rounds++) =>
          Promise.all([
            rawPage.evaluate(rawSide, { ...terms, first, name: 'phone' }),
            rawSide({ ...terms, first, name: 'office', replies: true }),
          ]);
        return medians({
          raw: async () => (await rawRound())[0],
          ours: () => page.evaluate((some) => window.bench.answerAndAwaitVerdict(some), ids.splice(0, ANSWERS)),
        });
      });
      return {
        title: 'From Complete on a phone to the office’s verdict there',
        lines: { Ours: duration(ours), 'Two raw writes, each seen by a long poll': duration(raw) },
        syncVsRaw: ours / raw,
      };
    }),
  );
}

export function syncBytes() {
  return withCouch(async (t, couch) => {
    const team = await createTeam(t, couch, { workflows: [LONG_RUNNING] });
    const [office, phone] = [await team.addOffice(), await team.add(by.name)];
    let sent = 0;
    for (const device of [office, phone])
      device.intercept = (_, init, send) => ((sent += init.body?.length ?? 0), send());
    async function bytesAfter(entries) {
      const instanceId = await office.begin(LONG_RUNNING.id, { entries });
      const { state, tasks } = await patiently(() => phone.getInstance(instanceId));
      check('History entries', state.entries, entries);
      await inStep(office);
      sent = 0;
      await phone.complete(instanceId, tasks[0].nodeId, { [tasks[0].nodeId]: true });
      await inStep(phone);
      check('Entries at the office', (await office.getInstance(instanceId)).state.entries > entries, true);
      return sent;
    }
    const [small, large] = [await bytesAfter(10), await bytesAfter(1000)];
    return {
      title: 'Bytes that the phone and the office send for one answer (one run)',
      lines: { 'After 10 history entries': small, 'After 1,000': large },
      syncBytesGrowth: large / small,
    };
  });
}

export function joining() {
  const RUNNING = 100;
  return withSite((site) =>
    withCouch(async (t, couch) => {
      async function side(finished) {
        const total = finished + RUNNING;
        const fill = (office) =>
          startMany(office, 'one-task', total, async (instanceId, count) => {
            if (count % (total / RUNNING) === 0) return;
            const [{ visit }] = (await office.getInstance(instanceId)).tasks;
            await office.answer({ instanceId, visit, output: { task: true }, by });
          }).then(() => office.store.transact('write', (tx) => markHandedOn(tx)));
        const { invite, keep } = await teamWithOffice(t, couch, { workflows: [ONE_TASK], origins: [site.url] }, fill);
        await atRest(keep);
        return async () => {
          const code = await invite();
          return withBrowser(async (page) => {
            await page.goto(site.benchUrl);
            return page.evaluate((values) => window.bench.join(...values), [code, RUNNING]);
          });
        };
      }
      const { small, large } = await medians({ small: await side(0), large: await side(MANY) }, { warmUps: 0 });
      return {
        title: 'A new phone, from its invitation to an inbox of 100 tasks',
        lines: { 'With no finished instance': duration(small), 'With 10,000': duration(large) },
        joinGrowth: large / small,
      };
    }),
  );
}

/** So that the office does not spend the trial writing their files. */
async function markHandedOn(tx) {
  for (const { id, custody, summary } of await tx.table('heads').rows({}))
    if (summary.status !== 'waiting') await tx.table('team').put(['instance', id], { finished: custody.head });
}

/** Linux counts in hundredths of a second. */
function processorTime({ pid }) {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return 10 * (Number(user) + Number(system));
}

/** An office that has posted thousands of instances at once is in step before its feed has brought them back. */
async function atRest(keep) {
  for (let before; before !== processorTime(keep); await setTimeout(2000)) before = processorTime(keep);
}

const memoryOf = ({ pid }, name) =>
  1024 * Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]);

export function keepRate() {
  const [DEVICES, ANSWERS] = [50, 10];
  return withCouch(async (t, couch) => {
    const { team, keep, invite } = await teamWithOffice(t, couch, { workflows: [ENDLESS] });
    const { id: teamId } = await team.admin.getTeam();
    const codes = [];
    while (codes.length < DEVICES) codes.push(await invite());
    await team.admin.close();
    const phones = [];
    for (const [at, code] of codes.entries()) {
      const phone = Object.assign(openDevice(team, { person: by }), { instanceId: `instance-${at}` });
      const own = `log:${tagOf({ team: teamId }, phone.instanceId)}:`;
      phone.intercept = (url, init, send) => withoutLetters(url, init, send, own);
      await phone.joinTeam(code);
      await verdict(phone);
      phone.goOffline();
      phones.push(phone);
    }
    for (const phone of phones) {
      phone.goOnline();
      await phone.syncTeam();
    }
    for (const phone of phones) await phone.start({ id: phone.instanceId, workflowId: 'endless', by });
    await Promise.all(phones.map(verdict));

    async function answerInTurn(phone) {
      for (let done = 0; done < ANSWERS; done++) {
        check('Pending', (await phone.complete(phone.instanceId, 'task', { task: true })).pending, true);
        await verdict(phone);
      }
    }
    const before = processorTime(keep);
    const time = await timed(() => Promise.all(phones.map(answerInTurn)));
    const used = processorTime(keep) - before;
    for (const phone of phones) {
      const { items } = await phone.listHistory(phone.instanceId);
      check('Answers that count', items.filter(({ output }) => output?.task).length, ANSWERS);
    }
    const count = DEVICES * ANSWERS;
    return {
      title: 'The office, with 50 devices that each answer again as soon as they have a verdict (one run)',
      lines: {
        'Answers confirmed in a second': Math.round((1000 * count) / time),
        'The office’s processor time for one': duration(used / count),
      },
    };
  });
}

function verdict(device) {
  return new Promise((resolve, reject) => {
    const look = () => device.getTeamStatus().then(({ state }) => state === 'in-step' && resolve(stop()), reject);
    const stop = device.subscribe(look);
    void look();
  });
}

export function keepMemory() {
  return withCouch(async (t, couch) => {
    const fill = (office) => startMany(office, 'one-task', MANY);
    const { team, keep: first, start } = await teamWithOffice(t, couch, { workflows: [ONE_TASK] }, fill);
    await team.admin.close();
    await atRest(first);
    const { rows } = await couch.ask('POST', `${team.database}/_all_docs`, { startkey: 'log:', endkey: 'log:~' });
    check('Instances on the server', rows.length, MANY);
    const filling = memoryOf(first, 'VmHWM');
    await first.stop();
    let keep;
    const time = await timed(async () => (keep = await start()));
    return {
      title: 'The office’s resident memory with 10,000 running instances (one run)',
      lines: {
        'At most, while it posts them all to the server': megabytes(filling),
        'At most, from a start until it is in step': `${megabytes(memoryOf(keep, 'VmHWM'))}; ${duration(time)}`,
      },
    };
  });
}
