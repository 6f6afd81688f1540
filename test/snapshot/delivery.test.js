import { expect } from 'chai';
import { shared } from './device.js';
import { DAY, HOUR, MONDAY } from './time.js';
import { forge, signedByStranger } from './forge.js';
import { chain, edge, task, vote, wait } from './workflows.js';

const deliveries = (device) => [...device.status.deliveries.values()];

describe('an answer on its way home', () => {
  it('is to be sent again once home has spoken without it, but not for news that the copy already had', async () => {
    const { world, file, chair, north } = await shared(vote());
    await north.answer('a', { yes: true });
    await north.export();
    await north.import(file);
    expect(deliveries(north)).to.eql(['exported']);
    world.now += HOUR;
    const news = await chair.export();
    await north.import(news);
    expect(deliveries(north)).to.eql(['to-send']);
    await north.export();
    await north.import(news);
    expect(deliveries(north)).to.eql(['exported']);
  });

  for (const confirmed of [false, true]) {
    it(`goes to the new home, and carries the vote, after a lost home ${confirmed ? 'confirmed' : 'took'} it`, async () => {
      const { chair, north, south } = await shared(vote());
      await north.answer('a', { yes: true });
      await chair.import(await north.export());
      if (confirmed) await north.import(await chair.export());
      await south.answer('b', { yes: true });
      await south.takeOver();
      expect(south.status.unannounced).to.equal(true);
      await north.import(await south.export());
      expect(south.status.unannounced).to.equal(false);
      expect([north.status.home.keeper, deliveries(north)]).to.eql(['south', ['to-send']]);
      await south.import(await north.export());
      expect(south.record.state.context.result).to.equal('reached');
    });
  }

  it('is to be passed on by whoever carries it', async () => {
    const { north, south } = await shared(vote());
    await north.answer('a', { yes: true });
    await south.import(await north.export());
    expect(deliveries(south)).to.eql(['to-send']);
  });

  it('needs no more sending once home says that it waits there, also by way of another copy', async () => {
    const { world, chair, north, south } = await shared(chain(wait('cure', 'P1D'), task('inspect')));
    north.skew = 2 * DAY;
    await north.answer('inspect');
    await chair.import(await north.export());
    world.now += HOUR;
    await south.import(await chair.export());
    await north.import(await south.export());
    expect([deliveries(south), deliveries(north)]).to.eql([['received'], ['received']]);
  });

  it('writes only its task’s fields, whatever its file was edited to hold', async () => {
    const { chair, north } = await shared(
      chain(task('note', { outputs: [{ name: 'text', type: 'string' }] }), task('next')),
    );
    await north.answer('note', { text: 'dry' });
    const [item] = north.record.pending;
    const edited = [{ ...item, command: { ...item.command, output: { text: 'dry', safe: true } } }];
    const pending = await signedByStranger(north.record, edited);
    await chair.import(await forge(await north.export(), () => ({ pending })));
    expect([chair.openSteps, chair.record.state.context]).to.eql([['next'], { text: 'dry' }]);
  });
});

describe('an answer that comes late by file', () => {
  it('counts behind a join that its copy passed on another’s answers, without telling home', async () => {
    const workflow = vote({ minutes: { timeout: 'P2D' } });
    workflow.nodes.push({ id: 'late', name: 'late', type: 'end' });
    workflow.edges.push(edge('minutes', 'late', { isTimeout: true }));
    const { world, chair, north, south } = await shared(workflow);
    await north.answer('a', { yes: true });
    await south.answer('b', { yes: true });
    const files = [await north.export(), await south.export()];
    await chair.import(files);
    await south.import(files[0]);
    await south.answer('minutes');
    world.now += 5 * DAY;
    await chair.sweep();
    await chair.import(await south.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('is taken past a join’s timeout, if that join lets stragglers go on', async () => {
    const workflow = vote({ timeout: { after: 'P1D' } });
    workflow.nodes.find(({ id }) => id === 'minutes').join.whenFired = 'ignore';
    const { world, chair, north } = await shared(workflow, ['chair', 'north']);
    await chair.answer('a', { yes: true });
    await north.import(await chair.export());
    world.now += 2 * DAY;
    expect(await north.answer('b', { yes: true })).to.have.keys('id');
    await chair.import(await north.export());
    expect([chair.setAside, chair.visits('b')[0].by]).to.eql([[], 'north']);
  });
});

describe('a copy whose clock is wrong', () => {
  it('dates no answer before the news that it was given on', async () => {
    const { chair, north } = await shared(chain(task('first'), task('second', { timeout: 'P1D' }), task('third')));
    north.skew = -400 * DAY;
    await north.answer('first');
    await north.answer('second');
    expect(north.openSteps).to.eql(['third']);
    await chair.import(await north.export());
    expect([chair.openSteps, Date.parse(chair.visits('first')[0].answeredOn)]).to.eql([['third'], MONDAY]);
  });

  it('does not move home’s time on', async () => {
    const { chair, north } = await shared(chain(task('first'), wait('cure', 'P7D')));
    north.skew = 400 * DAY;
    await north.answer('first');
    await chair.import(await north.export());
    expect(chair.token('cure').timers[0].due).to.equal(MONDAY + 7 * DAY);
  });
});
