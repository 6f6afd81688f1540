// Files that format version 1 wrote. People keep theirs for years, so these are never written again.
import { expect } from 'chai';
import { MONDAY } from '../../snapshot/time.js';
import { useEngine } from '../../support/engine.js';
import { attachedText, fileOf, formOf, openSteps, receive } from './files.js';

async function fixture(name) {
  return fileOf(await (await fetch(`/test/worker/exchange/fixtures/${name}-v1.json`)).blob());
}

describe('files of format version 1', () => {
  const device = useEngine({ frozenAt: MONDAY });

  it('restore a home from its backup, which then takes a vote from a copy’s snapshot', async () => {
    await receive(device, await fixture('backup'), { take: ['take-over'] });
    const [{ id }] = (await device.engine.listInstances({})).items;
    const { values } = await device.engine.getDraft(await formOf(device, id, 'c'));
    expect(await attachedText(device, values.ballot)).to.equal('blank ballot');
    expect((await device.engine.getExchangeStatus(id)).setAside[0]).to.include({ by: 'Secretary', inInbox: true });

    const [{ work }] = await receive(device, await fixture('snapshot'), { take: ['accept-doubted'] });
    expect(work[0]).to.include({ by: 'Treasurer', standing: 'applied', unsigned: true });
    expect(await attachedText(device, work[0].values.ballot)).to.equal('signed ballot');
    expect(await openSteps(device, id)).to.eql(['minutes']);
  });

  it('open with their passphrase', async () => {
    const { items } = await device.engine.importFiles([await fixture('encrypted')], { passphrase: 'open the fixture' });
    expect(items[0]).to.include({ kind: 'workflow', title: 'Vote', outcome: 'new' });
  });
});
