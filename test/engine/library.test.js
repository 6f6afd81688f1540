import { expect } from 'chai';
import { prepareWorkflow, WorkflowEngine } from '../../src/engine/index.js';
import { action, sketch } from '../support/sketch.js';
import { begin, completed, refusalOf } from './driver.js';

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
