import { expect } from 'chai';
import { inEnglish } from '../../src/runtime/exchange/english.js';
import { exportCsv } from '../../src/app/instances/csv-export.js';
import { auditDatabase, dumpDatabase } from '../support/audit.js';
import { failureOf, useEngine, useOtherDevice } from '../support/engine.js';
import { changeRows } from '../support/stored-rows.js';
import { waitFor } from '../support/wait-for.js';
import { action, DAY, MONDAY, parallel, reachesStatus, task, wait } from './workflows.js';

const TELL = action('tell', 'notify', { inputs: { message: "'Begun'" } });
/** Enough values to be stored in chunks. */
const INPUTS = Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`key${i}`, i]));

const rowsOf = (id) => IDBKeyRange.bound([id], [id, []]);

const DAMAGE = {
  'a part of its state is gone': (table, { id }) => table('parts').delete(rowsOf(id)),
  'its state is garbled': (table, head) =>
    table('heads').put({ ...head, packed: head.packed.replace('"activeBranches":', '"activeBranches":7,"were":') }),
  'its state is cut short': (table, head) => table('heads').put({ ...head, packed: head.packed.slice(0, 99) }),
  'its definition has errors': (table, { summary }) =>
    table('definitions').put({ hash: summary.workflowHash, workflow: { id: 'first', nodes: [], edges: [] } }),
  'its definition is gone': (table, { summary }) => table('definitions').delete(summary.workflowHash),
};

describe('a broken instance', () => {
  const device = useEngine({ frozenAt: MONDAY });
  const other = useOtherDevice({ frozenAt: MONDAY });

  /** The broken one is the first in the inbox, among the timers and in the outbox. */
  async function breakOneOfTwo(damage) {
    const start = (name, duration) =>
      device.start(parallel(name, [task('a'), wait('pause', duration), TELL]), { ...INPUTS, name });
    const broken = await start('first', 'PT1H');
    await waitFor(async () => (await device.engine.listNotices()).length === 1, 'its notice');
    const { visit } = await device.task(broken, 'a');
    const head = new Map((await dumpDatabase(device.name)).heads).get(broken);
    device.restart();
    await changeRows(device.name, (table) => {
      damage(table, head);
      // More than one worker runs at once.
      for (const id of 'abcdef') {
        const effect = { id, visit: id, actionType: 'notify', inputs: {}, outputs: [], attempt: 1, origin: '' };
        table('effects').put({ ...effect, instanceId: broken, queuedAt: 0, leasedUntil: 0 });
      }
    });
    device.skip(1);
    return { broken, visit, sound: await start('second', 'PT2H') };
  }

  it('writes no answer into a history that has lost entries, and puts none in a backup', async () => {
    const { broken, visit } = await breakOneOfTwo((table, { id }) => table('history').put([], [id, 0]));
    const { message } = await failureOf(device.engine.answer({ id: 'lost', instanceId: broken, visit, output: {} }));
    expect(message).to.include('history is missing');
    expect((await inEnglish(device.engine).exportBackup()).notes.at(-1)).to.include('damaged');
  });

  for (const [what, damage] of Object.entries(DAMAGE)) {
    it(`stops no list, timer, effect, backup or other instance when ${what}, and can be deleted`, async () => {
      const { broken, visit, sound } = await breakOneOfTwo(damage);
      const { engine } = device;
      await failureOf(engine.answer({ id: 'lost', instanceId: broken, visit, output: {} }));

      expect((await engine.listInstances({})).items.map(({ id }) => id)).to.have.members([broken, sound]);
      const { items } = await engine.listTasks({ view: 'open', sort: 'age' });
      expect(items.map(({ instanceId }) => instanceId)).to.deep.equal([broken, sound]);
      expect((await engine.nextTask({ instanceId: 'another', visit: '' })).instanceId).to.equal(sound);
      for (const rows of ['instances', 'answers']) {
        expect(await (await exportCsv('first', { rows })).text()).to.include(broken);
      }

      await waitFor(async () => (await engine.listNotices()).length === 2, 'the sound instance’s notice');
      await device.answer(sound, 'a');
      await device.advance(DAY);
      await device.answer(sound, 'after');
      await reachesStatus(device, sound, 'completed');

      const backup = await inEnglish(engine).exportBackup();
      const report = await inEnglish(other.engine).importFiles([new File([backup.blob], 'backup.json')]);
      expect((await other.engine.listInstances({})).items.map(({ id }) => id)).to.deep.equal([sound]);
      expect([...backup.notes, ...report.items[0].sentences].join(' ')).to.match(/damaged/);

      await engine.deleteInstance(broken);
      await engine.deleteWorkflow('first');
      await auditDatabase(device.name);
    });
  }
});
