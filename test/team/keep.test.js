// `anabranch keep`, as a process of its own.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { anabranch } from '../support/command.js';
import { sharedCouch } from '../support/couchdb.js';
import { temporaryFolder } from '../support/folders.js';
import { startHttpTarget } from '../support/http-target.js';
import { startKeep } from '../support/keep.js';
import { action, sketch } from '../support/sketch.js';
import { createTeam, eventually, wipe } from '../support/team.js';
import { inspection, ordering, rounds } from './workflows.js';

const couch = await sharedCouch(after);

async function addKeep(t, team, values = [], options = {}) {
  const { code } = await team.admin.inviteToTeam({ people: [], label: 'Office', office: true });
  const folder = join(temporaryFolder(), 'office');
  const keep = startKeep(t, [folder, '--join', code, ...values], options);
  await keep.inStep();
  return { keep, folder, code };
}

async function startTarget(t, replies) {
  const target = await startHttpTarget(replies);
  t.after(() => target.stop());
  return target;
}

const isFinished = (device, id) =>
  eventually(async () => (await device.getInstance(id))?.status === 'completed', 'the end of the instance');

test('the office goes on after a kill, and writes a finished instance with its photo, inside its folder', async (t) => {
  const team = await createTeam(t, couch, { workflows: [inspection] });
  const { keep, folder, code } = await addKeep(t, team);
  const ben = await team.add('Ben', { groups: ['fitters', 'managers'] });
  const { instanceId } = await ben.start({ id: '../../boiler', workflowId: 'inspection', by: ben.person });
  const { visit } = await ben.task(instanceId, 'inspect');
  const hash = await ben.putAttachment({ instanceId, visit }, new Blob(['a photo']));
  await ben.complete(instanceId, 'inspect', { photo: { hash, name: 'valve.jpg', type: 'image/jpeg', size: 7 } });
  await ben.inState('in-step');

  const second = startKeep(t, [folder]);
  assert.equal(await second.ended, 1);
  assert.match(second.output, /another office is running in it/);

  await keep.stop('SIGKILL');
  await ben.complete(instanceId, 'mend');
  await ben.complete(instanceId, 'approve', { note: 'Sound' });
  const again = startKeep(t, [folder, '--join', code]);
  await again.says(/is completed, and has gone to/);
  const [name, ...others] = readdirSync(join(folder, 'finished'));
  assert.deepEqual(others, []);
  const { status, stdout } = anabranch(['verify', join(folder, 'finished', name)]);
  assert.equal(status, 0, stdout);
  assert.match(stdout, /valve\.jpg.*its bytes match/);
  assert.match(stdout, /note: "Sound"/);
  assert.equal(await again.stop(), 0);
});

test('actions send only to the origins of this start, with secrets from the environment', async (t) => {
  const [erp, archive] = await Promise.all([startTarget(t), startTarget(t, [{ status: 503 }, {}])]);
  const calling = sketch(
    'start>pause>call>end',
    {
      pause: { type: 'wait', config: { duration: 'PT1S' } },
      call: action('http', { inputs: { url: `'${erp.origin}/call'` } }),
    },
    { id: 'calling' },
  );
  const module = join(temporaryFolder(), 'actions.mjs');
  writeFileSync(
    module,
    `export default { order: { originOf: () => '${erp.origin}', async run({ send }) {
      await send('${erp.origin}/order', { headers: { 'x-key': process.env.ORDER_KEY } }); } } };`,
  );
  const team = await createTeam(t, couch, { workflows: [calling, ordering] });
  const env = { ORDER_KEY: 'order-secret', ERP: 'Bearer erp-secret', ARCHIVE: 'Bearer archive-secret' };
  const allowing = ['--actions', module, '--allow', erp.origin, '--authorize', `${erp.origin}=ERP`];
  const posting = ['--post', `${archive.origin}/in`, '--authorize', `${archive.origin}=ARCHIVE`];
  const { keep, folder } = await addKeep(t, team, [...allowing, ...posting], { env });
  const ben = await team.add('Ben');
  await ben.complete(await ben.begin('ordering'), 'approve');
  await keep.says(/status 503[^]*has gone to/);
  const [refused, taken] = archive.requests;
  assert.equal(erp.requests[0].headers['x-key'], 'order-secret');
  assert.equal(taken.headers.authorization, 'Bearer archive-secret');
  assert.equal(taken.headers['idempotency-key'], refused.headers['idempotency-key']);
  const posted = join(temporaryFolder(), 'posted.json');
  writeFileSync(posted, taken.body);
  assert.equal(anabranch(['verify', posted]).status, 0);
  assert.doesNotMatch(taken.body + keep.output, /-secret/);
  await keep.stop();

  const strict = startKeep(t, [folder]);
  const id = await ben.begin('calling');
  await strict.says(/An action waits to send to http:\/\/127/);
  await strict.stop();
  assert.equal(erp.requests.length, 1);
  startKeep(t, [folder, ...allowing], { env });
  await isFinished(ben, id);
  assert.equal(erp.requests[1].headers.authorization, 'Bearer erp-secret');
});

test('the office fills a wiped server from its folder, and of two the later goes on', async (t) => {
  const team = await createTeam(t, couch, { workflows: [rounds] });
  const { keep, folder } = await addKeep(t, team);
  const ben = await team.add('Ben');
  const id = await ben.begin('rounds');
  await ben.complete(id, 'again', { note: 'one' });
  await ben.inState('in-step');
  await Promise.all([ben.close(), keep.stop()]);
  const copy = join(temporaryFolder(), 'copy');
  cpSync(folder, copy, { recursive: true });

  await wipe(couch, team.database, { accounts: false });
  await team.again();
  const first = startKeep(t, [folder]);
  await first.inStep();
  const cara = await team.add('Cara');
  await cara.task(id, 'again');
  assert.equal((await cara.getInstance(id)).state.context.note, 'one');

  const second = startKeep(t, [copy]);
  await first.says(/started a second time elsewhere/);
  await cara.complete(id, 'again', { note: 'stop' });
  await second.says(/has gone to/);
  assert.equal(existsSync(join(folder, 'finished')), false);

  await team.admin.editRoster({ type: 'remove-device', id: (await team.admin.getTeam()).office });
  await eventually(async () => (await team.admin.syncTeam()).state === 'in-step');
  await second.stop();
  const removed = startKeep(t, [copy]);
  assert.equal(await removed.ended, 1);
  assert.match(removed.output, /An admin has removed this device/);
});

test('keep names what is wrong with how it was called, and makes no folder', async (t) => {
  const folder = join(temporaryFolder(), 'office');
  const recoveryKey = `recovery.${Buffer.from(`${couch.url}/crew`).toString('base64url')}.${'A'.repeat(43)}`;
  const cases = [
    [[], 1, /holds no office/],
    [['--join', 'nonsense'], 1, /invitation/],
    [['--join', recoveryKey], 1, /That is the team’s recovery key/],
    [['--allow', 'http://127.0.0.1:1/api'], 2, /takes no path/],
    [['--allow', 'http://127.0.0.1:1', '--authorize', 'http://127.0.0.1:1=NOT_SET'], 2, /is not set/],
    [['--actions', join(folder, 'none.js')], 2, /cannot be loaded/],
  ];
  for (const [values, code, pattern] of cases) {
    const keep = startKeep(t, [folder, ...values]);
    assert.equal(await keep.ended, code, keep.output);
    assert.match(keep.output, pattern);
  }
  assert.equal(existsSync(folder), false);
});
