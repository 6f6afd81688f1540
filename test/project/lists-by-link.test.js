import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Person } from '../links/people.js';
import { picker, REGISTER, TOWER } from '../lists/fixtures.js';
import { sketch } from '../support/sketch.js';

test('a task by link carries the rows that its picker offers, and no others', async (t) => {
  const office = new Person(t, 'Office');
  await office.runtime.importList(REGISTER, { id: 'scaffolds', name: 'Scaffolds' });
  const outputs = [picker('scaffold', 'scaffolds', { rowIf: 'row.site == context.site' })];
  await office.start(sketch('start>inspect>end', { inspect: { config: { assignee: 'Ann', outputs } } }), {
    site: 'Harbour',
  });

  const ann = office.meet('Ann');
  const task = await ann.runtime.getLinkTask(await ann.runtime.receiveLink((await office.linkFor('Ann')).url));
  const [{ rows }] = task.fields;
  assert.deepEqual(
    rows.map(({ key }) => key),
    ['SC-1', 'SC-2'],
  );
  assert.deepEqual(await ann.runtime.listLists(), []);
  await office.takeIn(await ann.answer(task.id, { scaffold: rows[0] }));
  assert.deepEqual((await office.runtime.getInstance(office.instanceId)).state.context.scaffold, TOWER);
});
