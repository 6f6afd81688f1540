import { expect } from 'chai';
import { auditDatabase } from '../../support/audit.js';
import { describeOnBothStores, failureOf, useOtherDevice } from '../../support/engine.js';
import { MONDAY, newId, sequence, task } from '../workflows.js';
import { backupOf, receive } from './files.js';

describeOnBothStores('a restore of more instances than one transaction takes', (store) => {
  const old = useOtherDevice({ frozenAt: MONDAY });
  const fresh = useOtherDevice({ frozenAt: MONDAY });
  const count = async () => (await fresh.engine.countInstances()).waiting;
  let file;

  beforeEach(async () => {
    const { hash: workflowHash } = await old.engine.publishWorkflow(sequence('one', [task('a')]));
    for (let started = 0; started < 55; started++) await old.engine.start({ id: newId(), workflowHash, inputs: {} });
    file = await backupOf(old);
  });

  if (store === 'memory') {
    it('keeps an instance deleted that was deleted here, when nothing else is on the device', async () => {
      await receive(fresh, file);
      for (const { id } of (await fresh.engine.listInstances({ limit: 100 })).items)
        await fresh.engine.deleteInstance(id);
      await receive(fresh, file);
      expect(await count()).to.equal(0);
    });
    return;
  }

  it('leaves every instance whole or absent if the disk fills, and goes through the next time', async () => {
    await fresh.fail({ kind: 'full', after: 100 });
    expect((await failureOf(fresh.engine.importFiles([file]))).code).to.equal('STORAGE_FULL');
    await fresh.fail();
    await auditDatabase(fresh.name);
    expect(await count()).to.equal(0);
    await receive(fresh, file);
    expect((await fresh.engine.listTasks({ view: 'open', search: 'one', limit: 100 })).items).to.have.length(55);
  });
});
