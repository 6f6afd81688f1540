// What a device with real keys and a changed app must not get past the others.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { keyId } from '../../dist/lib/crypto/key-id.js';
import { createSecret } from '../../dist/lib/crypto/seal.js';
import { findStored } from '../../dist/lib/runtime/exchange/stored.js';
import { signHeld } from '../../dist/lib/runtime/signing/commands.js';
import { release, takeOver } from '../../dist/lib/snapshot/home.js';
import { documentOf, sealEntry } from '../../dist/lib/team/roster/documents.js';
import { teamKeyId, wrapKeys } from '../../dist/lib/team/roster/keyring.js';
import { sealLetter } from '../../dist/lib/team/sync/letters.js';
import { logLetter } from '../../dist/lib/team/sync/outgoing.js';
import { sharedCouch } from '../support/couchdb.js';
import { createTeam, eventually, openDevice } from '../support/team.js';
import { entryBy, insideOf } from './dishonest.js';
import { rounds } from './workflows.js';

const couch = await sharedCouch(after);
const crew = (t) => createTeam(t, couch, { workflows: [rounds] });

test('a command that is no answer does not get past the roster by naming a link', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const ben = await insideOf(await team.add('Ben'));
  const id = await office.begin('rounds');
  const stamp = { id: 'posed', at: Date.now(), by: { name: 'Ben' }, device: ben.id };
  const command = { type: 'cancel', ...stamp, link: ben.identity.signing };
  const pending = await signHeld(ben.signer, id, [{ clock: 9, command, proof: { seq: 1 } }]);
  await ben.mailbox.post([await sealLetter(ben, { kind: 'pending', instance: id, pending, files: [] })]);
  await office.syncTeam();
  assert.equal((await office.getInstance(id)).status, 'waiting');
  assert.match((await office.getExchangeStatus(id)).setAside[0].reason.message, /Only an operator/);
});

test('the starter of an instance cannot get it back from the office by releasing it to itself', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const phone = await team.add('Ben');
  phone.goOffline();
  const id = await phone.begin('rounds');
  const ben = await insideOf(phone);
  const { graph, record } = await ben.database.read((tx) => findStored(tx, id));
  phone.goOnline();
  await eventually(async () => (await phone.getExchangeStatus(id)).epoch === 2);

  const device = { id: ben.id, now: Date.now() };
  const roundTrip = (before) => takeOver(graph, release(before, device, ben.id), device);
  await ben.mailbox.post([await sealLetter(ben, await logLetter(ben, roundTrip(roundTrip(record))))]);
  await office.syncTeam();
  assert.deepEqual([(await office.getInstance(id)).home, (await office.getExchangeStatus(id)).epoch], [true, 2]);
  await office.refuses(/no right to be/);
});

test('the office accepts an instance that ended on a member’s device only if its log leads there', async (t) => {
  const team = await crew(t);
  const office = await team.addOffice();
  const phone = await team.add('Ben');
  phone.goOffline();
  const ben = await insideOf(phone);
  const postEnded = async (change) => {
    const id = await phone.begin('rounds');
    await phone.complete(id, 'again', { note: 'stop' });
    const { record } = await ben.database.read((tx) => findStored(tx, id));
    await ben.mailbox.post([await sealLetter(ben, await logLetter(ben, change(record)))]);
    await office.syncTeam();
    return office.getInstance(id);
  };
  assert.equal((await postEnded((record) => record)).status, 'completed');
  const madeUp = (record) => ({ ...record, state: { ...record.state, context: { note: 'approved' } } });
  assert.equal(await postEnded(madeUp), undefined);
  await office.refuses(/does not follow from its log/);
});

const losses = {
  'is removed': { type: 'remove-person', id: 'id-of-Dev' },
  'becomes a member': { type: 'person', person: { id: 'id-of-Dev', name: 'Dev', groups: [], role: 'member' } },
};

for (const [loses, edit] of Object.entries(losses)) {
  test(`the open invitations of an admin who ${loses} are withdrawn, and no others`, async (t) => {
    const team = await crew(t);
    const { admin } = team;
    const dev = await team.add('Dev', { role: 'admin' });
    const others = await team.invite('Cara');
    await dev.syncTeam();
    const ada = (await dev.getTeam()).people.find(({ name }) => name !== 'Dev' && name !== 'Cara');
    const { code } = await eventually(() => dev.inviteToTeam({ people: [ada.id] }));
    await admin.syncTeam();
    await admin.editRoster(edit);
    await admin.syncTeam();
    await assert.rejects(openDevice(team).joinTeam(code), /withdrawn/);
    await team.join(others);
  });
}

test('a key that a removed admin made is never the one in use, even if every other device was handed it', async (t) => {
  const team = await crew(t);
  const { admin } = team;
  const phone = await team.add('Dev', { role: 'admin' });
  await phone.syncTeam();
  const dev = await insideOf(phone);
  const secret = createSecret();
  const planted = await teamKeyId(secret);
  const { sealing } = dev.roster.devices.get(await admin.id());
  const wraps = { [keyId(sealing)]: await wrapKeys(new Map([[planted, secret]]), sealing) };
  await dev.mailbox.post([documentOf({ tag: '', key: '', data: '', wraps })]);
  await admin.syncTeam();
  await admin.editRoster({ type: 'remove-person', id: 'id-of-Dev' });
  await phone.isRemoved();

  // The first of its two backdated entries makes the second sort after the removal.
  const change = { type: 'remove', devices: [] };
  const first = await entryBy(dev, change);
  await dev.takeEntries([first]);
  const draft = { parents: [...dev.chain.heads], by: dev.id, at: Date.now(), change, key: 'own', recipients: [] };
  const { sealed } = await sealEntry(draft, dev.keys.signing, new Map([['own', secret]]));
  for (const document of [first, documentOf(sealed)]) await couch.ask('POST', team.database, document);
  await admin.syncTeam();
  const { chain, roster } = await insideOf(admin);
  assert.ok(roster.keys.includes(planted));
  assert.ok(![planted, undefined].includes(chain.currentKey()));
});
