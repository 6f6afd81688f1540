import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { BASE } from '../links/codes.js';
import { pasted, Person } from '../links/people.js';
import { sharedCouch } from '../support/couchdb.js';
import { createTeam, eventually } from '../support/team.js';
import { motion } from './workflows.js';

const couch = await sharedCouch(after);

/** The office is home to a vote. Olga is an operator, and has a copy. */
async function voting(t) {
  const team = await createTeam(t, couch, { workflows: [motion] });
  const office = await team.addOffice();
  const olga = await team.add('Olga', { role: 'operator' });
  const instanceId = await olga.begin('motion');
  await eventually(async () => (await office.getInstance(instanceId))?.home, 'the hand-over');
  await olga.inState('in-step');
  const row = async (device, name) =>
    (await device.listLinks(instanceId)).rows.find(({ addressee }) => addressee === name);
  const rowWhen = (device, name, holds) =>
    eventually(async () => {
      const found = await row(device, name);
      return found && holds(found) && found;
    }, `${name}’s link`);
  async function replyOf(name) {
    const { key } = await rowWhen(olga, name, ({ standing }) => standing === 'out');
    const link = await olga.writeLink({ instanceId, key }, { base: BASE, from: 'Olga' });
    return new Person(t, name, { now: Date.now() }).replyTo(link, { vote: 'yes' });
  }
  const takeIn = (device, reply) => device.importFiles([pasted(reply)], { by: device.person });
  return { team, office, olga, instanceId, row, rowWhen, replyOf, takeIn };
}

test('an operator’s phone makes links, and passes a reply on for the office to count', async (t) => {
  const { office, olga, instanceId, row, rowWhen, replyOf, takeIn } = await voting(t);
  olga.goOffline();
  for (const _tap of [1, 2]) await olga.issueLinks(instanceId, { by: olga.person });
  assert.equal((await row(olga, 'Ben')).obstacle, 'awaits-home');
  assert.equal((await olga.getExchangeStatus(instanceId)).pending.length, 2);
  olga.goOnline();
  const reply = await replyOf('Ben');
  assert.equal((await row(office, 'Ben')).standing, 'elsewhere');
  assert.equal((await takeIn(office, reply)).files[0].error.code, 'NOT_HERE');

  olga.goOffline();
  assert.equal((await takeIn(olga, reply)).items[0].work[0].standing, 'pending');
  assert.equal((await row(olga, 'Ben')).unconfirmed, true);
  olga.goOnline();
  for (const device of [office, olga])
    await rowWhen(device, 'Ben', ({ standing, unconfirmed }) => standing === 'replied' && !unconfirmed);
  const ballot = (await office.listHistory(instanceId)).items.find(({ nodeId }) => nodeId === 'ben');
  assert.deepEqual([ballot.by, ballot.link, ballot.output], ['Ben', { to: 'Ben' }, { vote: 'yes' }]);
  await olga.inState('in-step');
});

test('a member can neither make nor revoke a link, and a reply to one that an operator revoked is set aside', async (t) => {
  const { team, office, olga, instanceId, rowWhen, replyOf, takeIn } = await voting(t);
  const max = await team.add('Max');
  await max.task(instanceId, 'ben');
  await assert.rejects(max.issueLinks(instanceId, { by: max.person }), { code: 'NOT_ALLOWED' });

  await olga.issueLinks(instanceId, { by: olga.person });
  const reply = await replyOf('Cara');
  const { key } = await rowWhen(max, 'Cara', ({ standing }) => standing === 'elsewhere');
  const revoke = (device) => device.revokeLink({ instanceId, key, id: crypto.randomUUID(), by: device.person });
  await assert.rejects(revoke(max), { code: 'NOT_ALLOWED' });

  olga.goOffline();
  await rowWhen(team.admin, 'Cara', ({ standing }) => standing === 'elsewhere');
  await revoke(team.admin);
  await rowWhen(office, 'Cara', ({ standing }) => standing === 'revoked');
  await takeIn(olga, reply);
  olga.goOnline();
  for (const device of [office, olga])
    await rowWhen(device, 'Cara', ({ standing, uncounted }) => standing === 'revoked' && uncounted);
});
