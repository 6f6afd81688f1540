// A database that each version wrote. Devices keep theirs through every update, so these are never written again.
import { expect } from 'chai';
import { Bridge } from '../../src/app/bridge/bridge.js';
import { auditDatabase } from '../support/audit.js';
import { failureOf, useEngine, useOtherDevice } from '../support/engine.js';
import { loadDatabase } from '../support/load-database.js';
import { waitFor } from '../support/wait-for.js';
import { attachedText, exported, formOf, openSteps, receive } from './exchange/files.js';
import VERSION_1 from './fixtures/database-v1.json' with { type: 'json' };
import VERSION_2 from './fixtures/database-v2.json' with { type: 'json' };
import VERSION_3 from './fixtures/database-v3.json' with { type: 'json' };
import { DAY, reachesStatus } from './workflows.js';

for (const fixture of [VERSION_1, VERSION_2, VERSION_3]) {
  describe(`a database of version ${fixture.version / 10}`, () => {
    const device = useEngine({ frozenAt: fixture.writtenAt });
    const other = useOtherDevice({ frozenAt: fixture.writtenAt });

    it('opens, and all its work goes on', async () => {
      await loadDatabase(device.name, fixture);
      const { engine } = device;
      const found = await engine.listTasks({ view: 'open', search: 'inspect' });
      expect(found.items.map(({ instanceId, hasDraft }) => [instanceId, hasDraft])).to.deep.equal([['running', true]]);
      expect((await engine.countInbox()).attention.unsent).to.equal(1);

      const form = await formOf(device, 'running', 'inspect');
      const { formId, values } = await engine.getDraft(form);
      expect(await attachedText(device, values.photo)).to.equal('a crack');
      await engine.answer({ id: formId, ...form, output: values });
      const { state } = await reachesStatus(device, 'running', 'completed');
      expect(state.context).to.include({ key0: 0, key39: 39, note: 'Half typed' });

      await device.answer('copied', 'b', { yes: true }, { name: 'Treasurer' });
      expect(await openSteps(device, 'copied')).to.deep.equal(['minutes']);
      const [{ work }] = await receive(other, await exported(device, 'copied'));
      expect(work.map(({ by }) => by)).to.deep.equal(['Chair', 'Treasurer']);

      await waitFor(async () => (await engine.listNotices())[0]?.message === 'Work may begin', 'the queued notice');
      expect((await engine.getOutbox()).items.map(({ status }) => status)).to.deep.equal(['not-allowed']);

      expect((await engine.getInstance('timed')).status).to.equal('waiting');
      await device.advance(DAY);
      await reachesStatus(device, 'timed', 'completed');
      await auditDatabase(device.name);
    });
  });
}

describe('the upgrade from version 1', () => {
  const device = useEngine({ frozenAt: VERSION_1.writtenAt });

  it('asks again for the answers that version 1 called sent, since their file may never have left', async () => {
    const asSent = JSON.stringify(VERSION_1)
      .replace('"unsent":["pending"]', '"unsent":[]')
      .replace('"unsent":1,"unconfirmed":0', '"unsent":0,"unconfirmed":1')
      .replace('["unsent",1]', '["unconfirmed",1]')
      .replace('unsent:waiting', 'unconfirmed:waiting');
    expect(asSent).not.to.match(/"unsent":\["|"unsent"[:,]1|unsent:/);
    await loadDatabase(device.name, JSON.parse(asSent));
    expect((await device.engine.countInbox()).attention).to.include({ unsent: 1, unconfirmed: 0 });
    expect((await device.engine.getExchangeStatus('copied')).pending[0].delivery).to.equal('to-send');
    await auditDatabase(device.name);
  });

  it('on a full disk says what to do, changes nothing, and goes through once there is room', async () => {
    await loadDatabase(device.name, VERSION_1);
    const name = JSON.stringify({ name: device.name, offset: 0, fault: { kind: 'over-quota' } });
    const script = new URL('../support/engine-worker.js', import.meta.url);
    const full = new Bridge({ spawn: () => new Worker(script, { type: 'module', name }) });
    const { message } = await failureOf(full.api.listWorkflows());
    full.reset();
    expect(message).to.include('too full to open');
    expect((await device.engine.getDraft(await formOf(device, 'running', 'inspect'))).values.note).to.equal(
      'Half typed',
    );
  });
});
