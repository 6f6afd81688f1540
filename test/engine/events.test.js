import { expect } from 'chai';
import { WorkflowEngine } from '../../src/engine/index.js';
import { sketch } from '../support/sketch.js';
import { begin, refusalOf } from './driver.js';

const receiver = (config) => ({ type: 'receive-event', config: { eventType: 'paid', ...config } });
const one = (config, context) => begin(sketch('start>r>end', { r: receiver(config) }), context);

describe('events', () => {
  it('matches by type, correlation key and every condition, and takes an error for no match', async () => {
    const correlationKey = { subscriptionKey: 'context.order', eventKey: 'event.order' };
    const run = await one({ correlationKey, match: ['event.amount * 1 > 0'] }, { order: 7 });
    const event = { type: 'paid', order: '7', amount: 5 };
    expect([await run.ask('matchesEvent', event), await run.ask('matchesEvent', 'r', event)]).to.deep.equal([
      true,
      true,
    ]);
    const { instance } = run;
    for (const change of [{ type: 'sent' }, { order: 8 }, { order: null }, { amount: 0 }, { amount: 'lots' }]) {
      await run.call('deliverEvent', { ...event, ...change });
      expect(run.instance).to.deep.equal(instance);
    }
    await run.call('deliverEvent', event);
    expect(run.instance.context).to.deep.equal(event);
  });

  it('tells a host an event’s key and an expression’s value, with no instance', async () => {
    const correlationKey = { subscriptionKey: 'context.order', eventKey: 'event.order' };
    const workflow = sketch('start>r>end', { r: receiver({ correlationKey }) });
    const engine = new WorkflowEngine();
    expect(await engine.evaluateEventKey(workflow, 'r', { order: 7 })).to.equal('7');
    expect(await engine.evaluateEventKey(workflow, 'r', {})).to.equal(null);
    expect(await engine.evaluateEventKey(workflow, 'end', { order: 7 })).to.equal(null);
    expect(await engine.resolveExpression('context.order + 1', { order: 7 })).to.equal(8);
  });

  it('never matches a null key with a null key', async () => {
    const run = await one({ correlationKey: { subscriptionKey: 'context.order', eventKey: 'event.order' } });
    expect(await run.ask('matchesEvent', { type: 'paid' })).to.equal(false);
    expect(await run.ask('getReceiveEventInfo')).to.include({ subscriptionKey: null, lookback: 'run-start' });
  });

  it('maps against the context as it was, and stores nothing if one mapping fails', async () => {
    const outputs = [
      { contextKey: 'total', expression: 'event.amount * 1' },
      { contextKey: 'old', expression: 'context.total' },
      { contextKey: 'twice', expression: 'event.other * 2' },
    ];
    const good = await one({ outputs }, { total: 1 });
    await good.call('deliverEvent', { type: 'paid', amount: 5, other: 2 });
    expect(good.instance.context).to.deep.equal({ total: 5, old: 1, twice: 4 });
    const bad = await one({ outputs }, { total: 1 });
    await bad.call('deliverEvent', { type: 'paid', amount: 5, other: 'two' });
    expect(bad.instance).to.deep.include({ status: 'failed', context: { total: 1 } });
  });

  it('completes every receiver that waits, and none that the event itself opens', async () => {
    const run = await begin(sketch('start>a>c start>b>c c>end', { a: receiver(), b: receiver(), c: receiver() }));
    await run.call('deliverEvent', { type: 'paid' });
    expect(run.open).to.deep.equal(['c']);
  });

  it('times out when the host says so, once', async () => {
    const members = { r: receiver({ timeout: 'P1D' }), 'r>late': { isTimeout: true } };
    const run = await begin(sketch('start>r>end r>late>end', members));
    await run.call('onReceiveEventTimeout', 'r');
    await run.call('onReceiveEventTimeout', 'r');
    expect([run.open, run.visits('r')[0].output]).to.deep.equal([['late'], {}]);
    expect((await refusalOf((await one()).call('onReceiveEventTimeout', 'r'))).message).to.include('no timeout');
  });
});
