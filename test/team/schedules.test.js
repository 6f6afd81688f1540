import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { sharedCouch } from '../support/couchdb.js';
import { temporaryFolder } from '../support/folders.js';
import { startKeep } from '../support/keep.js';
import { edge, task } from '../support/nodes.js';
import { copyOf, createTeam, eventually, openDevice } from '../support/team.js';
import { DAY } from '../support/time.js';

const couch = await sharedCouch(after);

const CHECK = {
  id: 'check',
  name: 'Check',
  nodes: [{ id: 'start', type: 'start' }, task('inspect'), { id: 'end', type: 'end' }],
  edges: [edge('start', 'inspect'), edge('inspect', 'end')],
};
const SCAFFOLDS = {
  id: 'scaffolds',
  name: 'Scaffolds',
  columns: [{ name: 'tag', label: 'Tag', type: 'text' }],
  key: ['tag'],
  label: 'tag',
  rows: [['S1'], ['S2']],
};

const dateIn = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);
const FIRST = dateIn(-1);

/** Weekly from yesterday, so that no date opens or closes while a test runs. */
async function schedule({ admin }, more) {
  await admin.saveList(SCAFFOLDS);
  const timing = { repeat: { unit: 'day', every: 7 }, time: '00:00', timeZone: 'UTC', from: FIRST };
  const plan = { workflowId: 'check', name: 'Weekly check', listId: 'scaffolds', timing, ...more };
  return (await admin.saveSchedule({ plan, by: admin.person })).id;
}

const shows = (device, expected) =>
  eventually(async () => {
    const { items } = await device.listOccurrences({ from: FIRST, to: dateIn(7) });
    return items.map(({ status, instances }) => `${status} ${instances.length}`).join(', ') === expected;
  }, expected);

test('two phones that do one occurrence offline both keep their work, and every device counts it once', async (t) => {
  const team = await createTeam(t, couch, { workflows: [CHECK] });
  const office = await team.addOffice();
  const [ann, ben, cat] = [await team.add('Ann'), await team.add('Ben'), await team.add('Cat')];
  const scheduleId = await schedule(team);
  for (const phone of [ann, ben]) {
    await shows(phone, 'due 0, due 0, upcoming 0, upcoming 0');
    phone.goOffline();
  }
  await assert.rejects(ann.saveSchedule({ scheduleId, state: 'ended' }), { code: 'NOT_ALLOWED' });
  for (const phone of [ann, ben]) {
    const { instanceId } = await phone.startOccurrence({ scheduleId, date: FIRST, row: 'S1', by: phone.person });
    await phone.complete(instanceId, 'inspect');
  }
  for (const phone of [ann, ben]) phone.goOnline();
  for (const device of [office, ann, ben, cat]) await shows(device, 'done 2, due 0, upcoming 0, upcoming 0');

  await office.syncTeam();
  await shows(await team.add('Dan'), 'done 2, due 0, upcoming 0, upcoming 0');

  team.clock.offset += 7 * DAY;
  const { instanceId } = await ann.startOccurrence({ scheduleId, date: dateIn(6), row: 'S2', by: ann.person });
  await shows(office, 'done 2, missed 0, due 0, due 1');
  await office.syncTeam();
  const eve = await team.add('Eve');
  await eve.task(instanceId, 'inspect');
  await shows(eve, 'unknown 0, unknown 0, due 0, due 1');
});

test('only the office starts a schedule that has no person', async (t) => {
  const team = await createTeam(t, couch, { workflows: [CHECK] });
  const office = await team.addOffice();
  const ann = await team.add('Ann');
  await schedule(team, { automatic: true });
  await shows(ann, 'due 1, due 1, upcoming 0, upcoming 0');

  team.clock.offset += 7 * DAY;
  for (const device of [team.admin, ann, office]) await device.idle();
  for (const device of [team.admin, ann, office]) await shows(device, 'missed 1, missed 1, due 1, due 1');
  assert.deepEqual(
    (await office.listInstances()).items.map(({ home }) => home),
    [true, true, true, true],
  );
  assert.equal((await team.admin.listSchedules())[0].starter, 'office');
});

test('two copies of an office that cannot see each other start the very same instances', async (t) => {
  const team = await createTeam(t, couch, { workflows: [CHECK] });
  const office = await team.addOffice();
  const ann = await team.add('Ann');
  await schedule(team, { automatic: true });
  await shows(ann, 'due 1, due 1, upcoming 0, upcoming 0');
  const twin = openDevice(team, { store: await copyOf(office) });
  for (const device of [twin, office]) device.goOffline();

  team.clock.offset = Date.parse(dateIn(6)) + 1000 - Date.now();
  for (const device of [twin, office]) await device.idle();
  const idsAt = async (device) => (await device.listInstances()).items.map(({ id }) => id).toSorted();
  assert.deepEqual(await idsAt(twin), await idsAt(office));
  for (const device of [twin, office]) device.goOnline();
  await shows(ann, 'missed 1, missed 1, due 1, due 1');
  const { items } = await ann.listOccurrences({ from: dateIn(6), to: dateIn(6) });
  await ann.complete(items[0].instances[0].id, 'inspect');
  await shows(team.admin, 'missed 1, missed 1, done 1, due 1');
});

test('`anabranch keep` starts a schedule that has no person', async (t) => {
  const team = await createTeam(t, couch, { workflows: [CHECK] });
  const { code } = await team.admin.inviteToTeam({ people: [], label: 'Office', office: true });
  await startKeep(t, [temporaryFolder(), '--join', code]).inStep();
  await schedule(team, { automatic: true });
  await shows(team.admin, 'due 1, due 1, upcoming 0, upcoming 0');
  assert.ok((await team.admin.listInstances()).items.every(({ home }) => !home));
});
