// A runtime acts on its cached instance before the store has confirmed it. A cache that is out of date must never show.
import { expect } from 'chai';
import { dumpDatabase } from '../support/audit.js';
import { describeOnBothStores, failureOf } from '../support/engine.js';
import { NOTE, newId, parallel, sequence, task, useAuditedEngine } from './workflows.js';

describeOnBothStores('a command to an instance that is cached', () => {
  const device = useAuditedEngine();

  /** An instance, and a second tab that has seen it as it now stands. */
  async function seenInTab(workflow) {
    const id = await device.start(workflow);
    const tab = device.openTab();
    await tab.getInstance(id);
    return { id, tab };
  }

  it('answers a task that another tab has opened since', async () => {
    const { id, tab } = await seenInTab(sequence('two', [task('a'), task('b')]));
    await device.answer(id, 'a');
    const receipt = await tab.answer({ id: newId(), ...(await device.task(id, 'b')), output: {} });
    expect(receipt.status).to.equal('completed');
  });

  it('keeps what another tab has answered since', async () => {
    const note = (contextKey) => ({ outputs: [{ name: 'note', contextKey }] });
    const { id, tab } = await seenInTab(parallel('pair', [task('a', note('first')), task('b', note('second'))]));
    await device.answer(id, 'a', { note: 'One' });
    await tab.answer({ id: newId(), ...(await device.task(id, 'b')), output: { note: 'Two' } });
    const { state, steps } = await device.engine.getInstance(id);
    expect([state.context, steps]).to.deep.equal([{ first: 'One', second: 'Two' }, ['after']]);
  });

  for (const [what, change, code] of [
    ['deleted', (id) => device.engine.deleteInstance(id), 'NOT_FOUND'],
    ['moved away', (id) => device.engine.exportInstances([id], { move: true }), 'HOME_ONLY'],
  ]) {
    it(`writes nothing to one that another tab has ${String(what)}`, async () => {
      const { id, tab } = await seenInTab(sequence('one', [task('a')]));
      await change(id);
      const before = await dumpDatabase(device.name);
      expect((await failureOf(tab.operate({ id: newId(), instanceId: id, type: 'cancel' }))).code).to.equal(code);
      expect(await dumpDatabase(device.name)).to.deep.equal(before);
    });
  }

  it('does nothing for a logged id, although the step would take the command', async () => {
    const id = await device.start(parallel('pair', [task('a', NOTE), task('b', NOTE)]));
    const [a, b] = [await device.task(id, 'a'), await device.task(id, 'b')];
    const assign = (commandId, to) => device.engine.operate({ id: commandId, ...b, type: 'assign', to });
    await device.engine.answer({ id: 'answer', ...a, output: { note: 'Once' } });
    await assign('first', 'Clerk');
    await assign('second', null);
    const before = await dumpDatabase(device.name);
    await assign('first', 'Clerk');
    await device.engine.answer({ id: 'answer', ...b, output: { note: 'Twice' } });
    expect(await dumpDatabase(device.name)).to.deep.equal(before);
  });
});
