import { expect } from 'chai';
import { listButtons } from '../../src/engine/scope-queries.js';
import { action, all, button, drawn, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { completed } from './driver.js';
import { asks, collect, device, drive, each, over } from './scoped-driver.js';

const work = drawn('start1>a>b>end1');
const stoppable = (on, v = work) =>
  sketch('start>v>next>end v>held>v', { v, 'v>held': { on: { button: 'Stop', ...on } } });
const catching = (error) => ({ on: { error } });

describe('a button', () => {
  it('checks who presses and what they answer, and saves it under its keys', async () => {
    const outputs = [{ name: 'why', contextKey: 'reason', required: true }];
    const run = await drive(stoppable({ outputs, candidateGroups: ['context.crew'] }), { crew: 'Riggers' });
    const rigger = { by: { name: 'Ida', groups: ['riggers'] } };
    expect((await run.refusal('press', 'v-held', { why: 'wind' }, { by: 'Jo' })).code).to.equal('NOT_IN_AUDIENCE');
    expect((await run.ask('getButtons', { by: 'Jo' }))[0].refusal).to.equal('“Stop” is for the group Riggers.');
    expect((await run.refusal('press', 'v-held', {}, rigger)).code).to.equal('INVALID_ANSWER');
    expect((await run.refusal('press', 'v-next', {}, rigger)).code).to.equal('INVALID_COMMAND');
    await run.press('v-held', { why: 'wind' }, rigger);
    expect(run.instance.context).to.deep.equal({ crew: 'Riggers', reason: 'wind' });
    expect(run.visits('v')[0]).to.include({ outcome: 'interrupted', by: 'Ida' });
  });

  it('names a visit, so that a press cannot land on a later one', async () => {
    const run = await drive(stoppable());
    const [first] = run.visits('v');
    await run.press('v-held');
    await run.complete('held');
    expect((await run.refusal('press', 'v-held', {}, undefined, first.id)).code).to.equal('NOT_OPEN');
    await run.call('cancelWorkflow');
    expect((await run.refusal('press', 'v-held')).code).to.equal('NOT_OPEN');
  });

  it('closes every item of its step, but inside an item only that one', async () => {
    const whole = await drive(stoppable({}, each()), { list: ['x', 'y'] });
    await whole.press('v-held');
    expect(whole.open).to.deep.equal(['held']);

    const v = over(drawn('start1>a>end1 a>end2', { a: { config: { title: 'each.item' } }, 'a>end2': button('Drop') }));
    const one = await drive(sketch('start>v>end', { v }), { list: ['x', 'y'] });
    await one.press('a-end2', { why: 'none' }, undefined, one.titled('y'));
    expect([one.titles(), one.instance.context.why]).to.deep.equal([['x'], undefined]);
  });

  it('keeps the instance stopped until the step is taken up again, or gone past', () => {
    const home = device(
      sketch('start>test>v>next>end v>held>test v>next2>next', {
        v: work,
        'v>held': button('Stop'),
        'v>next2': button('Skip'),
      }),
    );
    const stops = () => (home.state.stops ?? []).map(({ label }) => label);
    home.answer('test');
    home.press('v-held');
    home.answer('held');
    expect(stops()).to.deep.equal(['Stop']);
    home.answer('test');
    expect(stops()).to.deep.equal([]);
    home.press('v-next2');
    home.answer('next2');
    expect(stops()).to.deep.equal([]);
  });

  it('works on a copy, is offered around a task, and writes only its own fields', () => {
    const copy = device(stoppable({ outputs: [{ name: 'why' }] }));
    expect(
      listButtons(copy.graph, copy.state, { around: copy.token('a').id }).map(({ edgeId }) => edgeId),
    ).to.deep.equal(['v-held']);
    const [{ id: visit }] = copy.state.containers;
    copy.take({ type: 'press', visit, edgeId: 'v-held', output: { why: 'gas', safe: true } }, { copy: true });
    expect([copy.open(), copy.state.context]).to.deep.equal([['held'], { why: 'gas' }]);
  });

  it('keeps a press that comes after the end, with its answers, until it is acknowledged', () => {
    const home = device(stoppable({ outputs: [{ name: 'why' }] }));
    for (const id of ['a', 'b', 'next']) home.answer(id);
    home.press('v-held', { id: 'late', keep: true, output: { why: 'gas' }, by: { name: 'Ida' } });
    expect(home.state.latePresses[0]).to.deep.include({ id: 'late', by: 'Ida', output: { why: 'gas' } });
    expect([home.state.status, home.state.context]).to.deep.equal(['completed', {}]);
    home.take({ type: 'acknowledge', press: 'late' });
    expect(home.state.latePresses).to.equal(undefined);
    expect(home.take({ type: 'acknowledge', press: 'late' }).refusal.code).to.equal('NOT_OPEN');
  });
});

describe('a button that keeps its step open', () => {
  const on = { button: 'Ask', keepOpen: true, outputs: [{ name: 'q' }] };
  const asking = sketch('start>v>j v>ask>j j>end', { 'v>ask': { on }, j: join('matching', collect('qs', 'branch.q')) });

  it('sends a branch with its own answers at each press', async () => {
    const run = await drive(asking);
    for (const q of ['who?', 'when?']) await run.press('v-ask', { q });
    for (const id of ['v', 'ask', 'ask']) await run.complete(id);
    expect(run.instance.context.qs).to.deep.equal([null, 'who?', 'when?']);
  });

  it('names each branch after its press, whatever the order of two presses', () => {
    const [one, other] = [
      ['p', 'q'],
      ['q', 'p'],
    ].map((ids) => {
      const home = device(asking);
      for (const id of ids) home.press('v-ask', { id });
      return home.history.find(({ pressId }) => pressId === 'p').id;
    });
    expect(one).to.equal(other);
  });

  it('keeps a vote open while it could still send a branch', async () => {
    const run = await drive(sketch('start>v>j v>ask>j j>end', { 'v>ask': { on }, j: vote({ count: 2 }) }));
    expect(run.open).to.deep.equal(['v']);
  });
});

describe('a caught event', () => {
  it('is taken by the outer step before a receiver inside, and only if it matches', async () => {
    const v = drawn('start1>hear>end1', {
      hear: { type: 'receive-event', config: { eventType: 'recall', match: ['event.lot == 1'] } },
    });
    const run = await drive(
      sketch('start>v>end v>back>end', { v, 'v>back': { on: { event: 'recall', match: ['event.lot == 1'] } } }),
    );
    await run.call('deliverEvent', { type: 'recall', lot: 2 });
    expect([run.open, await run.ask('matchesEvent', 'v', { type: 'recall', lot: 1 })]).to.deep.equal([['hear'], true]);
    await run.call('deliverEvent', { type: 'recall', lot: 1 });
    expect([run.open, run.visits('hear')[0].outcome]).to.deep.equal([['back'], 'cancelled']);
  });

  const tell = action('signal', { inputs: { type: "'off'", n: 7 } });

  it('closes the subflow of the signal that sent it, whose token goes no further', async () => {
    const v = drawn('start1>tell>a>end1', { tell });
    const run = await drive(sketch('start>v>end v>back>end', { v, 'v>back': { on: { event: 'off' } } }));
    expect([run.open, run.visits('a')]).to.deep.equal([['back'], []]);
  });

  it('reaches a receiver before the signal goes on, and each item that looks back later', async () => {
    const hear = { type: 'receive-event', config: { eventType: 'off' } };
    const members = {
      s: all,
      tell,
      hear,
      later: over(hear),
      a: { config: { title: 'context.n' } },
      j: join('wait_all'),
    };
    const run = await drive(sketch('start>s>tell>a>j s>hear>j j>later>end', members), { list: [1, 2] });
    await run.answer('7');
    expect(run.instance.status).to.equal('completed');
  });

  it('leaves `signal` to an executor of that name', async () => {
    const run = await drive(
      sketch('start>tell>end', { tell }),
      {},
      { executors: { signal: () => completed({ own: true }) } },
    );
    expect(run.instance.context).to.deep.equal({ own: true });
  });
});

describe('a caught error', () => {
  const raising = (error) => drawn('start2>a>end2', { end2: { config: { error } } });
  const nested = (error) => {
    const v = drawn('start1>inner>end1 inner>near>end1', { inner: raising(error), 'inner>near': catching('NEAR') });
    return sketch('start>v>end v>far>end', { v, 'v>far': catching('*'), far: { config: { title: 'branch.note' } } });
  };

  it('goes to the nearest step with a fitting edge, with what was written on its way', async () => {
    const [near, far] = [await drive(nested('NEAR')), await drive(nested('OTHER'))];
    for (const run of [near, far]) await run.complete('a', { note: 'locked out' });
    expect([near.open, far.open, far.titles()]).to.deep.equal([['near'], ['far'], ['locked out']]);
  });

  it('comes after the retries and before the error handler, and matches only *', async () => {
    let attempts = 0;
    const executors = { send: () => ({ status: 'failed', error: `LOCKED${++attempts && ''}` }) };
    const members = {
      v: action('send', { retry: { maxAttempts: 3 } }),
      'v>locked': catching('LOCKED'),
      'v>any': catching('*'),
    };
    const run = await drive(
      sketch('start>v>end v>locked>end v>any>end', members),
      {},
      { executors, errorHandler: () => 'fail' },
    );
    expect([run.open, attempts]).to.deep.equal([['any'], 3]);
  });

  it('closes the whole list when one item raises it', async () => {
    const run = await drive(sketch('start>v>end v>held>end', { v: over(raising('X')), 'v>held': catching('X') }), {
      list: [1, 2],
    });
    await run.complete('a');
    expect(run.open).to.deep.equal(['held']);
  });

  it('takes the failure of a join inside', async () => {
    const v = drawn('start1>s>a>j s>b>j j>end1', { s: all, j: vote({ count: 1, condition: 'branch.n * 1 > 0' }) });
    const run = await drive(sketch('start>v>end v>held>end', { v, 'v>held': catching('*') }));
    await run.complete('a', { n: 'many' });
    expect(run.open).to.deep.equal(['held']);
  });

  it('is an incident under its code if nothing takes it, and can be skipped', async () => {
    const run = await drive(
      sketch('start>v>next>end', { v: raising('LOCKED') }, { defaults: { onError: 'incident' } }),
    );
    await run.complete('a');
    expect(run.incidents).to.deep.equal(['end2: LOCKED']);
    await run.resolve('skip');
    expect(run.open).to.deep.equal(['next']);
  });
});

describe('a deadline at a date', () => {
  const due = sketch('start>v>end v>late>end', {
    v: { config: { deadline: 'context.by' }, onError: 'incident' },
    'v>late': { isTimeout: true },
  });

  it('closes a step at the end of that day in the engine’s time zone', async () => {
    const run = await drive(due, { by: '2027-01-02' }, { timeZone: 'Asia/Tokyo' });
    expect((await run.ask('getHumanTaskInfo', 'v')).due).to.equal('2027-01-02T14:59:59.999Z');
    await run.advance(2);
    expect(run.open).to.deep.equal(['late']);
  });

  it('is none if blank, and an error if it is no date', async () => {
    expect(await (await drive(due, {})).ask('getDeadlines')).to.deep.equal([]);
    const run = await drive(due, { by: 'soon' });
    await run.resolve('retry', { by: '2027-01-05T12:00Z' });
    expect((await run.ask('getDeadlines'))[0].due).to.equal(Date.UTC(2027, 0, 5, 12));
  });

  it('runs for a join from the split, and afresh in each round', async () => {
    const j = {
      ...join('threshold', { count: 1, waitForAll: true, timeout: { at: 'context.by' } }),
      onError: 'incident',
    };
    const members = { s: all, j, next: asks('by'), 'next>s': when('context.by != null'), 'next>end': otherwise };
    const run = await drive(sketch('start>s>a>j s>b>j j>next>s next>end', members), { by: 'soon' });
    expect(run.incidents).to.deep.equal(['j: JOIN_EXPRESSION']);
    await run.resolve('retry', { by: '2027-01-02T00:00Z' });
    await run.advance(1);
    await run.complete('next', { by: '2027-01-09T00:00Z' });
    await run.complete('a');
    await run.advance(6);
    expect(run.open).to.deep.equal(['b']);
  });
});
