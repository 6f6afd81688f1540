import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { INSPECTION, REGISTER } from '../lists/fixtures.js';
import { sharedCouch } from '../support/couchdb.js';
import { createTeam, eventually } from '../support/team.js';

const couch = await sharedCouch(after);
const SCAFFOLDS = { id: 'scaffolds', name: 'Scaffolds' };

const hasVersion = (device, version) =>
  eventually(async () => (await device.getList('scaffolds'))?.version === version, `version ${version} of the list`);

test('the lists of shared workflows reach everybody, a later joiner too, and no other list leaves', async (t) => {
  const team = await createTeam(t, couch, { workflows: [INSPECTION] });
  const { admin } = team;
  const ben = await team.add('Ben', { groups: ['fitters'] });
  await admin.importList('Name\nAnn', { name: 'Salaries' });
  await admin.importList(REGISTER, SCAFFOLDS);
  await hasVersion(ben, 1);

  admin.goOffline();
  await admin.importList(`${REGISTER}SC-4,Roof,Mill,3`, SCAFFOLDS);
  admin.goOnline();
  await hasVersion(ben, 2);
  const mona = await team.add('Mona');
  await hasVersion(mona, 2);
  assert.deepEqual((await mona.getList('scaffolds')).versions, (await admin.getList('scaffolds')).versions);
  assert.deepEqual(
    (await mona.listLists()).map(({ name }) => name),
    ['Scaffolds'],
  );
  await assert.rejects(ben.importList(REGISTER, SCAFFOLDS), { code: 'NOT_ALLOWED' });

  const { rows } = await mona.searchList({ list: '@team', search: 'fitters' });
  assert.deepEqual(rows, [{ key: 'Ben', label: 'Ben', name: 'Ben', groups: 'fitters' }]);
});
