import { expect } from 'chai';
import { Bridge } from '../../../src/app/bridge/bridge.js';
import { EngineError } from '../../../src/app/bridge/engine-error.js';
import { failureOf, useEngine } from '../../support/engine.js';
import { nextEvent } from '../../support/wait-for.js';
import { sequence, task } from '../../worker/workflows.js';

const scriptWorker = (source) => new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
const missingWorker = () => new Worker('/no-such-worker.js', { type: 'module' });

describe('the bridge', () => {
  const device = useEngine();
  let bridge;
  afterEach(() => bridge?.reset());

  function realWorker() {
    const name = JSON.stringify({ name: device.name, offset: 0 });
    return new Worker(new URL('../../support/engine-worker.js', import.meta.url), { type: 'module', name });
  }

  it('gives a failure as an error with its code', async () => {
    const error = await failureOf(device.operate('elsewhere', { type: 'cancel' }));
    expect(error).to.be.instanceOf(EngineError).and.include({ code: 'NOT_FOUND' });
  });

  it('starts another worker when one fails to load', async () => {
    const spawns = [missingWorker, realWorker];
    bridge = new Bridge({ spawn: () => spawns.shift()() });
    expect(await bridge.api.listWorkflows()).to.deep.equal([]);
  });

  it('keeps the calls that are made while a worker is still loading, and starts no other', async () => {
    // Like a worker whose script is slow to come, it takes its messages only once it has loaded.
    const source = `
      const early = [];
      onmessage = async ({ data }) => {
        if (data !== 'Go on') return early.push(data);
        await import('${new URL('../../support/engine-worker.js', import.meta.url)}');
        onmessage = null;
        for (const data of early) dispatchEvent(new MessageEvent('message', { data }));
      };
      postMessage('Loading');`;
    const workers = [];
    const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
    const name = JSON.stringify({ name: device.name, offset: 0 });
    bridge = new Bridge({ spawn: () => workers[workers.push(new Worker(url, { type: 'module', name })) - 1] });
    const calls = [bridge.api.publishWorkflow(sequence('one', [task('a')])), bridge.api.listNotices()];
    await nextEvent(workers[0], 'message');
    workers[0].postMessage('Go on');
    await Promise.all(calls);
    expect([workers.length, (await bridge.api.getWorkflow('one')).workflow.id]).to.deep.equal([1, 'one']);
  });

  it('settles every call when no worker loads, and recovers when one does', async () => {
    let spawn = missingWorker;
    bridge = new Bridge({ spawn: () => spawn() });
    const errors = await Promise.all([failureOf(bridge.api.listWorkflows()), failureOf(bridge.api.listNotices())]);
    expect(errors.map(({ code }) => code)).to.deep.equal(['UNAVAILABLE', 'UNAVAILABLE']);
    spawn = realWorker;
    expect(await bridge.api.listWorkflows()).to.deep.equal([]);
  });

  it('gives up on a worker that loads and never answers', async () => {
    let spawned = 0;
    bridge = new Bridge({ patience: 20, spawn: () => ++spawned && scriptWorker('') });
    expect((await failureOf(bridge.api.listWorkflows())).code).to.equal('UNAVAILABLE');
    expect(spawned).to.equal(3);
  });

  it('tells this tab of another’s commit, with the tasks that it opened', async () => {
    await device.engine.wake();
    const heard = new Promise((resolve) => device.bridge.subscribe(({ opened }) => opened[0] && resolve(opened[0])));
    const second = device.openTab();
    const { hash } = await second.publishWorkflow(sequence('one', [task('a')]));
    await second.start({ id: 'run', workflowHash: hash, inputs: {} });
    expect(await heard).to.include({ instanceId: 'run', title: 'a' });
  });

  it('makes up for the notice that a dying worker did not send', async () => {
    const id = await device.start(sequence('one', [task('a')]));
    await device.fail({ kind: 'die-after-commit' });
    const heard = new Promise((resolve) =>
      device.bridge.subscribe(({ topics }) => topics.includes('notices') && resolve(topics)),
    );
    await device.answer(id, 'a');
    expect(await heard).to.include.members(['instances', 'removed-drafts']);
  });
});

describe('the bridge to a worker that falls silent', () => {
  const device = useEngine({ patience: 3000 });

  it('replaces it at the deadline, and the call applies once', async () => {
    const id = await device.start(sequence('two', [task('a'), task('b')]));
    await device.fail({ kind: 'hang' });
    expect((await device.answer(id, 'a')).status).to.equal('waiting');
    expect((await device.engine.getInstance(id)).steps).to.deep.equal(['b']);
  });
});
