// What must hold once the faults have stopped.
import assert from 'node:assert/strict';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { polling } from '../../support/poll.js';

const eventually = polling(setImmediate, 30_000);

const rowsOf = (device, table) => device.store.transact('read', (tx) => tx.table(table).rows({}));
const logOf = (device, id) =>
  device.store.transact('read', (tx) => tx.table('log').rows({ from: [id], below: [id, []] }));
const headsOf = async (device) => new Map((await rowsOf(device, 'heads')).map((head) => [head.id, head]));
const isRunning = ({ summary }) => summary.status === 'waiting';
const describe = (head) =>
  head &&
  `${head.custody.role}, ${head.summary.status}, epoch ${head.custody.epoch}, ${head.custody.length} entries to ${head.custody.head.slice(0, 6)}`;

async function findOffice({ offices }) {
  const deciding = [];
  for (const office of offices) if (!(await office.runtime.getTeamStatus()).trouble) deciding.push(office);
  assert.equal(deciding.length, 1, `${deciding.length} offices decide`);
  return deciding[0];
}

/** Every device has each running instance, and whatever it has is as the office has it. */
async function checkConverged(office, others) {
  const decided = await headsOf(office);
  for (const head of [...decided.values()].filter(isRunning))
    assert.equal(head.custody.role, 'home', `The office has ${head.id} as ${describe(head)}`);
  for (const { name, store, runtime } of [office, ...others]) {
    const heads = await headsOf({ store });
    for (const id of new Set([...heads.keys(), ...[...decided.values()].filter(isRunning).map((head) => head.id)])) {
      const [here, there] = [heads.get(id), decided.get(id)];
      const both = `${name} has ${id} as ${describe(here)}, and the office as ${describe(there)}`;
      assert.equal(here?.custody.head, there?.custody.head, both);
      assert.equal(here.custody.pending, 0, `${both}, with commands pending`);
    }
    const { waiting, trouble } = await runtime.getTeamStatus();
    assert.equal(waiting, 0, `${name} is waiting`);
    assert.equal(
      trouble?.cause,
      name.startsWith('office') && store !== office.store ? 'other-office' : undefined,
      name,
    );
  }
}

async function checkNothingLost({ acknowledged }, office) {
  const attachments = new Set((await rowsOf(office, 'attachments')).map(({ hash }) => hash));
  for (const { id, instanceId, nodeId, hash } of acknowledged) {
    const log = await logOf(office, instanceId);
    const entry = log.find(({ command }) => command.id === id);
    assert.ok(entry, `${id}, for ${nodeId} of ${instanceId}, is lost`);
    assert.ok(!hash || attachments.has(hash), `The photo of ${id} is lost`);
    const { setAside } = entry.receipt ?? {};
    // Two offices may each have opened a task, at different times, and only one's deadline stands.
    const hadTwoDeadlines =
      setAside?.code === 'DEADLINE_PASSED' && log.filter(({ command }) => command.type === 'result').length > 1;
    if (nodeId !== 'approve' && !hadTwoDeadlines)
      assert.ok(!setAside, `${id}, for ${nodeId} of ${instanceId}, does not count: ${JSON.stringify(setAside)}`);
  }
}

async function checkActions({ orders }, office) {
  for (const id of (await headsOf(office)).keys()) {
    const keys = new Set(orders.filter(({ instanceId }) => instanceId === id).map(({ key }) => key));
    const results = (await logOf(office, id)).filter(
      ({ command, receipt }) => command.type === 'result' && !receipt?.setAside,
    );
    assert.ok(keys.size <= 1, `The action of ${id} went out under ${keys.size} keys`);
    assert.equal(results.length, keys.size, `The action of ${id} has ${results.length} accepted results`);
    const { status, state } = await office.runtime.getInstance(id);
    assert.deepEqual([state.incidents, ['waiting', 'completed'].includes(status)], [[], true]);
    if (status !== 'completed') continue;
    assert.equal(keys.size, 1, `${id} has finished without its action`);
    const noted = await office.store.transact('read', (tx) => tx.table('team').get(['finished', id]));
    assert.ok(noted, `${id} would not be handed on`);
  }
}

const ROUNDS = 8;
const LOOKS = 15;

/** In each round some minutes pass, and each device makes the comparison that it would make by itself within half an hour. */
async function settle(scene, check, { compares = true } = {}) {
  for (let round = 1; ; round++) {
    await scene.passTime(60_000 * round);
    if (compares) await Promise.all(scene.devices.map((device) => device.syncTeam()));
    for (let look = 0; ; look++) {
      try {
        return await check();
      } catch (error) {
        if (!(error instanceof assert.AssertionError) || (round === ROUNDS && look === LOOKS)) throw error;
        if (look === LOOKS) break;
        await setTimeout(50);
      }
    }
  }
}

export async function checkInvariants(scene) {
  const { team, proxy } = scene;
  await proxy.release();
  for (const device of scene.devices) device.goOnline();
  const others = [...scene.mortals, { name: 'the admin', store: team.admin.store, runtime: team.admin }];
  const check = async () => {
    const office = await findOffice(scene);
    await checkNothingLost(scene, office);
    await checkConverged(office, others);
    await checkActions(scene, office);
  };
  await settle(scene, check);
  // A phone that joins now shows that the server has been filled again.
  const runtime = await team.add('Eve');
  others.push({ name: 'a new phone', store: runtime.store, runtime });
  await settle(scene, check);

  // From here on nothing is compared, so this shows that every device follows the feed, and that no instance is stuck.
  const office = await findOffice(scene);
  let idleTurns = 0;
  await eventually(async () => {
    const given = scene.acknowledged.length;
    await scene.work({ mayStart: false });
    if (given === scene.acknowledged.length) await setTimeout(20).then(() => idleTurns++);
    // Only the office is woken, for its timers.
    if (idleTurns % 5 === 4) await scene.passTime(10_000, [office.runtime]).then(() => idleTurns++);
    return (await office.runtime.countInstances()).waiting === 0;
  }, 'the end of every instance');
  await settle(scene, check, { compares: false });
}
