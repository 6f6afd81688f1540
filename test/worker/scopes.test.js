import { expect } from 'chai';
import { auditDatabase, dumpDatabase } from '../support/audit.js';
import { describeOnBothStores, failureOf, useEngine, useOtherDevice } from '../support/engine.js';
import { action, call, drawn, sketch } from '../support/sketch.js';
import { attach, attachedText, exported, formOf, openSteps, receive } from './exchange/files.js';
import { DAY, reachesStatus } from './workflows.js';

const [ADA, BEN] = [{ name: 'Ada' }, { name: 'Ben', groups: ['safety'] }];
const NOTE = { config: { outputs: [{ name: 'note' }] } };
const newId = () => crypto.randomUUID();
const numbers = (length) => Array.from({ length }, (_, at) => `item number ${at}`);
const forEach = (more, members) =>
  sketch('start>each>end', { each: { ...NOTE, ...members, forEach: { in: 'context.list', ...more } } });

function useAuditedEngine() {
  // This comes first, so that it runs before the device is closed.
  afterEach(() => auditDatabase(device.name));
  const device = useEngine();
  return device;
}

describeOnBothStores('a stored for-each step', () => {
  const device = useAuditedEngine();

  it('lists its items in pages, takes one more, and rewrites only its head for one answer', async () => {
    const { engine } = device;
    const id = await device.start(forEach(), { list: numbers(300) });
    const { tasks } = await engine.getInstance(id);
    const { visit } = tasks[0].item;
    expect(tasks).to.have.length(50);
    await device.operate(id, { type: 'add-item', visit, item: 'one more' });
    const first = await engine.listItems(id, visit, { limit: 200 });
    const second = await engine.listItems(id, visit, { limit: 200, after: first.next });
    const items = [...first.items, ...second.items];
    expect([items.map(({ item }) => item.index), second.next]).to.eql([[...numbers(301).keys()], undefined]);

    const written = async () => {
      const { heads, parts } = await dumpDatabase(device.name);
      return [...heads, ...parts].map((row) => JSON.stringify(row));
    };
    const before = new Set(await written());
    await engine.answer({ id: newId(), instanceId: id, visit: items[150].visit, output: {} });
    const changed = (await written()).filter((row) => !before.has(row));
    expect(changed).to.have.length(1);
    expect(changed.join()).not.to.include('item number 3"');

    device.restart();
    await engine.answer({ id: newId(), instanceId: id, visit: items[0].visit, output: {} });
    expect((await engine.countInbox()).views).to.include({ open: 299, done: 2 });
  });

  it('sends its list along with an item’s form only if a field reads it', async () => {
    const listIn = async (validIf) => {
      const id = await device.start(forEach({}, { config: { outputs: [{ name: 'note', validIf }] } }), {
        list: numbers(300),
      });
      return (await device.engine.getTask(await formOf(device, id, 'each'))).scope.context.list?.length;
    };
    expect([await listIn('each.index >= 0'), await listIn('context.list.size() > 0')]).to.eql([undefined, 300]);
  });

  it('takes the other items of a distinct list out of the inbox of whoever has answered one', async () => {
    const id = await device.start(forEach({ distinct: true }), { list: numbers(3) });
    await device.answer(id, 'each', {}, ADA);
    const mine = async (actor) => (await device.engine.countInbox(actor)).views.mine;
    expect([await mine(ADA), await mine(BEN)]).to.eql([0, 2]);
  });

  it('keeps one person from two tied steps of one item, and not of another', async () => {
    const pair = drawn('start1>do>check>end1', { check: { config: { distinctFrom: ['do'] } } });
    const id = await device.start(forEach({}, pair), { list: numbers(2) });
    await device.answer(id, 'do', {}, ADA);
    await device.answer(id, 'do', {}, BEN);
    const { items } = await device.engine.listTasks({ view: 'mine', actor: ADA });
    expect(items.map(({ item }) => item.index)).to.eql([1]);
  });

  it('fires the timeout of the whole', async () => {
    const each = { config: { timeout: 'P1D' }, forEach: { in: 'context.list' } };
    const workflow = sketch('start>each>end each>late>end', { each, 'each>late': { isTimeout: true } });
    const id = await device.start(workflow, { list: numbers(2) });
    await device.advance(DAY);
    expect(await openSteps(device, id)).to.eql(['late']);
    expect((await device.engine.countInbox()).views.done).to.equal(2);
  });

  it('runs an action for each item of a subflow through the outbox, and a signal by itself', async () => {
    const inner = drawn('start1>tell>flag>end1', {
      tell: action('notify', { inputs: { message: 'each.item' } }),
      flag: action('signal', { inputs: { type: "'told'" } }),
    });
    const id = await device.start(forEach({}, inner), { list: ['one', 'two'] });
    await reachesStatus(device, id, 'completed');
    expect((await device.engine.listNotices()).map(({ message }) => message)).to.have.members(['one', 'two']);
    expect((await device.engine.countInbox()).views.done).to.equal(0);
  });
});

describeOnBothStores('a button', () => {
  const device = useAuditedEngine();
  const outputs = [{ name: 'photo', type: 'object', widget: 'file' }];
  const permit = sketch('start>work>end work>check>work', {
    work: drawn('start1>dig>end1'),
    'work>check': { on: { button: 'Stop work', outputs, candidateGroups: ['safety'] } },
  });

  it('is offered on the instance and its tasks, and marks both as stopped until the work is taken up again', async () => {
    const { engine } = device;
    const instanceId = await device.start(permit);
    const [refused] = (await engine.getTask(await formOf(device, instanceId, 'dig'), ADA)).buttons;
    const [{ visit, edgeId, refusal }] = (await engine.getInstance(instanceId, BEN)).buttons;
    expect([refused.refusal.code, refusal]).to.eql(['NOT_IN_AUDIENCE', undefined]);

    const id = newId();
    const photo = await attach(device, { instanceId, visit: id }, 'a leak');
    const press = { id, by: BEN, instanceId, visit, edgeId, output: { photo } };
    expect((await failureOf(engine.press({ ...press, by: ADA }))).code).to.equal('NOT_IN_AUDIENCE');
    for (const receipt of [await engine.press(press), await engine.press(press)]) expect(receipt.late).to.equal(false);
    const [task] = (await engine.listTasks({ view: 'open' })).items;
    const [row] = (await engine.listInstances({ attention: 'stopped' })).items;
    for (const { stopped } of [task, row]) expect(stopped).to.include({ label: 'Stop work', step: 'work', by: 'Ben' });
    expect(await attachedText(device, (await engine.getTask(task)).stops[0].values.photo)).to.equal('a leak');

    await device.answer(instanceId, 'check');
    expect((await engine.listTasks({ view: 'open' })).items[0].stopped).to.equal(undefined);
    expect((await engine.countInbox()).attention.stopped).to.equal(0);
  });

  it('is kept as late when its step closes while its form is open', async () => {
    const { engine } = device;
    const instanceId = await device.start(permit);
    const [{ visit, edgeId }] = (await engine.getInstance(instanceId, BEN)).buttons;
    await device.answer(instanceId, 'dig');
    const id = newId();
    expect(await engine.press({ id, by: BEN, instanceId, visit, edgeId, output: {} })).to.include({ late: true });
    expect((await engine.countInbox()).attention.latePresses).to.equal(1);
    await engine.acknowledgePress({ id: newId(), instanceId, press: id });
    expect((await engine.countInbox()).attention.latePresses).to.equal(0);
  });
});

describeOnBothStores('moving an instance to another version', () => {
  const device = useAuditedEngine();
  const other = useOtherDevice();
  const FIRST = sketch('start>a>b>end', { a: NOTE, b: NOTE });

  it('says what carries over, keeps drafts, and reads each answer under its own version', async () => {
    const { engine } = device;
    const [instanceId, staying] = [await device.start(FIRST), await device.start(FIRST)];
    const answered = await formOf(device, instanceId, 'a');
    await device.answer(instanceId, 'a', { note: 'Old' });
    const form = await formOf(device, instanceId, 'b');
    await engine.saveDraft(form, { formId: 'form', values: { note: 'Half' } });
    const { hash: to } = await engine.publishWorkflow(sketch('start>c>end', { c: NOTE }));
    const { newerVersion, workflowHash } = await engine.getInstance(instanceId);
    expect(newerVersion).to.equal(to);

    const { obstacles } = await engine.previewMigration({ instanceId, to });
    expect(obstacles.map(({ nodeId, candidates }) => [nodeId, candidates])).to.eql([['b', ['c']]]);
    expect((await failureOf(engine.migrate({ id: newId(), instanceId, to }))).code).to.equal('CANNOT_MOVE');
    const request = { id: newId(), instanceId, to, nodeMap: { b: 'c' } };
    expect(await engine.previewMigration(request)).to.deep.include({ drafts: 1, obstacles: [] });
    await engine.migrate(request);
    await engine.migrate(request);

    expect(await formOf(device, instanceId, 'c')).to.eql(form);
    expect((await engine.getDraft(form)).values).to.eql({ note: 'Half' });
    expect((await engine.listWorkflows())[0].versions.map(({ running }) => running)).to.eql([1, 1]);
    expect((await engine.listInstances({ workflowHash })).items.map(({ id }) => id)).to.eql([staying]);
    await engine.deleteInstance(staying);
    await engine.deleteWorkflow(FIRST.id);
    device.restart();
    await receive(other, await exported(device, instanceId));
    for (const each of [device, other]) expect((await each.engine.getTask(answered)).answer).to.eql({ note: 'Old' });
    await engine.deleteInstance(instanceId);
    expect((await dumpDatabase(device.name)).definitions).to.eql([]);
  });

  it('is refused on a copy, and takes along the draft of a task that the copy had run ahead to', async () => {
    const instanceId = await device.start(FIRST);
    await receive(other, await exported(device, instanceId));
    await other.answer(instanceId, 'a');
    const form = await formOf(other, instanceId, 'b');
    await other.engine.saveDraft(form, { formId: 'form', values: { note: 'Half' } });
    const second = { ...FIRST, version: 2, edges: FIRST.edges.map((edge) => ({ ...edge, id: `${edge.id}-2` })) };
    const request = { id: newId(), instanceId, to: (await other.engine.publishWorkflow(second)).hash };
    expect((await failureOf(other.engine.migrate(request))).code).to.equal('HOME_ONLY');
    expect((await failureOf(device.engine.migrate(request))).code).to.equal('NOT_FOUND');

    await device.engine.publishWorkflow(second);
    await device.engine.migrate(request);
    await receive(other, await exported(device, instanceId));
    const moved = await formOf(other, instanceId, 'b');
    expect(moved).not.to.eql(form);
    expect((await other.engine.getDraft(moved)).values).to.eql({ note: 'Half' });
  });

  it('hands a queued action to the new version’s step', async () => {
    const send = action('http', { inputs: { url: "'https://example.invalid/'" } });
    const instanceId = await device.start(sketch('start>send>end', { send }));
    const { hash: to } = await device.engine.publishWorkflow(sketch('start>post>end', { post: send }));
    await device.engine.migrate({ id: newId(), instanceId, to, nodeMap: { send: 'post' } });
    const { effects } = await dumpDatabase(device.name);
    expect(effects.map(([, { nodeId, stepName }]) => [nodeId, stepName])).to.eql([['post', 'post']]);
  });
});

describeOnBothStores('a workflow that others call', () => {
  const device = useEngine();
  const named = (id, text, members) => sketch(text, members, { id, name: id });

  it('is carried by its callers, which get a changed one only when they are updated', async () => {
    const { engine } = device;
    const site = named('site', 'start>permit>end', { permit: call('permit') });
    expect((await failureOf(engine.publishWorkflow(site))).code).to.equal('INVALID_WORKFLOW');
    await engine.publishWorkflow(named('isolate', 'start>lock>end'));
    await engine.publishWorkflow(named('permit', 'start>safe>end', { safe: call('isolate') }));
    const before = await device.start(site);
    await engine.publishWorkflow(named('isolate', 'start>tag>end'));
    const standing = async (id) => (await engine.listCallers(id)).map((caller) => [caller.id, caller.outdated]);
    expect(await standing('isolate')).to.eql([
      ['permit', true],
      ['site', true],
    ]);

    await engine.updateCallers('isolate');
    expect(await standing('isolate')).to.eql([
      ['permit', false],
      ['site', false],
    ]);
    expect(await standing('permit')).to.eql([['site', false]]);
    expect(await engine.updateCallers('isolate')).to.eql([]);
    const { hash } = await engine.getWorkflow('site');
    const { instanceId } = await engine.start({ id: newId(), workflowHash: hash, inputs: {} });
    expect([await openSteps(device, before), await openSteps(device, instanceId)]).to.eql([
      ['permit/safe/lock'],
      ['permit/safe/tag'],
    ]);
  });

  it('leaves a caller as it is, and says why, if the change would break it', async () => {
    const { engine } = device;
    await engine.publishWorkflow(named('isolate', 'start>lock>end'));
    const { hash } = await engine.publishWorkflow(named('permit', 'start>safe>end', { safe: call('isolate') }));
    const start = { config: { inputs: [{ name: 'site', required: true }] } };
    await engine.publishWorkflow(named('isolate', 'start>lock>end', { start }));
    const [{ problem, outdated }] = await engine.updateCallers('isolate');
    expect([problem.code, outdated]).to.eql(['runtime.invalidWorkflow', true]);
    expect((await engine.getWorkflow('permit')).hash).to.equal(hash);
  });
});
