// The built app's worker in a team: under its content security policy, across origins, over IndexedDB.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Tab } from '../e2e/crash/tab.js';
import { sharedCouch } from '../support/couchdb.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { createTeam, eventually } from '../support/team.js';
import { inspection } from './workflows.js';

const couch = await sharedCouch(after);
const by = { name: 'Ben' };

async function valueOf(tab, method, ...values) {
  const { value, message } = await tab.call(method, ...values);
  assert.equal(message, undefined);
  return value;
}

const inStep = (tab) =>
  eventually(async () => (await valueOf(tab, 'getTeamStatus'))?.state === 'in-step', 'being in step');

test('a browser joins once CORS allows it, syncs from any tab, and goes on after being killed', async (t) => {
  const server = await startServer(t);
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const office = await team.addOffice();
  const { code } = await team.invite('Ben', { groups: ['fitters'] });
  const device = await openDevice(t, server);
  const first = await Tab.on(device.page);
  assert.equal(await valueOf(first, 'getTeamStatus'), undefined);
  assert.deepEqual(device.faults, []);

  device.allow(couch.url);
  assert.match((await first.call('joinTeam', code)).message, /does not allow this app’s address \(CORS\)/);
  await team.again({ origins: [server.url] });
  await valueOf(first, 'joinTeam', code);
  await inStep(first);

  const second = await Tab.on(await device.newTab());
  await inStep(second);
  const { hash: workflowHash } = await valueOf(first, 'getWorkflow', 'inspection');
  const { instanceId } = await valueOf(first, 'start', { id: 'started', workflowHash, inputs: {}, by });
  await eventually(async () => (await office.getInstance(instanceId))?.home, 'the hand-over');
  await second.page.close();
  const { visit } = await office.task(instanceId, 'inspect');
  await valueOf(first, 'answer', { id: 'inspected', instanceId, visit, output: {}, by });
  const mend = await office.task(instanceId, 'mend');
  await inStep(first);

  await valueOf(first, 'answer', { id: 'mended', instanceId, visit: mend.visit, output: {}, by });
  await device.kill();
  await device.open();
  await office.task(instanceId, 'approve');
  await inStep(await Tab.on(device.page));
});
