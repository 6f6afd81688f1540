import { expect } from 'chai';
import { action, all, join, otherwise, sketch, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { begin, completed, refusalOf, START } from './driver.js';

const failed = { status: 'failed', error: 'no luck' };
const one = (config, more, workflow) => sketch('start>act>end', { act: action('work', config, more) }, workflow);

/** An executor that gives these results in turn, the last one for good, and records its calls. */
function giving(...results) {
  const calls = [];
  const work = (call) => {
    calls.push(call);
    const result = results[Math.min(calls.length, results.length) - 1];
    if (result instanceof Error) throw result;
    return result;
  };
  return { calls, executors: { work } };
}

describe('actions', () => {
  it('evaluates text inputs, passes other values on, and renames declared outputs', async () => {
    const host = giving(completed({ a: 1, b: 2, extra: 3 }));
    const inputs = { sum: 'context.n + 1', literal: { text: 'context.n' } };
    const outputs = [
      { name: 'a', contextKey: 'b' },
      { name: 'b', contextKey: 'a' },
    ];
    const run = await begin(one({ inputs, outputs }), { n: 1 }, host);
    expect(host.calls[0].inputs).to.deep.equal({ sum: 2, literal: { text: 'context.n' } });
    expect(run.instance.context).to.deep.equal({ n: 1, a: 2, b: 1, extra: 3 });
  });

  it('computes `set` by itself, unless the host has an executor of that name', async () => {
    const workflow = sketch('start>act>end', { act: action('set', { inputs: { n: 'context.n * 2' } }) });
    expect((await begin(workflow, { n: 2 })).instance.context).to.deep.equal({ n: 4 });
    const executors = { set: () => completed({ n: 0 }) };
    expect((await begin(workflow, { n: 2 }, { executors })).instance.context).to.deep.equal({ n: 0 });
  });

  it('enters and runs all of a fork’s children before any moves on', async () => {
    const host = giving(completed());
    const members = Object.fromEntries(['a', 'a2', 'b', 'b2'].map((id) => [id, action('work')]));
    await begin(sketch('start>a>a2>end start>b>b2>end', members), {}, host);
    expect(host.calls.map(({ node }) => node.id)).to.deep.equal(['a', 'b', 'a2', 'b2']);
  });

  it('runs promised actions side by side, and does not wait for one that a join has cancelled', async () => {
    const executors = { never: () => new Promise(() => {}), soon: async () => completed({ winner: 'b' }) };
    const members = { s: all, a: action('never'), b: action('soon'), j: join('threshold', { count: 1 }) };
    const run = await begin(sketch('start>s s>a>j s>b>j j>end', members), {}, { executors });
    expect(run.instance).to.deep.include({ status: 'completed', context: { winner: 'b' } });
  });

  it('parks a pending action, merging what it has so far', async () => {
    const outputs = [
      { name: 'ticket', contextKey: 'id' },
      { name: 'done', required: true },
    ];
    const run = await begin(
      one({ outputs, inputs: { n: '1' } }),
      {},
      giving({ status: 'pending', output: { ticket: 7 } }),
    );
    expect(await run.ask('getActionInfo')).to.deep.include({
      nodeId: 'act',
      actionType: 'work',
      resolvedInputs: { n: 1 },
    });
    await run.call('completeCurrentNode', completed({ done: 'yes' }));
    expect(run.instance).to.deep.include({
      status: 'completed',
      currentNodeId: 'end',
      context: { id: 7, done: 'yes' },
    });
  });

  it('keeps an executor from changing the instance, then or later', async () => {
    const output = { list: [1] };
    const executors = { work: ({ inputs }) => (inputs.given.push('changed'), completed(output)) };
    const run = await begin(one({ inputs: { given: 'context.given' } }), { given: [] }, { executors });
    output.list.push(2);
    expect(run.instance.context).to.deep.equal({ given: [], list: [1] });
  });

  it('ends a loop of actions, promised ones too', async () => {
    const members = { act: action('work'), 'act>act': when('true'), 'act>end': otherwise };
    for (const work of [() => completed(), async () => completed()]) {
      const run = await begin(
        sketch('start>act>act act>end', members),
        {},
        { executors: { work }, maxTransitions: 50 },
      );
      expect(run.instance.failureReason).to.include('transition limit');
      expect(run.visits('act')).to.have.length(50);
    }
  });

  for (const { phase, config = {}, host } of [
    { phase: 'INPUT_RESOLUTION', config: { inputs: { n: 'nothing.there' } }, host: giving(completed()) },
    { phase: 'EXECUTOR_LOOKUP', config: { actionType: 'toString' }, host: giving(completed()) },
    { phase: 'EXECUTION', host: giving(new Error('broken')) },
    { phase: 'EXECUTION', host: { executors: { work: () => Promise.reject(new Error('broken')) } } },
    { phase: 'RESULT_VALIDATION', host: giving(undefined) },
    { phase: 'RESULT_VALIDATION', host: giving(completed([])) },
    {
      phase: 'OUTPUT_VALIDATION',
      config: { outputs: [{ name: 'n', required: true }] },
      host: giving(completed({ n: null })),
    },
  ]) {
    it(`fails the instance on ${phase}, or raises an incident if asked to`, async () => {
      expect((await begin(one(config), {}, host)).instance).to.deep.include({ status: 'failed', activeBranches: [] });
      const run = await begin(one(config, {}, { defaults: { onError: 'incident' } }), {}, host);
      expect(run.incidents).to.deep.equal([`act: ${phase}`]);
    });
  }
});

describe('retry policies', () => {
  it('retries at once with no delay, under one visit id', async () => {
    const host = giving(failed, failed, completed());
    const run = await begin(one({}, {}, { defaults: { retry: { maxAttempts: 3 } } }), {}, host);
    expect(host.calls.map(({ visitId, attempt }) => [visitId, attempt])).to.deep.equal(
      [1, 2, 3].map((n) => [run.visits('act')[0].id, n]),
    );
    expect(run.visits('act')[0].attempt).to.equal(3);
  });

  it('backs off up to its cap, then fails with the cause', async () => {
    const retry = { maxAttempts: 4, delay: 'P1D', backoff: 'exponential', multiplier: 3, maxDelay: 'P5D' };
    const run = await begin(one({ retry }), {}, giving(failed));
    for (const [attempt, days] of [
      [2, 1],
      [3, 3],
      [4, 5],
    ]) {
      const retryAt = new Date(run.now + days * DAY).toISOString();
      expect(await run.engine.getPendingRetries(run.instance)).to.deep.equal([
        { nodeId: 'act', branchId: 'root', attempt, retryAt },
      ]);
      await run.advance(days);
    }
    expect(run.instance.failureReason).to.equal('“act” failed: no luck. Exceeded retry limit (3).');
  });

  it('refuses a result while a retry is due, but retries early on request', async () => {
    const run = await begin(one({ retry: { maxAttempts: 2, delay: 'P1D' } }), {}, giving(failed, completed()));
    expect((await refusalOf(run.complete('act'))).code).to.equal('INVALID_COMMAND');
    await run.call('retryNode', 'act');
    await run.call('retryNode', 'act');
    expect(run.instance.status).to.equal('completed');
  });

  it('jitters below the delay, the same way every time', async () => {
    const workflow = one({ retry: { maxAttempts: 2, delay: 'P1D', jitter: true } });
    const dueOf = async () => (await (await begin(workflow, {}, giving(failed))).ask('getDeadlines'))[0].due;
    expect(await dueOf())
      .to.be.within(START + 1, START + DAY - 1)
      .and.equal(await dueOf());
  });

  it('ends retries that have no delay and no real limit', async () => {
    const run = await begin(
      one({ retry: { maxAttempts: 2 ** 31 - 1 } }),
      {},
      { ...giving(failed), maxTransitions: 10 },
    );
    expect(run.instance.failureReason).to.include('transition limit');
  });
});

describe('a step’s incident', () => {
  const halving = { inputs: { half: 'context.n / 2' }, outputs: [{ name: 'out', contextKey: 'kept' }] };
  const stuck = () => begin(one(halving, { onError: 'incident' }), { n: 'four' }, giving(completed({ out: 'ran' })));

  it('is retried with edited context', async () => {
    const run = await stuck();
    await run.resolve('retry', { n: 4 });
    expect(run.instance).to.deep.include({ status: 'completed', context: { n: 4, kept: 'ran' } });
  });

  it('is skipped with given outputs', async () => {
    const run = await stuck();
    await run.resolve('skip', { out: 'by hand' });
    expect(run.visits('act')[0]).to.deep.include({ outcome: 'skipped', output: { kept: 'by hand' } });
  });

  it('is cancelled with its branch', async () => {
    const run = await stuck();
    await run.resolve('cancel');
    expect(run.instance).to.deep.include({ status: 'cancelled', incidents: [] });
  });

  it('gets a new id when it comes again, so that a repeated command does nothing', async () => {
    const run = await stuck();
    const [{ id }] = run.instance.incidents;
    await run.resolve('retry');
    expect((await refusalOf(run.call('resolveIncident', id, 'skip'))).code).to.equal('NOT_OPEN');
  });

  it('keeps the answer, and its token on its way, when no edge can be taken', async () => {
    const members = { s: all, j: join('matching'), b: { split: 'first' }, 'b>j': when('context.ok') };
    const run = await begin(sketch('start>s s>a>j s>b>j j>end', members));
    await run.complete('b', { ok: false });
    await run.complete('a');
    expect([run.open, run.incidents]).to.deep.equal([['b'], ['b: NO_FLOW_TAKEN']]);
    await run.resolve('retry', { ok: true });
    expect([run.instance.status, run.visits('b')[0].output]).to.deep.equal(['completed', { ok: false }]);
  });
});

describe('the error handler', () => {
  const REGION = 'start>before>s s>act>j s>b>fix>j j>after>end';
  const inRegion = async (errorHandler) => {
    const members = { s: all, act: action('work'), j: join('wait_all') };
    const run = await begin(sketch(REGION, members), {}, { ...giving(failed), errorHandler });
    await run.complete('before');
    return run;
  };
  const jumpTo = (targetNodeId) => () => ({ action: 'transition', targetNodeId });

  it('is asked once the policy is spent, with the error and the attempt', async () => {
    const asked = [];
    const retry = { maxAttempts: 2 };
    const handleError = (instance, node, result, error, more) => {
      asked.push([instance.id, node.id, result.status, error.phase, more]);
      return 'retry';
    };
    const run = await begin(
      one({ retry }),
      {},
      { ...giving(failed, failed, completed()), errorHandler: { handleError } },
    );
    expect(asked).to.deep.equal([['instance', 'act', 'failed', 'EXECUTION', { attempt: 2, policy: retry }]]);
    expect(run.instance.status).to.equal('completed');
  });

  it('may retry ten times in one call, whether it answers at once or by promise', async () => {
    for (const errorHandler of [() => 'RETRY', async () => ({ action: 'retry' })]) {
      const host = giving(failed);
      const run = await begin(one(), {}, { ...host, errorHandler });
      expect([host.calls.length, run.instance.status]).to.deep.equal([11, 'failed']);
    }
  });

  it('jumps within a region', async () => {
    const run = await inRegion(jumpTo('fix'));
    expect([run.open, run.incidents]).to.deep.equal([['b', 'fix'], []]);
    expect(run.visits('fix')[0]).not.to.have.property('edgeId');
  });

  it('leaves a region by jumping out of it', async () => {
    const run = await inRegion(jumpTo('after'));
    expect([run.open, run.incidents]).to.deep.equal([['after', 'b'], ['j: BRANCH_LEFT']]);
  });

  it('closes all other work by jumping to an end', async () => {
    expect((await inRegion(jumpTo('end'))).instance).to.deep.include({ status: 'completed', activeBranches: [] });
  });

  it('may not jump into a region from outside', async () => {
    const run = await begin(sketch(REGION, { s: all, j: join('wait_all') }), {}, { errorHandler: jumpTo('fix') });
    await run.fail('before');
    expect(run.instance.failureReason).to.include('into the region between “s” and “j”');
  });

  it('fails the instance if it throws, answers nonsense or names no node', async () => {
    for (const handler of [
      () => JSON.parse('{'),
      () => 42,
      jumpTo('start'),
      jumpTo('nowhere'),
      () => Promise.reject(new Error('no')),
    ]) {
      expect((await inRegion(handler)).instance.failureReason).to.include('The error handler');
    }
  });

  it('leaves a task as it was when it retries a bad delivery', async () => {
    const run = await begin(sketch('start>task>end'), {}, { errorHandler: () => 'retry' });
    const { activeBranches } = run.instance;
    await run.fail('task');
    expect(run.instance.activeBranches).to.deep.equal(activeBranches);
  });
});
