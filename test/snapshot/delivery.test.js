import { expect } from 'chai';
import { DAY, HOUR, MONDAY, shared } from './device.js';
import { writeSnapshot } from './snapshot-text.js';
import { chain, edge, task, vote, wait } from './workflows.js';

const deliveries = (device) => [...device.status.deliveries.values()];

describe('an answer on its way home', () => {
  it('is to be sent again once home has spoken without it, but not for news that the copy already had', () => {
    const { world, file, chair, north } = shared(vote());
    north.answer('a', { yes: true });
    north.export();
    north.import(file);
    expect(deliveries(north)).to.eql(['exported']);
    world.now += HOUR;
    const news = chair.export();
    north.import(news);
    expect(deliveries(north)).to.eql(['to-send']);
    north.export();
    north.import(news);
    expect(deliveries(north)).to.eql(['exported']);
  });

  for (const confirmed of [false, true]) {
    it(`goes to the new home, and carries the vote, after a lost home ${confirmed ? 'confirmed' : 'took'} it`, () => {
      const { chair, north, south } = shared(vote());
      north.answer('a', { yes: true });
      chair.import(north.export());
      if (confirmed) north.import(chair.export());
      south.answer('b', { yes: true });
      south.takeOver();
      expect(south.status.unannounced).to.equal(true);
      north.import(south.export());
      expect(south.status.unannounced).to.equal(false);
      expect([north.status.home.keeper, deliveries(north)]).to.eql(['south', ['to-send']]);
      south.import(north.export());
      expect(south.record.state.context.result).to.equal('reached');
    });
  }

  it('is to be passed on by whoever carries it', () => {
    const { north, south } = shared(vote());
    north.answer('a', { yes: true });
    south.import(north.export());
    expect(deliveries(south)).to.eql(['to-send']);
  });

  it('needs no more sending once home says that it waits there, also by way of another copy', () => {
    const { world, chair, north, south } = shared(chain(wait('cure', 'P1D'), task('inspect')));
    north.skew = 2 * DAY;
    north.answer('inspect');
    chair.import(north.export());
    world.now += HOUR;
    south.import(chair.export());
    north.import(south.export());
    expect([deliveries(south), deliveries(north)]).to.eql([['received'], ['received']]);
  });

  it('writes only its task’s fields, whatever its file was edited to hold', () => {
    const { chair, north } = shared(chain(task('note', { outputs: [{ name: 'text', type: 'string' }] }), task('next')));
    north.answer('note', { text: 'dry' });
    const [item] = north.record.pending;
    const pending = [{ ...item, command: { ...item.command, output: { text: 'dry', safe: true } } }];
    chair.import(writeSnapshot([{ graph: north.graph, record: { ...north.record, pending }, drafts: [] }], [], MONDAY));
    expect([chair.openSteps, chair.record.state.context]).to.eql([['next'], { text: 'dry' }]);
  });
});

describe('an answer that comes late by file', () => {
  it('counts behind a join that its copy passed on another’s answers, without telling home', () => {
    const workflow = vote({ minutes: { timeout: 'P2D' } });
    workflow.nodes.push({ id: 'late', name: 'late', type: 'end' });
    workflow.edges.push(edge('minutes', 'late', { isTimeout: true }));
    const { world, chair, north, south } = shared(workflow);
    north.answer('a', { yes: true });
    south.answer('b', { yes: true });
    const files = [north.export(), south.export()];
    chair.import(files);
    south.import(files[0]);
    south.answer('minutes');
    world.now += 5 * DAY;
    chair.sweep();
    chair.import(south.export());
    expect(chair.record.state.endNodeId).to.equal('end');
  });

  it('is taken past a join’s timeout, if that join lets stragglers go on', () => {
    const workflow = vote({ timeout: { after: 'P1D' } });
    workflow.nodes.find(({ id }) => id === 'minutes').join.whenFired = 'ignore';
    const { world, chair, north } = shared(workflow, ['chair', 'north']);
    chair.answer('a', { yes: true });
    north.import(chair.export());
    world.now += 2 * DAY;
    expect(north.answer('b', { yes: true })).to.have.keys('id');
    chair.import(north.export());
    expect([chair.setAside, chair.visits('b')[0].by]).to.eql([[], 'north']);
  });
});

describe('a copy whose clock is wrong', () => {
  it('dates no answer before the news that it was given on', () => {
    const { chair, north } = shared(chain(task('first'), task('second', { timeout: 'P1D' }), task('third')));
    north.skew = -400 * DAY;
    north.answer('first');
    north.answer('second');
    expect(north.openSteps).to.eql(['third']);
    chair.import(north.export());
    expect([chair.openSteps, Date.parse(chair.visits('first')[0].answeredOn)]).to.eql([['third'], MONDAY]);
  });

  it('does not move home’s time on', () => {
    const { chair, north } = shared(chain(task('first'), wait('cure', 'P7D')));
    north.skew = 400 * DAY;
    north.answer('first');
    chair.import(north.export());
    expect(chair.token('cure').timers[0].due).to.equal(MONDAY + 7 * DAY);
  });
});
