import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { sharedCouch } from '../support/couchdb.js';
import { backUp, copyOf, createTeam, eventually, openDevice, restore, wipe } from '../support/team.js';
import { rounds } from './workflows.js';

const couch = await sharedCouch(after);

const notesAt = async (device, id) =>
  (await device.getInstance(id))
    ? (await device.listHistory(id)).items.flatMap(({ output }) => output?.note ?? [])
    : [];
const hasNotes = (device, id, notes) =>
  eventually(async () => String(await notesAt(device, id)) === String(notes), `the notes ${notes}`);

/** An office, a phone, and an instance with one confirmed answer. */
async function atWork(t) {
  const team = await createTeam(t, couch, { workflows: [rounds] });
  const [office, ben] = [await team.addOffice(), await team.add('Ben')];
  const id = await office.begin('rounds');
  await confirmed(ben, id, 'one');
  return { team, office, ben, id };
}

async function confirmed(device, id, note) {
  await device.complete(id, 'again', { note });
  await device.inState('in-step');
}

test('a server that lost everything is filled again by the devices, once an admin gives the recovery key', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  await wipe(couch, team.database);
  await ben.complete(id, 'again', { note: 'two' });
  await ben.inTrouble('no-account');
  assert.deepEqual(await team.again({ recoveryKey: team.recoveryKey }), {});
  assert.equal((await team.admin.previewTeamCode(team.recoveryKey)).teamName, 'Northern crew');
  await team.admin.joinTeam(team.recoveryKey);
  for (const device of [office, ben]) await device.syncTeam();
  await hasNotes(office, id, ['one', 'two']);
  await hasNotes(await team.add('Cara'), id, ['one', 'two']);
});

test('a server that was restored from an old backup gets back what it lost', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const docs = await backUp(couch, team);
  const cara = await team.add('Cara');
  await confirmed(ben, id, 'two');
  const later = await office.begin('rounds');
  await ben.task(later, 'again');
  for (const device of team.devices) device.goOffline();
  await restore(couch, team, docs);
  for (const device of team.devices) device.goOnline();
  await hasNotes(cara, id, ['one', 'two']);
  await office.syncTeam();
  await office.close();
  const dev = await team.add('Dev');
  await hasNotes(dev, id, ['one', 'two']);
  await dev.task(later, 'again');
});

test('an office that was restored along with its server gets its confirmed answers back from the phones', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const [docs, store] = [await backUp(couch, team), await copyOf(office)];
  await confirmed(ben, id, 'two');
  const later = await ben.begin('rounds');
  await confirmed(ben, later, 'new');
  for (const device of team.devices) device.goOffline();
  await office.close();
  await restore(couch, team, docs);
  const restored = openDevice(team, { store });
  await restored.inState('in-step');
  ben.goOnline();
  await hasNotes(restored, id, ['one', 'two']);
  await hasNotes(restored, later, ['new']);
  await confirmed(ben, later, 'more');
  await hasNotes(restored, later, ['new', 'more']);
});

test('an instance that began and finished since the backup of office and server comes back from a phone', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const [docs, store] = [await backUp(couch, team), await copyOf(office)];
  const later = await ben.begin('rounds');
  await confirmed(ben, later, 'stop');
  for (const device of team.devices) device.goOffline();
  await office.close();
  await restore(couch, team, docs);
  ben.goOnline();
  await ben.syncTeam();
  const restored = openDevice(team, { store });
  await hasNotes(restored, later, ['stop']);
  await eventually(() => store.transact('read', (tx) => tx.table('team').get(['finished', later])), 'handing it on');
  await confirmed(ben, id, 'two');
});

test('a place in the feed that was spoilt on its way only has the feed read again', async (t) => {
  const { office, ben, id } = await atWork(t);
  for (const spoil of [
    (place) => `x${place}`,
    (place) => place.replace(/(-.{20})./, '$1_'),
    (place) => place.slice(0, -9),
  ]) {
    ben.intercept = async (url, _, send) => {
      if (!url.includes('_changes')) return send();
      ben.intercept = undefined;
      const page = await (await send()).json();
      return Response.json({ ...page, last_seq: spoil(page.last_seq) });
    };
    await ben.syncTeam();
    await ben.syncTeam();
    const notes = [...(await notesAt(office, id)), 'more'];
    await office.complete(id, 'again', { note: 'more' });
    await hasNotes(ben, id, notes);
  }
});

test('of two offices the earlier stops, and what it did alone is not lost', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const other = await office.begin('rounds');
  await ben.task(other, 'again');
  const store = await copyOf(office);
  office.goOffline();
  const second = openDevice(team, { store });
  await office.complete(other, 'again', { note: 'alone' });
  await office.complete(id, 'again', { note: 'rival' });
  await confirmed(ben, id, 'two');
  office.goOnline();
  await office.inTrouble('other-office');
  for (const device of [second, ben, office]) await hasNotes(device, other, ['alone']);
  await eventually(
    async () => (await second.getExchangeStatus(id)).setAside.length === 1,
    'a verdict on the second answer',
  );
  const notes = await notesAt(second, id);
  for (const device of [ben, office]) await hasNotes(device, id, notes);
  assert.deepEqual([(await office.getInstance(id)).home, (await second.getInstance(id)).home], [false, true]);
});

test('a new office takes over from one that is lost, and the recovery key replaces a lost admin', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const lost = [await office.id(), await team.admin.id()];
  await Promise.all([office.close(), team.admin.close()]);
  await ben.complete(id, 'again', { note: 'two' });
  const admin = openDevice(team);
  await assert.rejects(admin.joinTeam(team.recoveryKey), /name is needed/);
  await admin.joinTeam(team.recoveryKey, { name: 'Ada Quennell' });
  await admin.inState('in-step');
  for (const device of lost) await admin.editRoster({ type: 'remove-device', id: device });
  const next = await team.join(await admin.inviteToTeam({ people: [], office: true }));
  await ben.inState('in-step');
  assert.deepEqual(await notesAt(next, id), ['one', 'two']);
  assert.equal((await admin.getTeam()).people.length, 2);
});

test('a server that drops, repeats and reorders only delays work', async (t) => {
  const { office, ben, id } = await atWork(t);
  let isDropping = true;
  const kept = [];
  office.intercept = (url, init, send) => {
    if (!isDropping || !url.endsWith('_bulk_docs')) return send();
    kept.push(() => fetch(url, { ...init, signal: null }));
    return Response.json([], { status: 201 });
  };
  for (const note of ['two', 'three']) {
    await office.complete(id, 'again', { note });
    await office.inState('in-step');
  }
  isDropping = false;
  await office.complete(id, 'again', { note: 'four' });
  await hasNotes(ben, id, ['one', 'two', 'three', 'four']);
  for (const post of [...kept.toReversed(), ...kept]) await post();
  await confirmed(ben, id, 'five');
  for (const device of [office, ben]) await hasNotes(device, id, ['one', 'two', 'three', 'four', 'five']);
});

test('the status names the cause, and work goes once that is gone', async (t) => {
  const { team, office, ben, id } = await atWork(t);
  const faults = {
    'server-full': () => Response.json({ error: 'insufficient_storage' }, { status: 507 }),
    unreachable: () => Promise.reject(new TypeError('fetch failed')),
    'server-error': () => new Response('<h1>Log in to this network</h1>'),
  };
  await ben.task(id, 'again');
  for (const [cause, fault] of Object.entries(faults)) {
    ben.intercept = fault;
    assert.equal((await ben.syncTeam()).trouble.cause, cause);
  }
  await ben.complete(id, 'again', { note: 'two' });
  ben.intercept = undefined;
  await ben.wake();
  await hasNotes(office, id, ['one', 'two']);
  await wipe(couch, team.database, { accounts: false });
  // A request that the deletion catches under way may fail in any manner, so it is the next one that tells.
  await ben.syncTeam();
  await ben.inTrouble('no-database');
  await ben.leaveTeam();
  assert.deepEqual([await ben.getTeamStatus(), await notesAt(ben, id)], [undefined, ['one', 'two']]);
});
