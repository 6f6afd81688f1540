import { expect } from 'chai';
import { step } from '../../src/engine/step.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { action, all, join, sketch, vote, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { begin, completed, refusalOf, START } from './driver.js';

const INCIDENTS = { defaults: { onError: 'incident' } };
const asking = (...outputs) => ({ config: { outputs } });
const amount = { name: 'amount', label: 'Amount', type: 'number', required: true };

describe('correcting an answer', () => {
  const stuck = async () => {
    const members = { a: asking(amount), 'a>end': when('context.amount < 500') };
    const run = await begin(sketch('start>a>end', members, INCIDENTS));
    await run.complete('a', { amount: 500 });
    return run;
  };

  it('records the old value, the new one and who changed it, and calls nothing skipped', async () => {
    const run = await stuck();
    await run.call('resolveIncident', run.instance.incidents[0].id, 'skip', { amount: 499 }, { by: 'Olga' });
    const changes = [{ key: 'amount', from: 500, to: 499, nodeId: 'a' }];
    expect(run.notes('resolved')[0]).to.deep.include({ did: 'correct', by: 'Olga', changes });
    expect(run.instance.status).to.equal('completed');
  });

  it('refuses a value that the question would not take', async () => {
    const run = await stuck();
    for (const resolution of ['skip', 'retry']) {
      const { code, fields } = await refusalOf(run.resolve(resolution, { amount: 'N/A' }));
      expect([code, fields[0].field]).to.deep.equal(['INVALID_ANSWER', 'amount']);
    }
  });

  const quotes = (settings) => {
    const j = join('quorum', { count: 2, condition: 'branch.price < 100', resultKey: 'cheap', ...settings });
    return begin(sketch('start>s s>a>j s>b>j s>c>j j>pick>end', { s: all, j }, INCIDENTS));
  };

  it('reaches the branch on which a join’s condition failed, and no other', async () => {
    const run = await quotes({ collect: [{ contextKey: 'prices', expression: 'branch.price' }] });
    await run.complete('a', { price: 'about 90' });
    await run.complete('b', { price: 80 });
    await run.resolve('retry', { price: 90 });
    expect(run.instance.context).to.deep.equal({ price: 80, cheap: 'reached', prices: [90, 80] });
    expect(run.notes('resolved')[0].changes).to.deep.equal([{ key: 'price', from: 'about 90', to: 90 }]);
  });

  it('leaves a met number reached when the join is fired by hand', async () => {
    const run = await quotes();
    for (const [seat, price] of Object.entries({ a: 'about 90', b: 80, c: 70 })) await run.complete(seat, { price });
    await run.resolve('fire');
    expect(run.instance.context.cheap).to.equal('reached');
  });
});

describe('what an action brings back', () => {
  const giving = (output) =>
    begin(
      sketch('start>a>end', { a: action('ask', { outputs: [amount] }) }, INCIDENTS),
      {},
      { executors: { ask: () => completed(output) } },
    );

  it('is held to the declared outputs, as is a skip', async () => {
    const run = await giving({ amount: 'N/A' });
    expect(run.incidents).to.deep.equal(['a: OUTPUT_VALIDATION']);
    expect(run.instance.context).to.deep.equal({});
    expect((await refusalOf(run.resolve('skip', { amount: 'N/A' }))).code).to.equal('INVALID_ANSWER');
    await run.resolve('skip', { amount: 3 });
    expect(run.instance.context).to.deep.equal({ amount: 3 });
  });

  it('says so when a number has more digits than it can keep', async () => {
    expect((await giving({ amount: '9007199254740993' })).instance.incidents[0].message).to.include('more digits');
  });

  it('may write a number as text', async () => {
    expect((await giving({ amount: '12.50' })).instance.context).to.deep.equal({ amount: 12.5 });
  });
});

describe('how an instance ends', () => {
  const timer = { timer: { after: 'P1D' } };

  it('is not decided by a reminder, even one that shares the end', async () => {
    for (const ends of ['m>end2', 'm>end']) {
      const run = await begin(sketch(`start>a>end a>${ends}`, { 'a>m': timer }));
      await run.advance(1);
      await run.complete('m');
      await run.cancel('a');
      expect(run.instance.status).to.equal('cancelled');
    }
  });

  it('is by the ordinary path’s end, though a reminder ends later', async () => {
    const run = await begin(sketch('start>a>end a>m>end2', { 'a>m': timer }));
    await run.advance(1);
    await run.complete('a');
    await run.complete('m');
    expect(run.instance.currentNodeId).to.equal('end');
  });

  it('is by a bad end, though other work ends later', async () => {
    const run = await begin(sketch('start>s s>a>end s>b>end2', { s: all, end: { config: { good: false } } }));
    await run.complete('a');
    await run.complete('b');
    expect(run.instance.currentNodeId).to.equal('end');
  });
});

describe('a share', () => {
  it('of two thirds is met by six of nine', async () => {
    const seats = Array.from({ length: 9 }, (_, i) => `v${i}`);
    const ballots = seats.map((seat) => `s>${seat}>j`).join(' ');
    const run = await begin(sketch(`start>s ${ballots} j>end`, { s: all, j: vote({ share: '2/3' }) }));
    for (const [i, seat] of seats.entries()) await run.complete(seat, { vote: i < 3 ? 'no' : 'yes' });
    expect(run.instance.context.result).to.equal('reached');
  });
});

/** Gives commands to the pure step, as the app does. */
function stepping(workflow, options) {
  const { graph } = compileWorkflow(workflow);
  const world = {
    give(command, day = 0) {
      const result = step(graph, world.state, { id: 'c', at: START + day * DAY, ...command }, options);
      world.state = result.state ?? world.state;
      return result;
    },
    at: (nodeId) => world.state.activeBranches.find((token) => token.nodeId === nodeId),
    answer: (nodeId, day, more) => world.give({ type: 'answer', visit: world.at(nodeId).id, output: {}, ...more }, day),
  };
  world.give({ type: 'start', instanceId: 'i', context: {} });
  return world;
}

describe('a wrong clock', () => {
  const limited = { b: { config: { timeout: 'P2D' } }, 'b>end2': { isTimeout: true } };

  it('does not turn an instance’s time back', () => {
    const world = stepping(sketch('start>a>b>end b>end2', limited));
    world.answer('a', -365);
    world.give({ type: 'tick' }, 1);
    expect(world.at('b').timers[0].due).to.equal(START + 2 * DAY);
  });

  it('leaves a wait that an operator can end', () => {
    const world = stepping(sketch('start>a>w>end', { w: { type: 'wait', config: { duration: 'P7D' } } }));
    world.answer('a', 365);
    const { history } = world.give({ type: 'reschedule', subject: world.at('w').id, kind: 'wait', to: START });
    expect(world.state.status).to.equal('completed');
    expect(history.added[0].note).to.equal('rescheduled');
  });

  it('leaves a deadline that an operator can move, at a step and at a join', () => {
    const j = join('wait_all', { timeout: { after: 'P2D' } });
    const world = stepping(sketch('start>s s>a>j s>b>j b>end2 j>end', { s: all, j, ...limited }));
    world.answer('a', 0);
    for (const { id } of [world.at('b'), world.state.joins[0]]) {
      world.give({ type: 'reschedule', subject: id, kind: 'timeout', to: START + 9 * DAY });
    }
    expect(world.at('b').task.due).to.equal(START + 9 * DAY);
    expect(world.answer('b', 8).history.added[0].join).to.include({ cause: 'complete' });
  });
});

describe('a due date', () => {
  const dueOf = (due) =>
    stepping(sketch('start>a>end', { a: { config: { due } } }, INCIDENTS), { timeZone: 'Europe/Berlin' });

  it('has the offset of its own day', () => {
    expect(dueOf('2027-07-15').at('a').task.due).to.equal(Date.parse('2027-07-15T23:59:59.999+02:00'));
    expect(dueOf('2027-03-28T01:30').at('a').task.due).to.equal(Date.parse('2027-03-28T01:30+01:00'));
    expect(dueOf('2027-03-28T02:30').at('a').task.due).to.equal(Date.parse('2027-03-28T03:30+02:00'));
  });

  it('is an error if it is not in the calendar', () => {
    expect(dueOf("'2027-02-' += 30").state.incidents[0].message.params.cause).to.deep.equal({
      code: 'error.notInCalendar',
      params: { value: '2027-02-30' },
    });
  });
});

describe('an answer from a form or a file', () => {
  it('writes only its declared fields', () => {
    const world = stepping(sketch('start>a>b>end', { a: asking(amount) }));
    world.answer('a', 0, { output: { amount: 1, safe: true } });
    expect(world.state.context).to.deep.equal({ amount: 1 });
  });

  it('is taken but not counted after the deadline of a join that lets stragglers finish', () => {
    const j = join('wait_all', { whenFired: 'ignore', resultKey: 'result', timeout: { after: 'P1D' } });
    const world = stepping(sketch('start>s s>a>j s>b>j s>c>j j>next>end', { s: all, j }));
    world.answer('a', 0);
    world.give({ type: 'send' });
    expect(world.answer('b', 3, { answeredAt: START + 2 * DAY }).refusal).to.equal(undefined);
    const { history } = world.answer('c', 3, { answeredAt: START + DAY / 2 });
    expect(history.added[0].join).to.include({ cause: 'timeout', result: 'not_reached', arrived: 2 });
  });
});

describe('a task for whoever answered another step', () => {
  it('goes back to whoever last asked, and is for anyone until then', () => {
    const members = { a: { config: { assigneeFrom: 'a' } }, 'b>a': when('true'), 'b>end': { isDefault: true } };
    const world = stepping(sketch('start>a>b>a b>end', members));
    expect(world.at('a').task.audience).to.equal(undefined);
    world.answer('a', 0, { by: { name: 'Clerk' }, onBehalfOf: 'Ann' });
    world.answer('b', 0, { by: { name: 'Bob' } });
    expect(world.at('a').task.assignee).to.equal('Ann');
    expect(world.answer('a', 0, { by: { name: 'Bob' } }).refusal.code).to.equal('NOT_IN_AUDIENCE');
  });
});

describe('a person who changes their name', () => {
  const guest = { name: 'Guest 1A', id: 'p1' };
  const ann = { name: 'Ann', id: 'p1', formerNames: ['Guest 1A'] };
  const permit = () => stepping(sketch('start>a>b>end', { b: { config: { distinctFrom: ['a'] } } }));

  it('is still barred from checking their own work', () => {
    const world = permit();
    world.answer('a', 0, { by: guest });
    expect(world.answer('b', 0, { by: ann }).refusal.code).to.equal('NOT_DISTINCT');
  });

  it('is not barred by what someone else did under their old name', () => {
    const world = permit();
    world.answer('a', 0, { by: { name: 'Guest 1A', id: 'p2' } });
    expect(world.answer('b', 0, { by: ann }).refusal).to.equal(undefined);
  });

  it('keeps their claims', () => {
    const world = permit();
    world.give({ type: 'assign', visit: world.at('a').id, to: guest.name, by: guest });
    expect(world.answer('a', 0, { by: ann }).refusal).to.equal(undefined);
  });
});
