// A team as it was stored with version 3 of the database, by fixtures/write-team.js. Its keys and accounts are the fixture's own, and guard nothing.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { folderStore, STORE_FILE } from '../../dist/lib/cli/keep/folder-store.js';
import { setUpTeam } from '../../dist/lib/team/setup.js';
import { sharedCouch } from '../support/couchdb.js';
import { temporaryFolder } from '../support/folders.js';
import { eventually, openDevice, wipe } from '../support/team.js';
import { DATABASE, networkTo } from './fixtures/address.js';

const couch = await sharedCouch(after);
const read = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

test('a stored team goes on from its server, its office’s folder, an invitation and its recovery key', async (t) => {
  const { writtenAt, recoveryKey, invitation, accounts, documents } = JSON.parse(read('team-v3.json'));
  const team = { devices: [], clock: { offset: writtenAt - Date.now() } };
  t.after(async () => {
    await Promise.all(team.devices.map((device) => device.close()));
    await wipe(couch, DATABASE);
  });
  await setUpTeam({ url: `${couch.url}/${DATABASE}`, admin: couch.admin, recoveryKey, sharesServer: true });
  await couch.ask('POST', '_users/_bulk_docs', { docs: accounts.map(({ _rev, ...account }) => account) });
  await couch.ask('POST', `${DATABASE}/_bulk_docs`, { docs: documents, new_edits: false });
  const open = (options) => openDevice(team, { network: networkTo(couch), ...options });

  const folder = temporaryFolder();
  writeFileSync(join(folder, STORE_FILE), gunzipSync(read('office-v3.sqlite.gz')));
  const office = open({ store: folderStore(folder) });
  assert.equal((await office.getInstance('boiler')).home, true);

  const ben = open({ person: { name: 'Ben', groups: ['fitters', 'managers'] } });
  await ben.joinTeam(invitation);
  await ben.complete('boiler', 'mend');
  await ben.complete('boiler', 'approve', { note: 'Sound' });
  await eventually(
    async () => (await office.getInstance('boiler')).status === 'completed',
    'the office to confirm both',
  );

  const admin = open();
  await admin.joinTeam(recoveryKey, { name: 'Ada' });
  await admin.inState('in-step');
  const { name, people, refusals } = await admin.getTeam();
  assert.deepEqual([name, people.map((person) => person.name).sort(), refusals], ['Northern crew', ['Ada', 'Ben'], []]);
  const { photo } = (await office.getInstance('boiler')).state.context;
  for (const device of [office, ben]) {
    assert.equal(new TextDecoder().decode(await eventually(() => device.getAttachment(photo.hash))), 'a leak');
  }
});
