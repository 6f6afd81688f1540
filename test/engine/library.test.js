import { expect } from 'chai';
import { prepareWorkflow, WorkflowEngine } from '../../src/engine/index.js';
import { action, sketch } from '../support/sketch.js';
import { begin, completed, refusalOf } from './driver.js';
import RELEASED from './fixtures/instance-v2.json' with { type: 'json' };

const FORK = 'start>a>j start>b>j j>end';

describe('the library', () => {
  it('refuses a workflow with errors before anything runs, and lists them', async () => {
    const { code, problems } = await refusalOf(begin(sketch('start>a>end start>b>end2')));
    expect(code).to.equal('INVALID_WORKFLOW');
    expect(problems.map((problem) => problem.code)).to.include('PARALLEL_BRANCH_REACHES_END');
    expect((await refusalOf(begin(null))).code).to.equal('INVALID_WORKFLOW');
  });

  it('pins an instance to its workflow’s content, not to the object or its key order', async () => {
    const workflow = sketch(FORK);
    const engine = new WorkflowEngine();
    const instance = await engine.startWorkflow(workflow);
    const reordered = Object.fromEntries(Object.entries(workflow).toReversed());
    for (const same of [reordered, prepareWorkflow(workflow)]) {
      expect((await engine.completeNode(same, instance, 'a', completed())).currentNodeId).to.equal('b');
    }
    workflow.nodes[1].name = 'Edited in place';
    expect((await refusalOf(engine.completeNode(workflow, instance, 'a', completed()))).code).to.equal(
      'WORKFLOW_CHANGED',
    );
    expect((await engine.startWorkflow(workflow)).history[1].nodeName).to.equal('Edited in place');
  });

  it('gives each instance a random UUID of its own, unless it is given an id', async () => {
    const [engine, workflow] = [new WorkflowEngine(), prepareWorkflow(sketch(FORK))];
    const instances = await Promise.all(Array.from({ length: 1000 }, () => engine.startWorkflow(workflow)));
    const ids = instances.map(({ id }) => id);
    for (const id of ids) expect(id).to.match(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
    expect(new Set(ids).size).to.equal(ids.length);
    const digitsAt = (place) => new Set(ids.map((id) => id.replaceAll('-', '')[place])).size;
    expect(Array.from({ length: 32 }, (_, place) => digitsAt(place))).to.deep.equal(
      Array(32).fill(16).with(12, 1).with(16, 4),
    );
    expect((await engine.startWorkflow(workflow, {}, 'mine')).id).to.equal('mine');
  });

  it('never goes back in time, in whatever form the instance’s last time is written', async () => {
    for (const updatedOn of ['2027-01-01T01:00:00.000Z', '2026-12-31T23:00:00-0200', '+010000-01-01T00:00:00.000Z']) {
      const run = await begin(sketch(FORK));
      run.instance = { ...run.instance, updatedOn };
      await run.complete('a');
      expect(run.instance.updatedOn).to.equal(new Date(updatedOn).toISOString());
    }
  });

  it('says what is wrong with a call', async () => {
    const run = await begin(sketch(FORK));
    const cyclic = {};
    cyclic.self = cyclic;
    for (const [call, code] of [
      [() => run.call('completeCurrentNode', completed()), 'INVALID_COMMAND'],
      [() => run.call('completeNode', 'a', { status: 'done' }), 'INVALID_COMMAND'],
      [() => run.complete('a', cyclic), 'INVALID_COMMAND'],
      [() => run.complete('j'), 'NOT_OPEN'],
      [() => run.complete('nowhere'), 'NOT_OPEN'],
      [() => begin(sketch(FORK), cyclic), 'TOO_LARGE'],
      [() => run.engine.fireDueTimers(sketch(FORK), { ...run.instance, history: [] }), 'INVALID_INSTANCE'],
      [() => run.engine.fireDueTimers(sketch(FORK), {}), 'INVALID_INSTANCE'],
    ]) {
      expect((await refusalOf(call())).code).to.equal(code);
    }
  });

  it('leaves a finished instance as it is', async () => {
    const run = await begin(sketch(FORK));
    await run.call('cancelWorkflow');
    const { instance } = run;
    await run.advance(1);
    await run.call('cancelWorkflow');
    expect(run.instance).to.deep.equal(instance);
  });

  it('takes `__proto__` and `constructor` for keys and ids like any other', async () => {
    const workflow = sketch('start>a>__proto__ start>constructor>__proto__ __proto__>end');
    const run = await begin(workflow, JSON.parse('{"__proto__": {"a": 1}}'));
    await run.complete('constructor', JSON.parse('{"__proto__": 2}'));
    expect(JSON.stringify([run.instance.context, run.instance.joinArrivals])).to.equal(
      '[{"__proto__":2},{"__proto__":["constructor-__proto__"]}]',
    );
  });

  it('tells listeners in order, and lets none of them break a run', async () => {
    const heard = [];
    const listener = {
      onWorkflowStarted: ({ context }) => heard.push(`started ${context.n}`),
      onNodeEntered: ({ history }, node) => heard.push(`entered ${node.id} ${history.length}`),
      onNodeCompleted: (_, node, { output }) => heard.push(`completed ${node.id} ${output.n}`),
      onEdgeFollowed: (_, edge) => heard.push(edge.id),
      onWorkflowCompleted: ({ status }) => heard.push(status),
    };
    const broken = { onNodeEntered: () => JSON.parse('{'), onEdgeFollowed: () => Promise.reject(new Error('no')) };
    await begin(
      sketch('start>act>end', { act: action('set', { inputs: { n: 2 } }) }),
      { n: 1 },
      { listeners: [broken, listener] },
    );
    expect(heard.join(', ')).to.equal(
      'started 1, entered start 1, start-act, entered act 2, completed act 2, act-end, entered end 3, completed',
    );
  });

  it('tells listeners of a failure and of a cancellation', async () => {
    const heard = [];
    const listeners = [
      {
        onWorkflowFailed: (_, error) => heard.push(error.message),
        onWorkflowCancelled: ({ status }) => heard.push(status),
      },
    ];
    await (await begin(sketch(FORK), {}, { listeners })).fail('a');
    await (await begin(sketch(FORK), {}, { listeners })).cancel('a');
    expect(heard).to.deep.equal(['“a” failed.', 'cancelled']);
  });
});

describe('an instance that version 0.2 saved', () => {
  it('goes on to its end, from open joins, a list, a subflow, timers and an incident', async () => {
    const executors = { order: ({ inputs }) => completed({ ordered: inputs.rooms.length }) };
    const run = await begin(RELEASED.workflow, { rooms: [] }, { executors });
    run.instance = RELEASED.instance;
    expect([run.open, run.incidents]).to.deep.equal([['clerk', 'order', 'rest', 'rooms'], ['order: EXECUTION']]);

    await run.advance(11);
    expect([run.open, run.notes('reminder').length]).to.deep.equal([['clerk', 'order', 'rooms'], 1]);
    await run.resolve('retry');
    await run.complete('clerk', { vote: 'yes' });
    await run.complete('rooms', { sound: false });
    await run.complete('rooms', { sound: true });

    const { status, context, history } = run.instance;
    expect(status).to.equal('completed');
    expect(context).to.deep.include({ price: 120, ordered: 3, result: 'reached', findings: [true, false, true] });
    expect(run.visits('join').map(({ join }) => [join.cause, join.arrived])).to.deep.equal([['complete', 5]]);
    const closed = RELEASED.instance.history.filter(({ note, completedOn }) => note ?? completedOn);
    expect(history).to.deep.include.members(closed);
  });
});

describe('an instance that Apitomy Flow saved', () => {
  const at = '2026-12-31T00:00:00Z';
  const entry = (nodeId, branchId, done) => ({
    nodeId,
    branchId,
    enteredOn: at,
    completedOn: done ? at : null,
    output: null,
  });
  const saved = (members) => ({
    id: 'saved',
    workflowId: 'sketch',
    status: 'waiting',
    context: { n: 1 },
    createdOn: at,
    ...members,
  });
  const resume = async (workflow, members) => Object.assign(await begin(workflow), { instance: saved(members) });
  const NESTED = sketch('start>f f>x>k f>y>k k>j start>b>j j>end', { y: action('remote') });
  const midway = {
    activeBranches: [{ branchId: 'root.0.1', nodeId: 'y' }],
    joinArrivals: { k: ['x-k'], j: ['b-j'] },
    history: [
      entry('start', 'root', true),
      entry('f', 'root.0', true),
      entry('b', 'root.1', true),
      entry('x', 'root.0.0', true),
      entry('y', 'root.0.1'),
    ],
  };

  it('continues inside nested forks, without running a pending action again', async () => {
    const run = await resume(NESTED, midway);
    await run.advance(0);
    expect(run.instance.joinArrivals).to.deep.equal(midway.joinArrivals);
    for (const id of ['y', 'k', 'j']) await run.complete(id);
    expect([run.instance.status, run.visits('j').length]).to.deep.equal(['completed', 1]);
  });

  it('continues from an older one with no branches, timing a wait from its entry', async () => {
    const workflow = sketch('start>w>end', { w: { type: 'wait', config: { duration: 'P2D' } } });
    const run = await resume(workflow, { currentNodeId: 'w', history: [entry('start', undefined, true), entry('w')] });
    await run.advance(0);
    expect(run.open).to.deep.equal(['w']);
    await run.advance(1);
    expect(run.instance.status).to.equal('completed');
  });

  it('is refused if it does not fit its workflow', async () => {
    for (const change of [
      { workflowId: 'other' },
      { joinArrivals: {} },
      { joinArrivals: { k: ['x-k', 'x-k'] } },
      { activeBranches: [{ nodeId: 'x' }] },
      { history: [entry('gone')] },
    ]) {
      const run = await resume(NESTED, { ...midway, ...change });
      expect((await refusalOf(run.advance(0))).code).to.equal('INVALID_INSTANCE');
    }
  });
});
