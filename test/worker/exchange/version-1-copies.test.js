// Version 0.1 wrote these fixtures, which are never written again. At the office, which is home, one answer from South
// was set aside and one applied. North then measured a fence, and ran ahead to approve and pay 110.00000000000001.
import { expect } from 'chai';
import { inEnglish } from '../../../src/runtime/exchange/english.js';
import { DAY, MONDAY } from '../../snapshot/time.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { loadDatabase } from '../../support/load-database.js';
import { contentsOf, exported, fileOf, openSteps, receive } from './files.js';

const fetchFixture = (name) => fetch(`/test/worker/exchange/fixtures/fence-${name}-v1.json`);
const file = async (name) => fileOf(await (await fetchFixture(name)).blob());
const json = async (name) => (await fetchFixture(name)).json();
const standings = ([{ work }]) => work.map(({ nodeId, standing, reason }) => [nodeId, reason?.code ?? standing]);

const {
  instances: [released],
} = await json('paid');
const { id } = released.state;

/** A home that has signed anything takes the unsigned answers of version 0.1 only with consent. */
const UNSIGNED = { take: ['accept-doubted'] };

const HOMES = {
  'whose database version 0.1 wrote': async (home) => loadDatabase(home.name, await json('home-database')),
  'that took over from a backup': async (home) => receive(home, await file('home-backup'), { take: ['take-over'] }),
};

for (const [kind, setUp] of Object.entries(HOMES)) {
  describe(`a copy from version 0.1, at a home ${kind}`, () => {
    const home = useEngine({ frozenAt: MONDAY + DAY });
    const north = useOtherDevice({ frozenAt: MONDAY + DAY });
    beforeEach(() => setUp(home));

    it('has its answers applied, also to tasks whose numbers now read without noise', async () => {
      expect(standings(await receive(home, await file('paid'), UNSIGNED))).to.eql([
        ['measure', 'applied'],
        ['approve', 'applied'],
        ['pay', 'applied'],
      ]);
      expect(await openSteps(home, id)).to.eql(['file', 'reprice']);
      expect((await home.engine.getInstance(id)).state.context.total).to.equal(110);
    });

    it('has them applied when an earlier file has opened their task already', async () => {
      await receive(home, await file('measured'), UNSIGNED);
      expect((await home.task(id, 'approve')).title).to.equal('Approve 110');
      await receive(home, await file('paid'), UNSIGNED);
      expect(await openSteps(home, id)).to.eql(['file', 'reprice']);
    });

    it('has an answer set aside if its task shows another amount at home', async () => {
      await home.answer(id, 'reprice', { rate: 1.1001 });
      expect(standings(await receive(home, await file('paid'), UNSIGNED))).to.eql([
        ['measure', 'applied'],
        ['approve', 'TASK_CHANGED'],
        ['pay', 'EARLIER_SET_ASIDE'],
      ]);
    });

    it('is logged after the old entries, which keep their hashes and their sentences', async () => {
      await receive(home, await file('paid'), UNSIGNED);
      const [{ log }] = (await contentsOf(await exported(home, id))).instances;
      expect(log.slice(0, released.log.length)).to.eql(released.log);
      const received = log.filter(({ receipt }) => receipt);
      expect(received.map(({ command }) => command)).to.eql(released.pending.map(({ command }) => command));
      const [{ by, reason }] = (await inEnglish(home.engine).getExchangeStatus(id)).setAside;
      expect([by, reason.message]).to.eql(['South', 'The task was already answered by Office.']);
    });

    it('goes on for another round once its own app is updated', async () => {
      await receive(home, await file('measured'), UNSIGNED);
      await loadDatabase(north.name, await json('copy-database'));
      await receive(north, await exported(home, id));
      const { pending } = await north.engine.getExchangeStatus(id);
      expect(pending.map(({ nodeId, reason }) => [nodeId, reason])).to.eql([
        ['approve', undefined],
        ['pay', undefined],
      ]);
      await north.answer(id, 'file', {}, { name: 'North' });
      await receive(home, await exported(north, id), UNSIGNED);
      await home.answer(id, 'reprice', { rate: 2 });
      await receive(north, await exported(home, id));
      expect(await north.engine.getInstance(id)).to.include({ status: 'completed', home: false });
      expect((await north.engine.getExchangeStatus(id)).pending).to.eql([]);
    });
  });
}
