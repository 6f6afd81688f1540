import { expect } from 'chai';
import { word } from '../../../src/messages/word.js';
import { beyondApitomy } from '../../../src/snapshot/apitomy.js';
import { compileWorkflow } from '../../../src/workflow/compile.js';
import { WorkflowEngine } from '../../../src/engine/index.js';
import { MONDAY } from '../../snapshot/time.js';
import { chain, edge, task, vote } from '../../snapshot/workflows.js';
import { failureOf, useEngine, useOtherDevice } from '../../support/engine.js';
import { exported, fileOf, openSteps, receive, refusalOf } from './files.js';

describe('workflow files', () => {
  const device = useEngine();
  const edition = (version, name = `Edition ${version}`) => ({ ...vote(), version, name });
  const current = async () => (await device.engine.getWorkflow('vote')).workflow.name;

  it('come back as they were exported, unknown members included', async () => {
    const workflow = JSON.parse(
      JSON.stringify(edition(1)).replace('{', '{"__proto__":{"kept":true},"x-owner":"site",'),
    );
    const { blob } = await device.engine.exportWorkflow(workflow);
    expect((await receive(device, fileOf(blob)))[0]).to.include({ kind: 'workflow', id: 'vote', outcome: 'new' });
    expect(JSON.stringify((await device.engine.getWorkflow('vote')).workflow)).to.equal(JSON.stringify(workflow));
  });

  it('leave the newest current, whatever their order', async () => {
    await receive(device, [fileOf(edition(3)), fileOf(edition(2))]);
    expect((await receive(device, fileOf(edition(2))))[0]).to.include({ outcome: 'nothing-new', changes: false });
    expect((await receive(device, fileOf(edition(1))))[0]).to.include({ outcome: 'conflict', changes: false });
    expect(await current()).to.equal('Edition 3');
  });

  it('replace diverged work only when asked, and can be kept beside it', async () => {
    await receive(device, fileOf(edition(1)));
    const other = fileOf(edition(1, 'Theirs'));
    expect((await receive(device, other))[0]).to.include({ outcome: 'conflict', changes: false });
    await receive(device, other, { take: ['keep-both'] });
    expect((await device.engine.listWorkflows()).map(({ name }) => name)).to.eql(['Edition 1', 'Theirs (imported)']);
    await receive(device, other, { take: ['make-current'] });
    expect(await current()).to.equal('Theirs');
    expect((await device.engine.listWorkflows())[0].versions).to.have.length(2);
  });

  it('are refused with their problems if they have errors', async () => {
    const { code, problems } = await refusalOf(device, fileOf({ ...vote(), edges: [edge('start', 'nowhere')] }));
    expect(code).to.equal('INVALID_WORKFLOW');
    expect(problems.map((problem) => problem.code)).to.include('INVALID_EDGE_TARGET');
  });
});

describe('instances in Apitomy Flow’s shape', () => {
  const device = useEngine({ frozenAt: MONDAY });
  const other = useOtherDevice({ frozenAt: MONDAY });
  const workflow = {
    ...chain(task('left'), task('right')),
    edges: [edge('start', 'left'), edge('start', 'right'), edge('left', 'end'), edge('right', 'end')],
  };
  const on = '2027-02-01T08:00:00Z';
  const saved = {
    id: 'case-1',
    workflowId: 'chain',
    status: 'waiting',
    currentNodeId: 'right',
    activeBranches: [{ branchId: 'root.1', nodeId: 'right' }],
    joinArrivals: { end: ['left-end'] },
    context: { left: 'done' },
    history: [
      { nodeId: 'start', branchId: 'root', enteredOn: on, completedOn: on },
      {
        nodeId: 'left',
        branchId: 'root.0',
        edgeId: 'start-left',
        enteredOn: on,
        completedOn: on,
        output: { left: 'done' },
      },
      { nodeId: 'right', branchId: 'root.1', edgeId: 'start-right', enteredOn: on, completedOn: null },
    ],
    createdOn: on,
    updatedOn: on,
  };

  it('ask for their workflow', async () => {
    expect(await refusalOf(device, fileOf(saved))).to.include({ code: 'MISSING_WORKFLOW' });
  });

  it('go on here, travel as snapshots, and are not rolled back by their file', async () => {
    await receive(device, [fileOf(saved), fileOf(workflow)]);
    await receive(other, await exported(device, 'case-1'));
    await other.answer('case-1', 'right');
    await receive(device, await exported(other, 'case-1'));
    expect((await receive(device, fileOf(saved)))[0].outcome).to.equal('nothing-new');
    expect(await device.engine.getInstance('case-1')).to.include({ status: 'completed', home: true });
  });

  it('go on when they are from before branches', async () => {
    const { activeBranches: _branches, joinArrivals: _arrivals, ...older } = saved;
    const history = [
      { nodeId: 'start', enteredOn: on, completedOn: on },
      { nodeId: 'right', enteredOn: on },
    ];
    await receive(device, [fileOf(chain(task('right'))), fileOf({ ...older, history })]);
    expect((await device.answer('case-1', 'right')).status).to.equal('completed');
  });

  it('never overwrite another instance that has their id', async () => {
    await receive(device, [fileOf(workflow), fileOf(saved)]);
    const namesake = fileOf({ ...saved, context: { left: 'other' } });
    expect((await receive(device, namesake))[0]).to.include({ outcome: 'conflict', changes: false });
    const [{ id }] = await receive(device, namesake, { take: ['keep-both'] });
    expect((await device.engine.getInstance(id)).state.context.left).to.equal('other');
    expect((await device.engine.getInstance('case-1')).state.context.left).to.equal('done');

    await receive(other, [fileOf(workflow), namesake]);
    expect((await receive(device, await exported(other, 'case-1')))[0]).to.include({
      outcome: 'conflict',
      changes: false,
    });
  });

  it('go on when the library saved them, written joins and all', async () => {
    const library = new WorkflowEngine();
    const started = await library.startWorkflow(vote(), {});
    const instance = await library.completeNode(vote(), started, 'a', { status: 'completed', output: { yes: true } });
    await receive(device, [fileOf(vote()), fileOf(instance)]);
    await device.answer(instance.id, 'c', { yes: true });
    expect(await openSteps(device, instance.id)).to.eql(['minutes']);
  });

  it('are refused if they do not fit', async () => {
    await receive(device, fileOf(workflow));
    const activeBranches = [{ branchId: 'root.1', nodeId: 'nowhere' }];
    expect((await refusalOf(device, fileOf({ ...saved, activeBranches }))).code).to.equal('DOES_NOT_FIT');
  });

  it('are exported with Apitomy’s members alone, and can be read back', async () => {
    const id = await device.start(workflow);
    await device.answer(id, 'left', { left: 'done' }, { name: 'Fitter' });
    const { blob } = await device.engine.exportForApitomy(id);
    const written = JSON.parse(await blob.text());
    expect(written).to.have.all.keys(Object.keys(saved));
    expect(written).to.deep.include({ activeBranches: saved.activeBranches, joinArrivals: saved.joinArrivals });
    expect(written.history[1]).not.to.have.any.keys('seq', 'id', 'by', 'from', 'commandId');
    await receive(other, [fileOf(workflow), fileOf(blob)]);
    expect(await openSteps(other, id)).to.eql(['right']);
  });

  it('count every newer member of a workflow as beyond Apitomy', () => {
    const beyond = (changed) => beyondApitomy(compileWorkflow(changed).graph).map(word).join(' ');
    const withTask = (config) => beyond(chain(task('only', config)));
    const withField = (field) => withTask({ outputs: [{ name: 'answer', ...field }] });
    const plain = chain(task('only'));
    expect(beyond(plain)).to.equal('');
    expect(beyond({ ...plain, defaults: { freshRounds: true } })).to.include('each round afresh');
    expect(withTask({ keepAnswer: true, hideEarlierAnswers: true })).to.include('keepAnswer, hideEarlierAnswers');
    expect(withField({ type: 'object', widget: 'photo', keepOriginals: true })).to.include('keepOriginals');
    expect(withField({ type: 'number', options: [{ value: 1 }] })).to.include('options that are numbers');
    expect(beyond({ ...plain, nodes: plain.nodes.with(2, { ...plain.nodes[2], config: { good: false } }) })).to.include(
      'good or bad',
    );
  });

  it('are not exported for a workflow that Apitomy cannot run', async () => {
    const id = await device.start(vote());
    expect((await device.engine.getExchangeStatus(id)).beyondApitomy.map(word)).to.include(
      '“minutes” uses a written join, branch values.',
    );
    expect((await failureOf(device.engine.exportForApitomy(id))).message).to.include('a written split');
  });
});
