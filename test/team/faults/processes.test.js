// The faults that need real processes: a browser, `anabranch keep` and CouchDB, each killed while a write is under way.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Tab } from '../../e2e/crash/tab.js';
import { anabranch } from '../../support/command.js';
import { ownCouch } from '../../support/couchdb.js';
import { openDevice } from '../../support/device.js';
import { temporaryFolder } from '../../support/folders.js';
import { startHttpTarget } from '../../support/http-target.js';
import { startKeep } from '../../support/keep.js';
import { startServer } from '../../support/server.js';
import { action, sketch } from '../../support/sketch.js';
import { createTeam, eventually } from '../../support/team.js';
import { duringWrite, startProxy } from './proxy.js';
import { seeded } from './random.js';

const couch = await ownCouch(after);
const STEPS = ['first', 'second', 'third', 'fourth'];
const by = { name: 'Ben' };

test('a browser, the office and the server are killed in mid-write, and every answer and the action count once', async (t) => {
  const [server, proxy, client] = await Promise.all([
    startServer(t),
    startProxy(couch, seeded(1)),
    startHttpTarget([{ hang: true }, {}]),
  ]);
  t.after(() => [proxy.stop(), client.stop()]);
  const workflow = sketch(`start>${STEPS.join('>')}>tell>end`, {
    tell: action('http', { inputs: { url: `'${client.origin}/'`, method: "'POST'" } }),
  });
  const team = await createTeam(t, { ...couch, url: proxy.url }, { workflows: [workflow], origins: [server.url] });
  const { code } = await team.admin.inviteToTeam({ people: [], office: true });
  const folder = join(temporaryFolder(), 'office');
  const startOffice = () => startKeep(t, [folder, '--join', code, '--allow', client.origin]);
  let office = startOffice();
  const device = await openDevice(t, server);
  device.allow(proxy.url);
  let tab = await Tab.on(device.page);
  const valueOf = async (...call) => (await tab.call(...call)).value;
  const inStep = () =>
    eventually(async () => (await valueOf('getTeamStatus'))?.state === 'in-step', 'the phone to be in step');
  await office.inStep();
  await tab.call('joinTeam', (await team.invite('Ben')).code);
  await inStep();
  await team.admin.close();
  const { hash: workflowHash } = await valueOf('getWorkflow', workflow.id);
  const { instanceId } = await valueOf('start', { id: 'the-instance', workflowHash, inputs: {}, by });

  async function answer(id) {
    const [{ visit, nodeId }] = (await valueOf('getInstance', instanceId)).tasks;
    assert.equal(nodeId, id);
    return tab.call('answer', { id, instanceId, visit, output: {}, by });
  }

  /** Answers, and calls `kill` during the phone's write or, with `isVerdict`, during the office's that follows. */
  async function answerAndKill(id, kill, isVerdict = false) {
    await inStep();
    const fault = duringWrite(kill);
    const killed = new Promise((resolve) => {
      void proxy.arm({
        before: (request) => fault.before(request) && isVerdict === (request.headers.origin === undefined),
        strike: (...values) => fault.strike(...values).finally(resolve),
      });
    });
    await Promise.all([answer(id), killed]);
  }

  tab.doomed = true;
  await answerAndKill('first', () => device.kill());
  await device.open();
  tab = await Tab.on(device.page);

  await answerAndKill('second', () => office.stop('SIGKILL'), true);
  office = startOffice();
  await office.inStep();

  await answerAndKill('third', () => couch.stop?.());
  await couch.start?.();
  await tab.call('wake');

  await inStep();
  await answer('fourth');
  await eventually(() => client.requests.length > 0, 'the action');
  await office.stop('SIGKILL');
  await startOffice().says(/is completed/);

  const keys = client.requests.map(({ headers }) => headers['idempotency-key']);
  assert.deepEqual(keys, [keys[0], keys[0]]);
  const [path] = readdirSync(join(folder, 'finished')).map((name) => join(folder, 'finished', name));
  const { status, stdout } = anabranch(['verify', path]);
  assert.equal(status, 0, stdout);
  assert.deepEqual(stdout.match(/(first|second|third|fourth)(?=: Ben, key \S.*, counted)/g), STEPS);
  assert.equal(readFileSync(path, 'utf8').match(/"type":"result"/g).length, 1);
  await eventually(async () => (await valueOf('getInstance', instanceId)).status === 'completed', 'the phone to agree');
});
