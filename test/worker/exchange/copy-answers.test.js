// An answer on a copy is one step from the stored view. `test/snapshot/whole-record.js` holds that to the whole record.
import { expect } from 'chai';
import { createCore } from '../../../src/runtime/core.js';
import { memoryStore } from '../../../src/runtime/memory/memory-store.js';
import { dumpDatabase } from '../../support/audit.js';
import { describeOnBothStores, useOtherDevice } from '../../support/engine.js';
import { action, otherwise, sketch, when } from '../../support/sketch.js';
import { NOTE, newId, parallel, sequence, task, useAuditedEngine } from '../workflows.js';
import { exported, openSteps, receive } from './files.js';

describeOnBothStores('an answer on a copy', () => {
  const copy = useAuditedEngine();
  const home = useOtherDevice();

  async function copied(workflow) {
    const id = await home.start(workflow);
    await receive(copy, await exported(home, id));
    return id;
  }

  it('does nothing under an id that is pending or confirmed, although its task is open', async () => {
    const id = await copied(parallel('three', [task('a', NOTE), task('b', NOTE), task('c', NOTE)]));
    const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((step) => copy.task(id, step)));
    await copy.engine.answer({ id: 'confirmed', ...a, output: {} });
    await receive(home, await exported(copy, id));
    await receive(copy, await exported(home, id));
    await copy.engine.answer({ id: 'pending', ...b, output: {} });
    const before = await dumpDatabase(copy.name);
    for (const used of ['confirmed', 'pending']) {
      await copy.engine.answer({ id: used, ...c, output: { note: 'Twice' } });
      await copy.engine.saveDraft(c, { formId: used, values: { note: 'Late' } });
    }
    expect(await dumpDatabase(copy.name)).to.deep.equal(before);
  });

  it('follows what another tab has answered, and all of them reach home', async () => {
    const id = await copied(sequence('three', [task('a'), task('b'), task('c')]));
    const tab = copy.openTab();
    await tab.getInstance(id);
    await copy.answer(id, 'a');
    await tab.answer({ id: newId(), ...(await copy.task(id, 'b')), output: {} });
    await copy.answer(id, 'c');
    expect((await copy.engine.countInbox()).attention).to.include({ unsent: 3, unconfirmed: 0 });
    await receive(home, await exported(copy, id));
    expect((await copy.engine.countInbox()).attention).to.include({ unsent: 0, unconfirmed: 3 });
    expect((await home.engine.getInstance(id)).status).to.equal('completed');
  });

  it('counts as unsent if it was given while a file was on its way out', async () => {
    const id = await copied(sequence('three', [task('a'), task('b'), task('c')]));
    await copy.answer(id, 'a');
    const { marks } = await copy.engine.exportInstances([id]);
    await copy.answer(id, 'b');
    await copy.engine.exportFinished(marks);
    const { pending } = await copy.engine.getExchangeStatus(id);
    expect(pending.map(({ delivery }) => delivery)).to.deep.equal(['exported', 'to-send']);
    expect(await openSteps(copy, id)).to.deep.equal(['c']);
  });
});

describe('the rows that an answer on a copy reads and writes', () => {
  const LOOP = sketch('start>count>count count>review>review review>end', {
    count: action('set', { inputs: { left: 'context.left - 1' } }),
    'count>count': when('context.left > 0'),
    'count>review': otherwise,
    review: { config: { outputs: [{ name: 'again', type: 'boolean' }] } },
    'review>review': when('context.again'),
    'review>end': otherwise,
  });

  /** A runtime whose store adds up the size of every row that passes. */
  function meteredDevice() {
    const store = memoryStore();
    const device = { size: 0 };
    const meter = (request) => async (key, row) => {
      const result = await request(key, row);
      device.size += JSON.stringify([row, result]).length;
      return result;
    };
    const metered = (table) => new Proxy(table, { get: (_, name) => table[name] && meter(table[name].bind(table)) });
    const transact = (mode, work) => store.transact(mode, (tx) => work({ table: (name) => metered(tx.table(name)) }));
    const { api } = createCore({ store: { transact } });
    return Object.assign(device, { engine: api });
  }

  async function sizeAfter(entries, answers) {
    const [home, copy] = [meteredDevice(), meteredDevice()];
    const { hash } = await home.engine.publishWorkflow(LOOP);
    await home.engine.start({ id: 'loop', workflowHash: hash, inputs: { left: entries } });
    await copy.engine.importFiles([await exported(home, 'loop')]);
    for (let given = 0; given <= answers; given++) {
      const [{ instanceId, visit }] = (await copy.engine.getInstance('loop')).tasks;
      const form = { instanceId, visit };
      const id = newId();
      copy.size = 0;
      await copy.engine.saveDraft(form, { formId: id, values: { again: true } });
      await copy.engine.answer({ id, ...form, output: { again: true } });
    }
    return copy.size;
  }

  it('grow neither with the history nor with the answers that are pending', async () => {
    const small = await sizeAfter(8, 8);
    expect(await sizeAfter(800, 200)).to.be.below(small * 1.25);
  });
});
