// Actions in the built runtime, in Node and on the memory store.
import { describe, it } from 'node:test';
import { createRuntime, memoryStore } from 'anabranch-flow/runtime';
import { expect } from 'chai';
import { startHttpTarget } from '../support/http-target.js';
import { action, edge } from '../support/nodes.js';

function open(t, options) {
  const runtime = createRuntime(options);
  t.after(() => runtime.close());
  return runtime;
}

async function start(runtime, type, config) {
  const nodes = [{ id: 'start', type: 'start' }, action('act', type, config), { id: 'end', type: 'end' }];
  const edges = [edge('start', 'act'), edge('act', 'end')];
  const { hash } = await runtime.publishWorkflow({ id: type, name: type, nodes, edges });
  return (await runtime.start({ workflowHash: hash, inputs: {} })).instanceId;
}

async function statusOf(runtime, id) {
  await runtime.idle();
  return (await runtime.getInstance(id)).status;
}

describe('actions in a runtime in Node', () => {
  it('wait for permission, and for a server that is gone, without using an attempt', async (t) => {
    const gone = await startHttpTarget();
    gone.stop();
    const runtime = open(t);
    const id = await start(runtime, 'http', { inputs: { url: `'${gone.origin}'` } });
    await runtime.idle();
    expect((await runtime.getOutbox()).requested).to.eql([gone.origin]);
    await runtime.allowOrigin(gone.origin);
    await runtime.idle();
    expect((await runtime.getOutbox()).items[0]).to.include({ status: 'unreachable', attempt: 1 });

    const back = await startHttpTarget([{}], Number(new URL(gone.origin).port));
    t.after(() => back.stop());
    await runtime.wake();
    expect(await statusOf(runtime, id)).to.equal('completed');
  });

  it('are aborted when it closes, and run again under the same key by the next', async (t) => {
    const store = memoryStore();
    let begin;
    const begun = new Promise((resolve) => (begin = resolve));
    const first = open(t, { store, actions: { crane: (job) => new Promise(() => begin(job)) } });
    const id = await start(first, 'crane');
    const { signal, key } = await begun;
    await first.close();
    expect(signal.aborted).to.equal(true);

    const jobs = [];
    const second = open(t, { store, actions: { crane: (job) => void jobs.push(job) } });
    expect(await statusOf(second, id)).to.equal('completed');
    expect(jobs.map((job) => [job.key, job.attempt])).to.eql([[key, 1]]);
  });

  it('run once each when a peer on the same store lacks their type', async (t) => {
    const store = memoryStore();
    const ran = [];
    const equipped = open(t, { store, actions: { crane: ({ instanceId }) => void ran.push(instanceId) } });
    const plain = open(t, { store });
    const ids = await Promise.all(Array.from({ length: 10 }, () => start(equipped, 'crane')));
    await plain.idle();
    for (const id of ids) expect(await statusOf(equipped, id)).to.equal('completed');
    expect(ran).to.have.members(ids);
  });

  it('are refused at once, in words, if one is malformed', () => {
    expect(() => createRuntime({ actions: { crane: {} } })).to.throw('“run” must be a function');
  });
});
