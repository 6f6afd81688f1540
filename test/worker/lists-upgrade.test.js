// Version 1 wrote this database: a permit that Ann started and may not authorise, and two `notify` steps that
// opened as tasks while that action type was withheld from the engine.
import { expect } from 'chai';
import { loadDatabase } from '../support/load-database.js';
import FIXTURE from './fixtures/lists-v1.json' with { type: 'json' };
import { useAuditedEngine } from './workflows.js';

describe('the lists of a database of version 1', () => {
  const device = useAuditedEngine({ frozenAt: FIXTURE.writtenAt });
  const instancesIn = async (query) => (await device.engine.listTasks(query)).items.map(({ instanceId }) => instanceId);

  beforeEach(() => loadDatabase(device.name, FIXTURE));

  it('are searched as new ones are', async () => {
    for (const search of ['lodz', 'Łódź', 'ນັ່ງຮ້ານ']) {
      expect(await instancesIn({ view: 'open', search }), search).to.deep.equal(['permit']);
    }
    expect((await device.engine.listInstances({ search: 'tromso' })).items).to.have.length(1);
  });

  it('keep a task out of Mine for whoever is barred from it, under a new name too', async () => {
    const anna = { id: 'anna', name: 'Anna', formerNames: ['Ann'] };
    expect(await instancesIn({ view: 'mine', actor: anna })).to.deep.equal(['answered', 'withdrawn']);
    expect((await device.engine.countInbox(anna)).views.mine).to.equal(2);
    expect((await device.engine.countInbox({ name: 'Bob' })).views.mine).to.equal(3);
    await device.answer('permit', 'authorise', {}, { name: 'Bob' });
  });

  it('move a task to Done though the app has since learnt to run its action', async () => {
    await device.answer('answered', 'tell', {}, { name: 'Bob' });
    await device.operate('withdrawn', { type: 'cancel' });
    expect(await instancesIn({ view: 'done' })).to.have.members(['answered', 'withdrawn']);
  });
});
