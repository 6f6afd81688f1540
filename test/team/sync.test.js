import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { memoryStore } from '../../dist/lib/runtime/index.js';
import { LONG_RUNNING } from '../bench/workflows.js';
import { sharedCouch } from '../support/couchdb.js';
import { sketch } from '../support/sketch.js';
import { createTeam, eventually, openDevice } from '../support/team.js';
import { DAY, HOUR } from '../support/time.js';
import { inspection, motion, ordering, rounds, timed } from './workflows.js';

const couch = await sharedCouch(after);
const FITTER = { groups: ['fitters'] };

const atHome = (device, id) => eventually(async () => (await device.getInstance(id))?.home, 'the hand-over');
const ended = (device, id) => eventually(async () => (await device.getInstance(id))?.status === 'completed', 'the end');

async function attach(device, id, nodeId, bytes) {
  const { visit } = await device.task(id, nodeId);
  const hash = await device.putAttachment({ instanceId: id, visit }, new Blob([bytes]));
  return { hash, name: 'valve.jpg', type: 'image/jpeg', size: bytes.length };
}

const storedBytes = (device, { hash }) => device.store.transact('read', (tx) => tx.table('bytes').get(hash));

test('the office has an answer’s photo when it takes the answer, whenever it lets go of the same bytes', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const store = memoryStore();
  const form = { workflowId: 'another' };
  const lackingFor = new Set();
  let sent;
  async function transact(mode, work) {
    const tables = new Set();
    const value = await store.transact(mode, (tx) => work({ table: (name) => tables.add(name) && tx.table(name) }));
    if (!sent) return value;
    const { id, photo } = sent;
    const [head, bytes] = await store.transact('read', (tx) =>
      Promise.all([tx.table('heads').get(id), tx.table('bytes').get(photo.hash)]),
    );
    if (head && !bytes) lackingFor.add(id);
    if (!head && tables.has('attachments') && --sent.looksToGo === 0) await office.discardDraft(form, []);
    return value;
  }
  const office = await team.addOffice({ store: { ...store, transact } });
  const ines = await team.add('Ines');

  // The bytes are freed after the office's first look at its attachments, then after its second, and so on.
  let looks = 0;
  do {
    sent = undefined;
    const plan = `site plan ${++looks}`;
    await office.putAttachment(form, new Blob([plan]));
    ines.goOffline();
    const id = await ines.begin('inspection');
    const photo = await attach(ines, id, 'inspect', plan);
    await ines.complete(id, 'inspect', { note: 'As drawn', photo });
    sent = { id, photo, looksToGo: looks };
    ines.goOnline();
    await atHome(office, id);
  } while (sent.looksToGo <= 0);
  assert.ok(looks > 1);
  assert.deepEqual([...lackingFor], []);
});

test('work that was done offline reaches the office and the next person, and the server can read none of it', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const office = await team.addOffice();
  const [ines, ben, mona] = [
    await team.add('Ines Marchetti'),
    await team.add('Ben', FITTER),
    await team.add('Mona', { groups: ['managers'] }),
  ];
  ines.goOffline();
  const id = await ines.begin('inspection');
  const bytes = Buffer.concat([Buffer.from('a cracked flange'), randomBytes(50_000)]);
  const photo = await attach(ines, id, 'inspect', bytes);
  await ines.complete(id, 'inspect', { note: 'The valve leaks', photo });
  assert.deepEqual((({ waiting, trouble }) => [waiting, trouble.cause])(await ines.getTeamStatus()), [1, 'offline']);

  ines.goOnline();
  await atHome(office, id);
  assert.deepEqual(Buffer.from(await storedBytes(office, photo)), bytes);
  await eventually(() => storedBytes(ben, photo), 'the photo, ahead of Ben’s task');
  await mona.task(id, 'mend');
  assert.equal(await storedBytes(mona, photo), undefined);
  assert.deepEqual(Buffer.from(await mona.getAttachment(photo.hash)), bytes);
  assert.equal((await ben.complete(id, 'mend', { note: 'Gasket replaced' })).pending, true);
  await mona.complete(id, 'approve');
  for (const device of [office, ines, ben, mona]) await ended(device, id);
  for (const device of [office, ines, ben, mona]) await device.inState('in-step');

  const { rows } = await couch.ask('GET', `${team.database}/_all_docs?include_docs=true&attachments=true`);
  assert.equal(
    rows.filter(({ doc }) => doc._attachments?.bytes.data.length > bytes.length).length,
    1,
    'the photo travels once',
  );
  const everything = JSON.stringify([rows, await couch.ask('GET', '_users/_all_docs?include_docs=true')]);
  const decoded = everything.match(/[\w+/-]{40,}/g).map((text) => Buffer.from(text, 'base64'));
  const files = couch.folder
    ? readdirSync(couch.folder, { recursive: true }).map((name) => join(couch.folder, name))
    : [];
  const onDisk = files
    .filter((file) => /\.log$|_users/.test(file) || file.includes(team.database))
    .filter((file) => statSync(file).isFile())
    .map((file) => readFileSync(file));
  if (couch.folder)
    assert.ok(
      onDisk.some((file) => file.includes(rows.at(-1).id)),
      'the search would find plain text',
    );
  for (const secret of [
    'Marchetti',
    'Quennell',
    'Northern crew',
    'Boiler',
    'valve',
    'Gasket',
    'flange',
    'fitters',
    id,
    photo.hash,
  ]) {
    assert.ok(
      ![Buffer.from(everything), ...decoded, ...onDisk].some((held) => held.includes(secret)),
      `the server can read “${secret}”`,
    );
  }
});

test('with no office an instance stays with its starter, and goes to the office once there is one', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const [ines, ben] = [await team.add('Ines'), await team.add('Ben', FITTER)];
  const id = await ines.begin('inspection');
  await ben.complete(id, 'inspect');
  await ines.task(id, 'mend');
  await ben.inState('in-step');
  assert.equal((await ines.getInstance(id)).home, true);
  const office = await team.addOffice();
  await atHome(office, id);
  await ben.complete(id, 'mend');
  await office.task(id, 'approve');
  assert.equal((await ines.getInstance(id)).home, false);
});

test('only shared workflows and their instances leave a device, and a new version follows by itself', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const ben = await team.add('Ben');
  await team.admin.publishWorkflow(sketch('start>think>end', {}, { id: 'diary' }));
  const own = await team.admin.begin('diary');
  const { hash } = await team.admin.publishWorkflow({ ...inspection, name: 'Boiler check' });
  await ben.task(await team.admin.begin('inspection'), 'inspect');
  await eventually(async () => (await ben.getWorkflow('inspection')).hash === hash);
  assert.deepEqual([await ben.getInstance(own), await ben.getWorkflow('diary')], [undefined, undefined]);
  await assert.rejects(ben.shareWorkflow('inspection', false), /Only an operator/);
});

test('what travels for one answer does not grow with the history', async (t) => {
  const team = await createTeam(t, couch, { workflows: [rounds] });
  const office = await team.addOffice();
  const { admin } = team;
  let sent = 0;
  for (const device of [office, admin]) {
    device.intercept = (url, init, send) => {
      if (url.endsWith('_bulk_docs') && !init.body.includes('"list:')) sent += init.body.length;
      return send();
    };
  }
  async function bytesAfter(answers) {
    admin.goOffline();
    const id = await admin.begin('rounds');
    for (let count = 0; count < answers; count++) await admin.complete(id, 'again', { note: 'on' });
    admin.goOnline();
    await atHome(office, id);
    await admin.inState('in-step');
    sent = 0;
    await admin.complete(id, 'again', { note: 'on' });
    await admin.inState('in-step');
    return sent;
  }
  const [early, late] = [await bytesAfter(5), await bytesAfter(600)];
  assert.ok(early > 0 && late < 1.1 * early, `${late} bytes after ${early}`);
});

test('nor does it grow with the steps that have computed since the last answer', async (t) => {
  const team = await createTeam(t, couch, { workflows: [LONG_RUNNING] });
  const [office, { admin }] = [await team.addOffice(), team];
  async function bytesAfter(entries) {
    const id = await office.begin(LONG_RUNNING.id, { entries });
    let sent = 0;
    admin.intercept = (url, init, send) => {
      if (url.endsWith('_bulk_docs')) sent += init.body.length;
      return send();
    };
    await admin.complete(id, 'review', { review: true });
    await admin.inState('in-step');
    return sent;
  }
  const [early, late] = [await bytesAfter(10), await bytesAfter(300)];
  assert.ok(early > 0 && late < 1.1 * early, `${late} bytes after ${early}`);
});

test('a new phone reads the running instances and no finished one, and keeps only what it took part in', async (t) => {
  const team = await createTeam(t, couch, { workflows: [rounds] });
  const office = await team.addOffice();
  const [finished, ...running] = [
    await office.begin('rounds'),
    await office.begin('rounds'),
    await office.begin('rounds'),
  ];
  await office.complete(finished, 'again', { note: 'stop' });
  await team.admin.inState('in-step');
  await ended(team.admin, finished);
  await office.syncTeam();
  const { rows } = await couch.ask('GET', `${team.database}/_all_docs`);
  const tagsIn = (text) => new Set(text.match(/log:\w{32}/g));
  assert.equal(tagsIn(JSON.stringify(rows)).size, 3);

  const ben = openDevice(team, { person: { name: 'Ben' } });
  let read = '';
  ben.intercept = async (_url, _init, send) => {
    const response = await send();
    read += await response.clone().text();
    return response;
  };
  await ben.joinTeam((await team.invite('Ben')).code);
  await ben.inState('in-step');
  assert.equal(tagsIn(read).size, 2);
  assert.deepEqual(new Set((await ben.listInstances()).items.map(({ id }) => id)), new Set(running));

  await ben.complete(running[0], 'again', { note: 'stop' });
  await office.complete(running[1], 'again', { note: 'stop' });
  await eventually(async () => !(await ben.getInstance(running[1])));
  await ben.inState('in-step');
  assert.equal((await ben.getInstance(running[0])).status, 'completed');
});

test('an operator reassigns and cancels from a phone, and a member may only take a task', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const office = await team.addOffice();
  const [olga, ben] = [await team.add('Olga', { role: 'operator' }), await team.add('Ben')];
  const instanceId = await office.begin('inspection');
  const [{ visit }] = await Promise.all([ben.task(instanceId, 'inspect'), olga.task(instanceId, 'inspect')]);
  const heldBy = (name) =>
    eventually(async () => (await olga.getInstance(instanceId)).state.activeBranches[0].task.assignee === name);
  await ben.operate({ instanceId, type: 'assign', visit, to: 'Ben', by: ben.person });
  await heldBy('Ben');
  await assert.rejects(ben.operate({ instanceId, type: 'cancel', by: ben.person }), /Only an operator/);
  await assert.rejects(olga.operate({ instanceId, type: 'fire', join: 'none', by: olga.person }), { code: 'NOT_OPEN' });
  assert.equal(
    (await olga.operate({ instanceId, type: 'assign', visit, to: 'Ines', reassign: true, by: olga.person })).pending,
    true,
  );
  await heldBy('Ines');
  await assert.rejects(olga.deleteInstance(instanceId), /is the team’s/);
  await olga.operate({ instanceId, type: 'cancel', by: olga.person });
  await eventually(async () => (await office.getInstance(instanceId)).status === 'cancelled');
});

test('an operator moves an instance to a new version from a phone, and an answer under the old one still counts', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const { admin } = team;
  const [office, ben] = [await team.addOffice(), await team.add('Ben')];
  const instanceId = await office.begin('inspection');
  await Promise.all([admin.task(instanceId, 'inspect'), ben.task(instanceId, 'inspect')]);
  ben.goOffline();
  await ben.complete(instanceId, 'inspect', { note: 'Under the old version' });
  const { hash: to } = await admin.publishWorkflow({ ...inspection, name: 'Boiler check' });
  assert.equal((await admin.migrate({ id: 'move', instanceId, to, by: admin.person })).pending, true);
  await admin.inState('in-step');
  assert.equal((await admin.getInstance(instanceId)).workflowHash, to);
  ben.goOnline();
  await office.task(instanceId, 'mend');
  await ben.inState('in-step');
  assert.equal((await ben.getInstance(instanceId)).workflowHash, to);
});

test('the office’s own action runs there, for an instance that a phone started', async (t) => {
  const team = await createTeam(t, couch, { workflows: [ordering] });
  const keys = [];
  const office = await team.addOffice({ actions: { order: { run: async ({ key }) => void keys.push(key) } } });
  const ben = await team.add('Ben');
  ben.goOffline();
  const id = await ben.begin('ordering');
  await ben.complete(id, 'approve');
  ben.goOnline();
  await Promise.all([ended(office, id), ended(ben, id)]);
  assert.equal(keys.length, 1);
});

async function pass(team, time) {
  team.clock.offset += time;
  for (const device of team.devices) await device.wake();
}

const isHeld = async (office, id) =>
  (await office.syncTeam()) && (await office.getInstance(id)).deadlines.some(({ held }) => held);

test('a deadline fires once each device that could answer has been heard from, and counts a timely answer', async (t) => {
  const team = await createTeam(t, couch, { workflows: [timed] });
  const office = await team.addOffice();
  const [ben, mona] = [await team.add('Ben', FITTER), await team.add('Mona')];
  const [answered, missed] = [await office.begin('timed'), await office.begin('timed')];
  await Promise.all([ben.task(answered, 'mend'), ben.task(missed, 'mend')]);
  for (const device of [ben, mona]) device.goOffline();
  await ben.complete(answered, 'mend');
  await pass(team, 2 * HOUR);
  assert.ok(await isHeld(office, missed));
  ben.goOnline();
  await ended(office, answered);
  await office.task(missed, 'escalate');
});

test('a deadline waits a day for a silent device, whose answer then shows as given in time', async (t) => {
  const team = await createTeam(t, couch, { workflows: [timed] });
  const office = await team.addOffice();
  const ben = await team.add('Ben', FITTER);
  const id = await office.begin('timed');
  await ben.task(id, 'mend');
  ben.goOffline();
  await ben.complete(id, 'mend', { note: 'Done by noon' });
  await pass(team, DAY);
  assert.ok(await isHeld(office, id));
  await pass(team, 2 * HOUR);
  await office.task(id, 'escalate');
  ben.goOnline();
  const aside = await eventually(async () => (await ben.getExchangeStatus(id)).setAside[0]);
  assert.match(aside.reason.message, /^Given in time, not counted/);
  assert.equal(aside.values.note, 'Done by noon');
});

test('a vote waits for a silent voter for as long as it takes', async (t) => {
  const team = await createTeam(t, couch, { workflows: [motion] });
  const office = await team.addOffice();
  const [ben, cara] = [await team.add('Ben'), await team.add('Cara')];
  const id = await office.begin('motion');
  await cara.task(id, 'cara');
  cara.goOffline();
  await ben.complete(id, 'ben', { vote: 'yes' });
  await ben.inState('in-step');
  await pass(team, 9 * DAY);
  assert.ok(await isHeld(office, id));
  cara.goOnline();
  await office.task(id, 'minutes');
});

test('files still merge while the server is out of reach, and nothing counts twice afterwards', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const office = await team.addOffice();
  const ben = await team.add('Ben', FITTER);
  const id = await ben.begin('inspection');
  await atHome(office, id);
  await ben.complete(id, 'inspect');
  await ben.inState('in-step');
  for (const device of [office, ben]) device.goOffline();
  await ben.complete(id, 'mend');
  const report = await office.importFiles([(await ben.exportInstances([id])).blob]);
  assert.equal(report.files[0].error, undefined);
  await office.task(id, 'approve');
  await ben.importFiles([(await office.exportInstances([id])).blob]);
  assert.deepEqual((await ben.getExchangeStatus(id)).pending, []);
  for (const device of [office, ben]) device.goOnline();
  await team.admin.task(id, 'approve');
  assert.deepEqual((await office.getExchangeStatus(id)).setAside, []);
});

test('of several tabs one syncs for all, and another goes on when it closes', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const office = await team.addOffice();
  const first = await team.add('Ben', FITTER);
  const second = openDevice(team, { store: first.store, person: first.person });
  await second.syncTeam();
  const id = await first.begin('inspection');
  await atHome(office, id);
  await second.close();
  await first.complete(id, 'inspect');
  await office.task(id, 'mend');
});

test('a device that is in no team loads nothing for one, and makes no request', async () => {
  const fail = () => assert.fail('It was called.');
  const device = openDevice({ devices: [], clock: { offset: 0 } }, { team: fail, network: { fetch: fail } });
  await device.publishWorkflow(inspection);
  await device.complete(await device.begin('inspection'), 'inspect');
  assert.deepEqual(
    [await device.getTeamStatus(), await device.syncTeam(), await device.getAttachment('0')],
    [undefined, undefined, undefined],
  );
  await device.close();
});
