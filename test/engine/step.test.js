// What only a host asks of the step: effects, copies, held deadlines and kept events.
import { expect } from 'chai';
import { word } from '../../src/messages/word.js';
import { nextDue, pendingEffects } from '../../src/engine/queries.js';
import { step } from '../../src/engine/step.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { action, all, join, otherwise, sketch, vote, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';

function host(workflow, options = {}) {
  const { graph } = compileWorkflow(workflow);
  const it = {
    graph,
    options: { outward: new Set(['send']), ...options },
    day: 0,
    take(instruction) {
      const result = step(graph, it.state, { ...instruction, id: 'command', at: it.day * DAY }, it.options);
      if (!result.refusal) it.state = result.state;
      return result;
    },
    token: (nodeId) => it.state.activeBranches.find((token) => token.nodeId === nodeId),
    answer: (nodeId, more) => it.take({ type: 'answer', visit: it.token(nodeId).id, output: { vote: 'yes' }, ...more }),
    tickOn: (day) => Object.assign(it, { day }).take({ type: 'tick' }),
    open: () => it.state.activeBranches.map((token) => token.nodeId),
  };
  it.started = it.take({ type: 'start', instanceId: 'instance', context: {} });
  return it;
}

describe('effects', () => {
  const result = (effect, status = 'completed') => ({ type: 'result', ...effect, result: { status } });

  it('parks an outward action with an effect, and makes any other a task', () => {
    const home = host(
      sketch('start>a>end start>b>end', { a: action('send', { inputs: { n: '1' } }), b: action('unknown') }),
    );
    expect(home.started.effects).to.deep.equal([
      { visit: home.token('a').id, attempt: 1, nodeId: 'a', actionType: 'send', inputs: { n: 1 } },
    ]);
    expect(pendingEffects(home.graph, home.state)).to.deep.equal(home.started.effects);
    expect(home.answer('a').refusal.code).to.equal('NOT_OPEN');
    expect(home.answer('b').left.map(({ nodeId }) => nodeId)).to.deep.equal(['b']);
  });

  it('takes one result for each attempt', () => {
    const home = host(sketch('start>a>end', { a: action('send', { retry: { maxAttempts: 2 } }) }));
    const [first] = home.started.effects;
    expect(home.take(result(first, 'failed')).effects).to.deep.equal([{ ...first, attempt: 2 }]);
    expect(home.take(result(first)).refusal.code).to.equal('NOT_OPEN');
  });

  it('asks for no work whose token the same command cancels', () => {
    const home = host(
      sketch('start>s s>a>j s>j j>end', { s: all, a: action('send'), j: join('threshold', { count: 1 }) }),
    );
    expect([home.state.status, home.started.effects]).to.deep.equal(['completed', []]);
  });

  it('carries one budget from result to result', () => {
    const home = host(sketch('start>a>a a>end', { a: action('send'), 'a>a': when('true'), 'a>end': otherwise }), {
      maxTransitions: 3,
    });
    for (let i = 0; i < 3; i++) home.take(result(pendingEffects(home.graph, home.state)[0]));
    expect(word(home.state.failureReason)).to.include('transition limit');
  });

  it('keeps the identity of records that it does not touch', () => {
    const home = host(sketch('start>a>end start>b>end'));
    const before = home.token('b');
    expect(home.answer('a').parked).to.deep.equal([]);
    expect(home.token('b')).to.equal(before);
  });
});

describe('kept events', () => {
  const waiting = (lookback) => {
    const r = { type: 'receive-event', config: { eventType: 'paid', lookback } };
    return host(sketch('start>task>r>again again>r again>end', { r, 'again>r': when('true'), 'again>end': otherwise }));
  };
  const paid = { type: 'event', event: { type: 'paid' }, keep: true };

  it('gives an early event to a receiver that opens later, once', () => {
    const home = waiting();
    home.take(paid);
    home.answer('task');
    expect(home.open()).to.deep.equal(['again']);
    home.answer('again');
    expect(home.open()).to.deep.equal(['r']);
  });

  it('looks back no further than it is told to', () => {
    const home = waiting('P1D');
    home.take(paid);
    home.day = 2;
    home.answer('task');
    expect(home.open()).to.deep.equal(['r']);
    expect(word(waiting('none').take(paid).refusal.message)).to.include('none looks back');
  });
});

describe('devices with different action types', () => {
  const workflow = sketch('start>a>s>end', { s: action('send') });

  it('all go by the types of the device that started the instance', () => {
    for (const [starter, other, awaits] of [
      [['send'], [], 'effect'],
      [[], ['send'], 'person'],
    ]) {
      const device = host(workflow, { outward: new Set(starter) });
      device.options = { outward: new Set(other), copy: true };
      device.answer('a');
      expect(device.token('s').awaits).to.equal(awaits);
    }
  });
});

describe('a task’s fingerprint', () => {
  const opened = (config, price = 5) => {
    const set = action('set', { inputs: { price } });
    const outputs = [{ name: 'ok', label: config.label, type: config.type ?? 'boolean' }];
    return host(sketch('start>set>a>end', { set, a: { config: { body: config.body, outputs } } }));
  };
  const english = { body: 'It costs ${context.price}.', label: 'Agreed?' };
  const codeFor = (seen) => opened(english).answer('a', { seen }).refusal?.code;
  const seenOn = (...args) => opened(...args).token('a').task.seen;

  it('covers its values and its questions, but not their wording', () => {
    expect(codeFor(seenOn({ body: 'Es kostet ${context.price}.', label: 'Einverstanden?' }))).to.equal(undefined);
    expect(codeFor(seenOn(english, 6))).to.equal('TASK_CHANGED');
    expect(codeFor(seenOn({ ...english, type: 'number' }))).to.equal('TASK_CHANGED');
  });

  it('judges an answer from version 0.1 by the text, which is all that its fingerprint covers', () => {
    const ofText = (...args) => seenOn(...args).split('.')[0];
    expect([codeFor(ofText(english)), codeFor(ofText(english, 6))]).to.deep.equal([undefined, 'TASK_CHANGED']);
  });
});

describe('deadlines and copies', () => {
  const ballot = { config: { outputs: [{ name: 'vote' }] } };
  const board = (more, settings) => {
    const j = vote({ count: 3, timeout: { after: 'P2D' }, ...settings });
    const home = host(
      sketch(
        'start>s s>a>j s>b>j s>c>j j>next>end',
        { s: all, j, a: ballot, b: ballot, c: ballot, next: { config: { confirmedOnly: true } } },
        more,
      ),
    );
    home.take({ type: 'send' });
    home.answer('a');
    return home;
  };

  it('holds a deadline for tasks that are out, and counts only answers dated before it', () => {
    const home = board();
    home.tickOn(5);
    expect([home.token('b').task.held, nextDue(home.state)]).to.deep.equal([2 * DAY, undefined]);
    expect(home.answer('b').refusal.code).to.equal('DEADLINE_PASSED');
    expect(home.answer('b', { answeredAt: 2 * DAY }).refusal.code).to.equal('DEADLINE_PASSED');
    for (const id of 'bc') home.answer(id, { answeredAt: DAY });
    expect(home.state.context.result).to.equal('reached');
  });

  it('closes a held deadline on request, and frees tasks that outlive it', () => {
    const home = board({}, { whenFired: 'ignore' });
    home.tickOn(5);
    home.take({ type: 'expire', subject: home.state.joins[0].id });
    expect(home.state.context.result).to.equal('not_reached');
    expect(home.answer('b').refusal).to.equal(undefined);
  });

  it('lets a held deadline go once nothing is out', () => {
    const home = host(
      sketch('start>s s>a>j s>b>j s>c>j j>end', { s: all, j: join('wait_all', { timeout: { after: 'P2D' } }) }),
    );
    home.take({ type: 'send', visits: [home.token('b').id] });
    home.answer('a');
    home.tickOn(5);
    home.answer('b', { answeredAt: DAY });
    expect(home.state.status).to.equal('completed');
  });

  it('keeps holding while a copy’s answers take a branch through an inner join', () => {
    const members = { s: all, c: all, k: join('wait_all'), j: join('wait_all', { timeout: { after: 'P2D' } }) };
    const home = host(sketch('start>s s>a>j s>c c>x>k c>y>k k>z>j j>end', members));
    home.take({ type: 'send' });
    home.answer('a');
    home.tickOn(5);
    for (const id of 'xyz') home.answer(id, { answeredAt: DAY });
    expect(home.state.status).to.equal('completed');
  });

  it('holds a step’s timeout, unless deadlines are strict', () => {
    const members = { r: { config: { timeout: 'P1D' } }, 'r>late': { isTimeout: true } };
    for (const [strictDeadlines, open] of [
      [false, 'r'],
      [true, 'late'],
    ]) {
      const home = host(sketch('start>r>end r>late>end', members, { defaults: { strictDeadlines } }));
      home.take({ type: 'send' });
      home.tickOn(5);
      expect(home.open()).to.deep.equal([open]);
    }
  });

  it('on a copy fires no deadline, takes no answer past one, and takes nothing but answers', () => {
    const copy = board();
    copy.options = { copy: true };
    copy.tickOn(5);
    expect(copy.open()).to.deep.equal(['b', 'c']);
    expect(copy.answer('b').refusal.code).to.equal('DEADLINE_PASSED');
    expect(copy.take({ type: 'cancel' }).refusal.code).to.equal('HOME_ONLY');
  });

  it('on a copy stops at a step that must be confirmed', () => {
    const copy = board();
    copy.options = { copy: true };
    for (const id of 'bc') copy.answer(id);
    expect(copy.token('next').awaits).to.equal('confirmation');
  });

  it('refuses an answer to a task that is not as the person saw it', () => {
    expect(board().answer('b', { seen: 'something else' }).refusal.code).to.equal('TASK_CHANGED');
  });
});
