import { expect } from 'chai';
import { button, drawn, sketch } from '../support/sketch.js';
import { shared } from './device.js';
import { HOUR } from './time.js';

const STOP = { on: { button: 'Stop work', outputs: [{ name: 'why' }] } };

/** Two jobs that a stop interrupts. After a check they begin again. */
const permit = (inner = drawn('start1>dig>fill>end1')) =>
  sketch('start>work>sign>end work>check>work', { work: inner, 'work>check': STOP });

describe('a press on a copy', () => {
  it('shows at once, and is confirmed by home', async () => {
    const { chair, north } = await shared(permit());
    await north.press('Stop work', { why: 'Gas' });
    expect(north.openSteps).to.eql(['check']);
    expect((await north.detail()).stopped).to.include({ label: 'Stop work', by: 'north', pending: true });

    const { sentences } = await chair.import(await north.export());
    expect(sentences.map(({ code }) => code)).to.include('merge.stopped');
    expect(chair.record.state.context.why).to.equal('Gas');
    await north.import(await chair.export());
    expect((await north.detail()).stops[0]).to.deep.include({ pending: false, values: { why: 'Gas' } });
  });

  it('wins over an earlier answer that would finish the step, at home and on every copy that hears of both', async () => {
    const { chair, north, west } = await shared(permit());
    await north.answer('dig');
    await north.answer('fill');
    await north.answer('sign');
    // This puts the press behind the last answer inside the step, in the order of pending commands.
    await west.answer('dig');
    await west.press('Stop work');
    const files = [await north.export(), await west.export()];
    for (const device of [chair, north]) {
      await device.import(files);
      expect(device.openSteps).to.eql(['check']);
      expect(device.view.state.latePresses).to.equal(undefined);
    }
    expect(chair.visits('dig')[0].by).to.equal('north');
    expect(chair.setAsideCodes).to.have.members(['ANSWERED_ELSEWHERE', 'WITHDRAWN', 'EARLIER_SET_ASIDE']);
  });

  it('wins over an answer that would finish the step and then find no way on', async () => {
    const members = { 'work>end': { condition: 'false' }, 'work>check': STOP };
    const workflow = sketch('start>work>end work>check>end2', members, { defaults: { onError: 'incident' } });
    const { chair, north, south } = await shared(workflow);
    await north.answer('work');
    await south.press('Stop work');
    await chair.import([await north.export(), await south.export()]);
    expect([chair.openSteps, chair.setAsideCodes]).to.eql([['check'], ['WITHDRAWN']]);
  });

  it('comes after the answers that opened its step', async () => {
    const { chair, north } = await shared(permit());
    await north.press('Stop work');
    await north.answer('check');
    await north.answer('dig');
    await north.press('Stop work', { why: 'Again' });
    await chair.import(await north.export());
    expect(chair.visits('work').map(({ outcome }) => outcome)).to.eql(['interrupted', 'interrupted']);
    expect([chair.setAside, chair.record.state.latePresses]).to.eql([[], undefined]);
  });

  it('waits at home until its step opens', async () => {
    const members = { cool: { type: 'wait', config: { duration: 'PT1H' } }, 'work>check': STOP };
    const { chair, north, world } = await shared(sketch('start>first>cool>work>end work>check>end', members));
    await north.answer('first');
    world.now += HOUR;
    await north.press('Stop work');
    await chair.import(await north.export());
    expect(chair.record.pending).to.have.length(1);
    world.now += HOUR;
    await chair.sweep();
    expect(chair.openSteps).to.eql(['check']);
  });

  it('stands on the finished instance and in home’s inbox, through a take-over, until it is acknowledged', async () => {
    const { chair, north, south } = await shared(permit());
    for (const step of ['dig', 'fill', 'sign']) await chair.answer(step);
    const { id } = await north.press('Stop work', { why: 'Gas' });
    const { work } = await chair.import(await north.export());
    expect(work[0]).to.include({ id, kind: 'press', late: true });
    expect(chair.setAside).to.eql([]);

    await south.import(await chair.export(), 'take-over');
    const { latePresses, attention, status } = await south.detail();
    expect([status, attention.latePresses]).to.eql(['completed', 1]);
    expect(latePresses[0]).to.deep.include({ id, label: 'Stop work', by: 'north', values: { why: 'Gas' } });
    await north.import(await south.export());
    expect((await north.command({ type: 'acknowledge', press: id })).refusal.code).to.equal('HOME_ONLY');
    await south.command({ type: 'acknowledge', press: id });
    await north.import(await south.export());
    expect((await north.detail()).latePresses).to.eql([]);
  });

  it('is kept as late if its step never opened at home', async () => {
    const workflow = sketch('start>ask>work>end ask>end work>check>end', {
      ask: { config: { outputs: [{ name: 'go', type: 'boolean' }] } },
      'ask>work': { condition: 'context.go' },
      'ask>end': { isDefault: true },
      'work>check': STOP,
    });
    const { chair, north } = await shared(workflow);
    await chair.answer('ask', { go: false });
    await north.answer('ask', { go: true });
    await north.press('Stop work');
    await chair.import(await north.export());
    expect((await chair.detail()).latePresses.map(({ label }) => label)).to.eql(['Stop work']);
  });

  it('leaves the step to be finished if its button keeps it open', async () => {
    const help = { on: { ...button('Ask for help').on, keepOpen: true } };
    const { chair, north, south } = await shared(sketch('start>work>end work>help>end2', { 'work>help': help }));
    await north.answer('work');
    await south.press('Ask for help');
    await south.answer('help');
    await chair.import([await north.export(), await south.export()]);
    expect([chair.record.state.status, chair.setAside]).to.eql(['completed', []]);
    expect(chair.visits('help')[0].by).to.equal('south');
  });
});

describe('an answer behind a subflow', () => {
  it('is set aside with the answer inside that it rests on', async () => {
    const { chair, north } = await shared(permit());
    await north.answer('dig');
    await north.answer('fill');
    await north.answer('sign');
    await chair.answer('dig');
    await chair.answer('fill');
    await chair.import(await north.export());
    expect(chair.setAsideCodes).to.eql(['ANSWERED_ELSEWHERE', 'ANSWERED_ELSEWHERE', 'EARLIER_SET_ASIDE']);
    expect(chair.openSteps).to.eql(['sign']);
  });
});
