import { expect } from 'chai';
import { sketch } from '../support/sketch.js';
import { Device, shared } from './device.js';
import { HOUR } from './time.js';

const NOTE = { config: { outputs: [{ name: 'note' }] } };
const FIRST = sketch('start>a>b>c>end', { a: NOTE, b: NOTE, c: NOTE });

/** The same drawing with other ids on its edges, which gives every visit that opens from now on another id. */
const redrawn = (workflow) => ({ ...workflow, edges: workflow.edges.map((edge) => ({ ...edge, id: `${edge.id}-2` })) });

describe('a move to another version while a copy is out', () => {
  it('counts the answers that the copy ran ahead to, and leaves their commands as they were', async () => {
    const { chair, north } = await shared(FIRST);
    for (const step of ['a', 'b']) await north.answer(step, { note: step });
    const given = north.record.pending.map(({ command }) => command);
    const second = redrawn(sketch('start>a>b2>c>d>end', { a: NOTE, b2: { ...NOTE, name: 'b' }, c: NOTE }));
    await chair.migrate(second, { b: 'b2' });
    await chair.import(await north.export());

    expect([chair.openSteps, chair.setAside]).to.eql([['c'], []]);
    const entries = chair.record.log.filter(({ command }) => command.type === 'answer');
    expect(entries.map(({ command }) => command)).to.eql(given);
    expect(entries.map(({ receipt }) => receipt.visit)).to.eql([undefined, chair.visits('b2')[0].id]);
  });

  it('sets aside an answer whose task reads differently now, and those that rest on it', async () => {
    const { chair, north } = await shared(FIRST);
    for (const step of ['a', 'b', 'c']) await north.answer(step, { note: step });
    const reworded = { config: { ...NOTE.config, description: 'Now also check the valves.' } };
    await chair.migrate(redrawn(sketch('start>a>b>c>end', { a: NOTE, b: reworded, c: NOTE })));
    await chair.import(await north.export());
    expect([chair.openSteps, chair.setAsideCodes]).to.eql([['b'], ['TASK_CHANGED', 'EARLIER_SET_ASIDE']]);
  });

  it('is taken in by a copy that has pending work, which goes on under the new version', async () => {
    const { chair, north } = await shared(FIRST);
    for (const step of ['a', 'b']) await north.answer(step, { note: step });
    await chair.migrate(redrawn(sketch('start>a>b>c>d>end', { a: NOTE, b: NOTE, c: NOTE })));
    const { sentences } = await north.import(await chair.export());
    expect(sentences.map(({ code }) => code)).to.include('merge.migrated');
    await north.answer('c');
    expect([north.openSteps, north.view.doubts.size]).to.eql([['d'], 0]);
    await chair.import(await north.export());
    expect([chair.openSteps, chair.setAside]).to.eql([['d'], []]);
  });

  it('gives each item the answer that was meant for it, and each lap of a loop', async () => {
    const workflow = sketch('start>a>each>a each>end', {
      a: { config: { outputs: [{ name: 'again', type: 'boolean' }] } },
      each: {
        ...NOTE,
        forEach: {
          in: 'context.list',
          join: { kind: 'wait_all', collect: [{ contextKey: 'notes', expression: 'branch.note' }] },
        },
      },
      'each>a': { condition: 'context.again' },
      'each>end': { isDefault: true },
    });
    const { chair, north } = await shared(workflow, ['chair', 'north'], { list: [0, 0] });
    for (const again of [true, false]) {
      await north.answer('a', { again });
      for (const [index, { id }] of [...north.view.state.activeBranches.entries()].reverse()) {
        await north.command({ type: 'answer', visit: id, output: { note: `${again} ${index}` } });
      }
    }
    await chair.migrate(redrawn(workflow));
    await chair.import(await north.export());
    expect([chair.record.state.context.notes, chair.setAside]).to.eql([['false 0', 'false 1'], []]);
  });

  it('keeps an answer waiting behind a wait, and finds a button by its words', async () => {
    const workflow = sketch('start>a>cool>b>c>end c>check>end', {
      cool: { type: 'wait', config: { duration: 'PT1H' } },
      'c>check': { on: { button: 'Stop work' } },
    });
    const { chair, north, world } = await shared(workflow);
    await north.answer('a');
    world.now += HOUR;
    await north.answer('b');
    await north.press('Stop work');
    await chair.migrate(redrawn(workflow));
    await chair.import(await north.export());
    expect(chair.record.pending).to.have.length(2);
    world.now += HOUR;
    await chair.sweep();
    expect([chair.openSteps, chair.setAside]).to.eql([['check'], []]);
  });

  it('does not stand if its home had been taken over, and loses none of the answers given after it', async () => {
    const { chair, north } = await shared(FIRST);
    await north.takeOver();
    await chair.migrate(redrawn(FIRST));
    for (const step of ['a', 'b']) await chair.answer(step);
    await north.import(await chair.export(), 'accept-old-home');
    expect([north.openSteps, north.setAsideCodes]).to.eql([['c'], ['NOT_ACCEPTED']]);
    await chair.import(await north.export());
    expect(chair.record.state).to.eql(north.record.state);
  });

  it('travels with every version in a file and in a backup', async () => {
    const { chair, world } = await shared(FIRST);
    const hashes = [chair.graph.hash];
    await chair.answer('a');
    await chair.migrate(sketch('start>x>b>end', { b: NOTE }));
    hashes.push(chair.graph.hash);
    await chair.migrate(sketch('start>y>b>end', { b: NOTE }));
    for (const file of [await chair.export(), await chair.backUp()]) {
      const spare = new Device('spare', world);
      await spare.import(file);
      expect((await spare.detail()).earlierVersions.map(({ hash }) => hash)).to.eql(hashes);
    }
  });
});
