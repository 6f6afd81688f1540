import { expect } from 'chai';
import { describeOnBothStores, failureOf } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import {
  DAY,
  HOUR,
  MONDAY,
  newId,
  reachesStatus,
  sequence,
  task,
  useAuditedEngine,
  vote,
  wait,
  workflow,
} from './workflows.js';

const statusOf = async (device, id) => (await device.engine.getInstance(id)).status;

describeOnBothStores('timers', (store) => {
  const device = useAuditedEngine();

  for (const days of [25, 400]) {
    it(`fires a wait of ${days} days on time and no sooner`, async () => {
      const id = await device.start(sequence('long', [wait('pause', `P${days}D`)]));
      await device.advance(days * DAY - 1);
      expect(await statusOf(device, id)).to.equal('waiting');
      await device.advance(1);
      expect(await statusOf(device, id)).to.equal('completed');
    });
  }

  it('gives one reminder for three days closed', async () => {
    const hourly = { timer: { after: 'PT1H', every: 'PT1H' } };
    const edges = [
      ['start', 'a'],
      ['a', 'end'],
      ['a', 'remind', hourly],
      ['remind', 'end'],
    ];
    const id = await device.start(workflow('nag', [task('a'), task('remind')], edges));
    device.restart();
    device.skip(3 * DAY);
    await waitFor(async () => (await device.engine.getInstance(id)).openTasks > 1);
    await device.engine.wake();
    expect((await device.engine.getInstance(id)).tasks.map(({ nodeId }) => nodeId)).to.deep.equal(['a', 'remind']);
  });

  if (store === 'IndexedDB')
    it('catches up when the page comes back into view', async () => {
      const id = await device.start(sequence('short', [wait('pause', 'PT1H')]));
      await device.engine.wake();
      device.skip(HOUR);
      document.dispatchEvent(new Event('visibilitychange'));
      await reachesStatus(device, id, 'completed');
    });

  it('fires a passed deadline before a late answer, and keeps the firing though the answer is refused', async () => {
    const id = await device.start(vote({ after: 'P1D' }));
    const b = await device.task(id, 'b');
    await device.answer(id, 'a', { yes: true });
    expect((await device.engine.getTask(b)).deadline).to.equal(MONDAY + DAY);
    device.skip(2 * DAY);
    await failureOf(device.engine.answer({ id: newId(), ...b, output: { yes: true } }));
    expect((await device.engine.getInstance(id)).state.context.result).to.equal('not_reached');
  });

  it('catches up more instances than one batch holds', async () => {
    const { hash } = await device.engine.publishWorkflow(sequence('short', [wait('pause', 'PT1H')]));
    await Promise.all(
      Array.from({ length: 30 }, () => device.engine.start({ id: newId(), workflowHash: hash, inputs: {} })),
    );
    await device.advance(HOUR);
    await waitFor(async () => (await device.engine.countInstances()).completed === 30);
  });
});

describeOnBothStores('timers on a running clock', () => {
  const device = useAuditedEngine({});

  it('fire while the app is open', async () => {
    await reachesStatus(device, await device.start(sequence('brief', [wait('pause', 'PT0.05S')])), 'completed');
  });

  it('fire in another tab when the tab that set them has closed', async () => {
    await device.engine.wake();
    const second = device.openTab();
    const { hash } = await second.publishWorkflow(sequence('brief', [wait('pause', 'PT0.5S')]));
    const { instanceId } = await second.start({ id: newId(), workflowHash: hash, inputs: {} });
    device.restart(second);
    await reachesStatus(device, instanceId, 'completed');
  });
});
