import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { anabranch } from '../support/command.js';
import { sharedCouch } from '../support/couchdb.js';
import { freePort } from '../support/free-port.js';
import { newDatabaseName, openDevice, setUp, wipe } from '../support/team.js';

const couch = await sharedCouch(after);
const env = { COUCHDB_USER: couch.admin.name, COUCHDB_PASSWORD: couch.admin.password };
const setup = (url, values = [], more = {}) =>
  anabranch(['team', 'setup', url, ...values], { env: { ...env, ...more } });

test('set-up says what it changed, prints the recovery key once, and changes nothing the second time', async (t) => {
  const database = newDatabaseName();
  const origin = `http://127.0.0.1:${await freePort()}`;
  const values = ['--name', 'Board', '--origin', `${origin}/app/`, '--share-server'];
  const first = setup(`${couch.url}/${database}`, values);
  const device = openDevice({ devices: [], clock: { offset: 0 } });
  t.after(() => device.close().then(() => wipe(couch, database)));
  assert.equal(first.status, 0, first.stderr);
  for (const change of [`Created the database ${database}`, 'append-only', 'cors/origins', 'Made the team “Board”']) {
    assert.ok(first.stdout.includes(change), change);
  }
  assert.ok(!first.stdout.includes(couch.admin.password));
  assert.equal((await fetch(`${couch.url}/${database}`)).status, 401);
  const { headers } = await fetch(`${couch.url}/`, { headers: { origin } });
  assert.equal(headers.get('access-control-allow-origin'), origin);

  assert.equal(
    setup(`${couch.url}/${database}`, values).stdout,
    'The server was set up already. Nothing was changed.\n',
  );
  await device.joinTeam(first.stdout, { name: 'Ada' });
  assert.deepEqual(
    (await device.getTeam()).people.map(({ name, role }) => [name, role]),
    [['Ada', 'admin']],
  );
});

test('set-up names what is wrong, and then has changed nothing', async (t) => {
  const { recoveryKey } = await setUp(t, couch);
  const database = newDatabaseName();
  const url = `${couch.url}/${database}`;
  const cases = [
    [setup(url), /other accounts/],
    [setup(url, [], { COUCHDB_USER: 'nobody' }), /not the name and password of an admin/],
    [setup(url, [], { ANABRANCH_RECOVERY_KEY: recoveryKey }), /not the recovery key of a team in/],
    [setup(couch.url), /not a database’s address/],
    [setup(`http://127.0.0.1:${await freePort()}/crew`), /No CouchDB answers/],
  ];
  for (const [{ status, stderr }, cause] of cases) assert.deepEqual([status, cause.test(stderr)], [1, true], stderr);
  assert.equal((await couch.ask('GET', database)).error, 'not_found');
});
