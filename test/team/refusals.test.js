import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { signHeld } from '../../dist/lib/runtime/signing/commands.js';
import { openLetter, sealLetter } from '../../dist/lib/team/sync/letters.js';
import { sharedCouch } from '../support/couchdb.js';
import { createTeam, eventually, openDevice } from '../support/team.js';
import { DAY } from '../support/time.js';
import { believing, entryBy, insideOf } from './dishonest.js';
import { inspection, rounds } from './workflows.js';

const couch = await sharedCouch(after);
const MANAGER = { groups: ['managers'] };

const crew = (t) => createTeam(t, couch, { workflows: [inspection, rounds] });
const asideAt = (device, id) => eventually(async () => (await device.getExchangeStatus(id)).setAside[0], 'a verdict');
const notesAt = async (device, id) => (await device.listHistory(id)).items.flatMap(({ output }) => output?.note ?? []);
const fileOf = async (device, id) => (await device.exportInstances([id])).blob;

async function awaitingApproval(team, office) {
  const id = await office.begin('inspection');
  await office.complete(id, 'inspect');
  await office.complete(id, 'mend', {}, { onBehalfOf: 'A fitter' });
  return id;
}

test('a removed device loses the server and the new key, and its later answers need consent', async (t) => {
  const team = await crew(t);
  const { admin } = team;
  const office = await team.addOffice();
  const [ben, cara] = [await team.add('Ben'), await team.add('Cara')];
  const id = await office.begin('rounds');
  await ben.complete(id, 'again', { note: 'before' });
  await ben.inState('in-step');
  await admin.syncTeam();
  const bensKeys = await insideOf(ben);
  await admin.editRoster({ type: 'remove-device', id: await ben.id() });
  await ben.isRemoved();
  await assert.rejects(bensKeys.mailbox.ids(['log:']), { trouble: 'removed' });

  await eventually(async () => (await office.getTeam()).devices.some(({ removedAt }) => removedAt));
  const { last_seq: since } = await couch.ask('GET', `${team.database}/_changes`);
  await ben.complete(id, 'again', { note: 'after' });
  const file = await fileOf(ben, id);
  const [item] = (await office.importFiles([file])).items;
  assert.match([...item.sentences, ...(item.doubts ?? [])].join(' '), /removed from the team/);
  assert.deepEqual(await notesAt(office, id), ['before']);
  await office.importFiles([file], { choices: { [item.key]: ['accept-doubted'] } });
  await eventually(async () => (await notesAt(cara, id)).includes('after'));

  const { results } = await couch.ask('GET', `${team.database}/_changes?include_docs=true&since=${since}`);
  const letters = results.filter(({ id: name }) => name.startsWith('log:'));
  assert.ok(letters.length > 0 && letters.every(({ doc }) => !bensKeys.keyring.has(doc.key)));
});

test('an invitation works once, and not after it has expired or been withdrawn', async (t) => {
  const team = await crew(t);
  const [used, late, withdrawn] = [
    await team.invite('Ben'),
    await team.invite('Cara', { validFor: DAY }),
    await team.invite('Dev'),
  ];
  const stranger = openDevice(team);
  const wrapped = `> https://app.example/#/join/${used.code.slice(0, 30)}\n> ${used.code.slice(30)}.`;
  assert.deepEqual((await stranger.previewTeamCode(wrapped)).people, ['Ben']);
  await assert.rejects(stranger.joinTeam(used.code.slice(0, -5)), /cut short/);
  await team.join(used);
  await assert.rejects(stranger.joinTeam(used.code), /used on another device/);
  await team.admin.editRoster({ type: 'revoke-invitation', id: withdrawn.id });
  await team.admin.syncTeam();
  await assert.rejects(stranger.joinTeam(withdrawn.code), /withdrawn/);

  // The newcomer's clock is put back, so it is the admin's device that must notice.
  team.admin.goOffline();
  const slow = openDevice(team, { now: Date.now });
  team.clock.offset += 2 * DAY;
  await assert.rejects(stranger.joinTeam(late.code), /expired/);
  await slow.joinTeam(late.code);
  team.admin.goOnline();
  await team.admin.refuses(/“Cara” was not let in. This invitation has expired/);
  await slow.inTrouble('invitation-expired');
  assert.equal(await stranger.getTeamStatus(), undefined);
});

test('a device that left and asks to come back is let in as soon as its old place is removed', async (t) => {
  const team = await createTeam(t, couch);
  const ben = await team.add('Ben');
  await ben.leaveTeam();
  await ben.joinTeam((await team.invite('Ben')).code);
  await team.admin.refuses(/on the roster already/);
  await team.admin.editRoster({ type: 'remove-device', id: await ben.id() });
  await ben.inState('in-step');
});

test('of two devices that redeem one invitation, the office lets in the first', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const { code } = await team.invite('Ben');
  for (const device of [team.admin, office]) device.goOffline();
  const devices = [openDevice(team), openDevice(team)];
  for (const device of devices) await device.joinTeam(code);
  office.goOnline();
  const statuses = await eventually(async () => {
    const all = await Promise.all(devices.map((device) => device.getTeamStatus()));
    const told = all.map(({ state, trouble }) => trouble?.cause ?? state);
    return told.every((each) => each !== 'joining' && each !== 'catching-up') && told;
  });
  assert.deepEqual(new Set(statuses), new Set(['in-step', 'invitation-used']));
});

test('a member cannot answer as another, with a group that they lack, or for another', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  await team.add('Mona', MANAGER);
  let ben = await team.add('Ben');
  const first = await awaitingApproval(team, office);
  await assert.rejects(ben.complete(first, 'approve', {}, { by: { name: 'Mona', ...MANAGER } }), /does not list Mona/);
  await assert.rejects(ben.complete(first, 'approve', {}, { by: { name: 'Ben', ...MANAGER } }), {
    code: 'NOT_IN_AUDIENCE',
  });

  const poses = [
    { person: { name: 'Mona', ...MANAGER, role: 'member' }, cause: /does not list Mona/ },
    { person: { name: 'Ben', ...MANAGER, role: 'member' }, cause: /managers/ },
    { person: { name: 'Ben', groups: [], role: 'operator' }, more: { onBehalfOf: 'Mona' }, cause: /Only an operator/ },
  ];
  for (const { person, more, cause } of poses) {
    const id = await awaitingApproval(team, office);
    await ben.task(id, 'approve');
    ben = await believing(team, ben, [{ id: 'posed', ...person }]);
    await ben.complete(id, 'approve', {}, more);
    ben.goOnline();
    assert.match((await asideAt(office, id)).reason.message, cause);
    assert.equal((await office.getInstance(id)).status, 'waiting');
  }
});

test('the office does not take an instance in which its starter answered as someone else', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const ben = await believing(team, await team.add('Ben'), [
    { id: 'posed', name: 'Ben', groups: ['fitters', 'managers'], role: 'member' },
  ]);
  const id = await ben.begin('inspection');
  for (const step of ['inspect', 'mend', 'approve']) await ben.complete(id, step);
  ben.goOnline();
  await office.refuses(/did not take over.*fitters/);
  assert.equal((await office.getInstance(id)).home, false);
});

test('a member cannot seize an instance, by the server or by file', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const [honest, cara] = [await team.add('Ben'), await team.add('Cara')];
  const id = await honest.begin('rounds');
  await eventually(async () => (await honest.getExchangeStatus(id)).epoch === 2);
  await assert.rejects(honest.takeOver(id), /Only the office or an admin/);
  const ben = await believing(team, honest, [{ id: 'posed', name: 'Ben', groups: [], role: 'admin' }]);
  await ben.takeOver(id);
  await ben.complete(id, 'again', { note: 'stop' });
  await office.importFiles([await fileOf(ben, id)]);
  ben.goOnline();
  for (const device of [office, cara]) {
    await device.refuses(/no right to be/);
    assert.deepEqual(
      [(await device.getInstance(id)).status, (await device.getExchangeStatus(id)).epoch],
      ['waiting', 2],
    );
  }
});

test('a member cannot change the roster or the accounts, in their own name or an admin’s', async (t) => {
  const team = await crew(t);
  const ben = await team.add('Ben');
  const promotion = { type: 'person', person: { id: 'id-of-Ben', name: 'Ben', groups: [], role: 'admin' } };
  await assert.rejects(ben.editRoster(promotion), /Only an admin/);
  await assert.rejects(ben.inviteToTeam({ people: ['id-of-Ben'] }), /Only an admin/);
  const inside = await insideOf(ben);
  await inside.mailbox.post([
    await entryBy(inside, promotion),
    await entryBy(inside, promotion, await team.admin.id()),
  ]);
  await team.admin.refuses(/Only an admin/);
  await team.admin.refuses(/not signed by the device in whose name/);
  assert.equal((await team.admin.getTeam()).people.find(({ name }) => name === 'Ben').role, 'member');

  const { couch: server } = inside.mailbox;
  const account = { type: 'user', name: 'extra', password: 'secret', roles: [`${team.database}.steward`] };
  await assert.rejects(server.send('PUT', '_users/org.couchdb.user:extra', { json: account }));
  const [entry] = await inside.mailbox.under(['roster:']);
  for (const changed of [
    { ...entry, data: '' },
    { ...entry, _deleted: true },
  ]) {
    await assert.rejects(inside.mailbox.post([changed]), ({ fact }) =>
      /never changed or deleted/.test(fact.params.detail),
    );
  }
});

test('a removed admin cannot go on from the old roster, even with the server’s help', async (t) => {
  const team = await crew(t);
  const [dev, ben] = [await team.add('Dev', { role: 'admin' }), await team.add('Ben')];
  await dev.syncTeam();
  const before = await insideOf(dev);
  await team.admin.editRoster({ type: 'remove-person', id: 'id-of-Dev' });
  await dev.isRemoved();
  const promotion = { type: 'person', person: { id: 'id-of-Ben', name: 'Ben', groups: [], role: 'admin' } };
  await couch.ask('POST', team.database, await entryBy(before, promotion));
  await team.admin.refuses(/made on an old roster/);
  const newcomer = await team.add('Cara');
  for (const device of [team.admin, ben, newcomer]) {
    await device.syncTeam();
    assert.deepEqual(
      (await device.getTeam()).people.map(({ name, role }) => `${name} ${role}`),
      ['Ada Quennell admin', 'Ben member', 'Cara member'],
    );
  }
});

test('of two edits at once a removal wins, and the key that follows is kept from both removed devices', async (t) => {
  const team = await crew(t);
  const { admin } = team;
  const [dev, ben, cara] = [await team.add('Dev', { role: 'admin' }), await team.add('Ben'), await team.add('Cara')];
  await dev.syncTeam();
  for (const device of [admin, dev]) device.goOffline();
  await admin.editRoster({ type: 'remove-person', id: 'id-of-Ben' });
  await dev.editRoster({ type: 'person', person: { id: 'id-of-Ben', name: 'Benjamin', groups: [], role: 'admin' } });
  await dev.editRoster({ type: 'remove-device', id: await cara.id() });
  for (const device of [admin, dev]) device.goOnline();
  for (const device of [ben, cara]) await device.isRemoved();
  await dev.task(await admin.begin('rounds'), 'again');
  assert.deepEqual(
    (await dev.getTeam()).people.map(({ name }) => name),
    ['Ada Quennell', 'Dev', 'Cara'],
  );

  const roster = (await couch.ask('GET', `${team.database}/_all_docs?include_docs=true`)).rows.map(({ doc }) => doc);
  const key = (await insideOf(admin)).sendingKey();
  for (const device of [ben, cara]) {
    const inside = await insideOf(device);
    await inside.takeEntries(roster);
    assert.ok(key && !inside.keyring.has(key));
  }
});

test('an answer that is changed by the server, or by a member who passes it on, is refused, and the true one counts', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const [ben, cara] = [await team.add('Ben'), await team.add('Cara')];
  const id = await office.begin('rounds');
  const [bens, caras] = [await insideOf(ben), await insideOf(cara)];
  let withheld;
  ben.intercept = (url, init, send) => {
    const [document] = url.endsWith('_bulk_docs') ? JSON.parse(init.body).docs : [];
    if (!document || withheld) return send();
    withheld = document;
    return send({ ...init, body: JSON.stringify({ docs: [{ ...document, data: `AAAA${document.data.slice(4)}` }] }) });
  };
  await ben.complete(id, 'again', { note: 'true' });
  await office.refuses(/changed on the server or on the way/);

  const { body } = (await openLetter(bens, withheld)).letter;
  const changed = body.pending.map((held) => ({ ...held, command: { ...held.command, output: { note: 'false' } } }));
  const signedAnew = await signHeld(
    caras.signer,
    id,
    changed.map((held) => ({ ...held, proof: { seq: 1 } })),
  );
  await caras.mailbox.post([
    await sealLetter(caras, { ...body, pending: changed }),
    await sealLetter(caras, { ...body, pending: signedAnew }),
  ]);
  await office.refuses(/Ben.*sign/);
  await office.refuses(/not signed by a device on the team’s roster/);
  assert.deepEqual(await notesAt(office, id), []);
  await ben.syncTeam();
  await ben.inState('in-step');
  assert.deepEqual(await notesAt(office, id), ['true']);
});
