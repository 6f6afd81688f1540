// What a program sees of `anabranch-flow/runtime`. The rules of workflows are tested in test/worker, over both stores.
import { expect } from 'chai';
import { createRuntime, memoryStore, StoreError, word } from '../../src/runtime/index.js';
import { createBrowserRuntime } from '../../worker/indexeddb.js';
import { failureOf } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { action, HOUR, MONDAY, sequence, task, wait } from '../worker/workflows.js';

const NEEDS_NOTE = { outputs: [{ name: 'note', required: true }] };

/** Each gives a way to open runtimes on one new store. */
const STORES = {
  memory() {
    const store = memoryStore();
    return (options) => createRuntime({ store, ...options });
  },
  IndexedDB(cleanUps) {
    const name = `test-${crypto.randomUUID()}`;
    cleanUps.push(() => indexedDB.deleteDatabase(name));
    return (options) => createBrowserRuntime({ name, ...options });
  },
};

async function started(runtime, nodes) {
  await runtime.publishWorkflow(sequence('flow', nodes));
  return (await runtime.start({ workflowId: 'flow' })).instanceId;
}

const firstTask = async (runtime) => (await runtime.listTasks()).items[0];

for (const [storeName, newStore] of Object.entries(STORES)) {
  describe(`a runtime over ${storeName}`, () => {
    const cleanUps = [];
    let open;

    beforeEach(() => {
      const create = newStore(cleanUps);
      open = (options) => {
        const runtime = create(options);
        cleanUps.unshift(() => runtime.close());
        return runtime;
      };
    });

    afterEach(async () => {
      for (const cleanUp of cleanUps.splice(0)) await cleanUp();
    });

    it('starts, lists, answers and operates with no ids given', async () => {
      const runtime = open();
      const instanceId = await started(runtime, [task('a'), task('b')]);
      await runtime.answer(await firstTask(runtime));
      expect((await firstTask(runtime)).nodeId).to.equal('b');
      await runtime.operate({ instanceId, type: 'cancel' });
      expect((await runtime.listInstances()).items.map(({ status }) => status)).to.eql(['cancelled']);
    });

    it('fails with a code, English and the fact behind it', async () => {
      const runtime = open();
      await started(runtime, [task('a', NEEDS_NOTE)]);
      const refused = await failureOf(runtime.answer(await firstTask(runtime)));
      expect(refused)
        .to.be.an('error')
        .and.include({ name: 'EngineError', message: word(refused.fact) });
      expect(refused.fields[0].message).to.be.a('string');
      const failures = [
        runtime.start({ workflowId: 'other' }),
        runtime.start({}),
        runtime.start({ workflowId: 'flow', inputs: { call() {} } }),
        runtime.publishWorkflow({ ...sequence('broken', []), edges: [] }),
      ];
      const [unknown, unnamed, notData, invalid] = await Promise.all(failures.map(failureOf));
      expect([unknown.code, unknown.message]).to.eql([
        'NOT_FOUND',
        'There is no workflow with the id “other”. Publish or import it first.',
      ]);
      expect([unnamed.code, notData.code, invalid.code]).to.eql([
        'INVALID_COMMAND',
        'INVALID_COMMAND',
        'INVALID_WORKFLOW',
      ]);
      expect(invalid.message).to.match(/^The workflow has an error\. [^{}]+$/);
    });

    it('is not affected by a caller who changes what it gave or got', async () => {
      const runtime = open();
      const id = await started(runtime, [task('a', NEEDS_NOTE)]);
      const { state, workflow } = await runtime.getInstance(id);
      state.context.meddled = true;
      workflow.name = 'Meddled';
      const request = { ...(await firstTask(runtime)), output: { note: 'As given' } };
      const answering = runtime.answer(request);
      request.output.note = 'Meddled';
      await answering;
      const after = await runtime.getInstance(id);
      expect([after.state.context, after.workflow.name]).to.eql([{ note: 'As given' }, 'flow']);
    });

    it('tells subscribers of its own commits and of a peer’s, until they stop', async () => {
      const [runtime, peer] = [open(), open()];
      const opened = [];
      const stop = runtime.subscribe((change) => opened.push(...change.opened.map(({ nodeId }) => nodeId)));
      await started(runtime, [task('a'), task('b'), task('c')]);
      await peer.answer(await firstTask(peer));
      await waitFor(() => opened.length === 2, 'the peer’s change');
      stop();
      await runtime.answer(await firstTask(runtime));
      expect(opened).to.eql(['a', 'b']);
    });

    it('fires timers by the clock and the alarms that it is given, and leaves no alarm when it closes', async () => {
      let now = MONDAY;
      const alarms = new Set();
      const setAlarm = (ring) => {
        alarms.add(ring);
        return () => alarms.delete(ring);
      };
      const runtime = open({ now: () => now, setAlarm });
      const id = await started(runtime, [wait('first', 'PT1H'), task('a'), wait('second', 'PT1H')]);
      await runtime.idle();
      now += HOUR;
      for (const ring of Array.from(alarms)) if (alarms.delete(ring)) ring();
      await runtime.answer(await waitFor(() => firstTask(runtime), 'the task after the wait'));
      await runtime.close();
      expect(alarms.size).to.equal(0);

      now += HOUR;
      const next = open({ now: () => now, setAlarm });
      await next.idle();
      expect((await next.getInstance(id)).status).to.equal('completed');
    });

    it('runs the host’s actions, and is idle once they are done', async () => {
      let count = 0;
      const runtime = open({ actions: { count: async () => ({ output: { count: ++count } }) } });
      const id = await started(runtime, [action('one', 'count'), action('two', 'count')]);
      await runtime.idle();
      expect([(await runtime.getInstance(id)).status, count]).to.eql(['completed', 2]);
    });

    it('leaves an action that its closing cut short to the next runtime', async () => {
      let signal;
      const first = open({ actions: { slow: (job) => new Promise(() => (signal = job.signal)) } });
      const id = await started(first, [action('one', 'slow')]);
      await waitFor(() => signal, 'the action to begin');
      await first.close();
      expect(signal.aborted).to.equal(true);
      const next = open({ actions: { slow() {} } });
      await waitFor(async () => (await next.getInstance(id)).status === 'completed', 'the action to run again');
    });

    it('finishes the calls that began before it closed, and refuses later ones', async () => {
      const runtime = open();
      await runtime.publishWorkflow(sequence('flow', [task('a')]));
      const starting = runtime.start({ workflowId: 'flow' });
      await runtime.close();
      expect((await starting).status).to.equal('waiting');
      expect((await failureOf(runtime.listTasks())).code).to.equal('UNAVAILABLE');
      expect((await open().countInstances()).waiting).to.equal(1);
    });
  });
}

describe('runtimes in one process', () => {
  it('share nothing, though their instances have one id', async () => {
    const runtimes = [createRuntime(), createRuntime()];
    const { hash } = await runtimes[0].publishWorkflow(sequence('flow', [task('a')]));
    await runtimes[0].start({ id: 'same', workflowHash: hash });
    expect((await failureOf(runtimes[1].start({ id: 'same', workflowHash: hash }))).code).to.equal('NOT_FOUND');
    expect((await failureOf(runtimes[1].answer(await firstTask(runtimes[0])))).code).to.equal('NOT_FOUND');
  });

  it('write the same file from the same clock and ids, but for its keys and signatures', async () => {
    async function play() {
      let count = 0;
      const runtime = createRuntime({ now: () => MONDAY, newId: () => `id-${++count}`, actions: { own() {} } });
      const id = await started(runtime, [action('one', 'own'), task('a'), task('b')]);
      await runtime.idle();
      await runtime.answer(await firstTask(runtime));
      const text = await (await runtime.exportInstances([id])).blob.text();
      return text.replace(/"(key|sig|checksum)":"[\w-]+"/g, '$1');
    }
    expect(await play()).to.equal(await play());
  });
});

describe('a store of the caller’s own', () => {
  it('has its failures reported by their kind, with nothing saved', async () => {
    const inner = memoryStore();
    let fault;
    const transact = (mode, work) =>
      inner.transact(mode, async (tx) => {
        const value = await work(tx);
        if (fault && mode === 'write') throw fault;
        return value;
      });
    const runtime = createRuntime({ store: { transact } });
    await started(runtime, [task('a')]);
    const open = await firstTask(runtime);
    fault = new StoreError('full', 'No room');
    expect((await failureOf(runtime.answer(open))).code).to.equal('STORAGE_FULL');
    fault = new StoreError('failed', 'The server is down');
    const { code, message } = await failureOf(runtime.answer(open));
    expect([code, message]).to.eql(['STORAGE_FAILED', 'Not saved: the store failed (The server is down). Try again.']);
    fault = undefined;
    expect((await runtime.answer(open)).status).to.equal('completed');
    await runtime.close();
  });

  it('is refused at once if it is no store', () => {
    expect(() => createRuntime({ store: memoryStore })).to.throw('cannot start with these options');
  });
});

describe('a wrong call to a runtime', () => {
  it('is refused by the name of what is wrong, and stores nothing that a file could not carry', async () => {
    const runtime = createRuntime();
    const instanceId = await started(runtime, [task('a', { outputs: [{ name: 'note' }] })]);
    const ref = { instanceId, visit: (await firstTask(runtime)).visit };
    const people = ['Ben', { id: 'u7' }, { name: 'Ben', id: 7 }, { name: 'Ben', groups: 'a' }];
    for (const [call, named] of [
      ...people.map((by) => [() => runtime.answer({ ...ref, by }), '“by”']),
      [() => runtime.start({ workflowId: 'flow', by: 'Ben' }), '“by”'],
      [() => runtime.exportInstances([instanceId], { by: 'Ben' }), '“by”'],
      [() => runtime.start(), '“workflowId”'],
      [() => runtime.answer({ instanceId }), '“visit”'],
      [() => runtime.answer({ visit: ref.visit }), '“instanceId”'],
      [() => runtime.answer({ ...ref, outputs: { note: 'Lost' } }), '“output”'],
      [() => runtime.operate({ ...ref, type: 'assign', to: 7 }), '“to”'],
      [() => runtime.listTasks({ view: 'all' }), '“view”'],
      [() => runtime.importFiles([new Uint8Array(2)]), '“files”'],
      [() => runtime.putAttachment(ref, new Uint8Array(2)), '“file”'],
    ]) {
      const { code, message } = await failureOf(call());
      expect(code, message).to.equal('INVALID_COMMAND');
      expect(message).to.include(named);
    }
    await runtime.exportFinished((await runtime.exportInstances([instanceId])).marks);
    expect((await firstTask(runtime)).visit).to.equal(ref.visit);
    await runtime.close();
  });

  it('is refused at once for a clock or a zone that is none', () => {
    expect(() => createRuntime({ now: () => new Date() })).to.throw('epoch milliseconds');
    expect(() => createRuntime({ timeZone: 'Nope' })).to.throw('Nope');
  });
});
