import { expect } from 'chai';
import { word } from '../../src/messages/word.js';
import { auditDatabase, dumpDatabase } from '../support/audit.js';
import { describeOnBothStores, failureOf, useOtherDevice } from '../support/engine.js';
import {
  action,
  HOUR,
  MONDAY,
  NOTE,
  newId,
  parallel,
  sequence,
  task,
  useAuditedEngine,
  vote,
  wait,
} from './workflows.js';

const CHAIR = { name: 'Chair', groups: ['board'] };
const CLERK = { name: 'Clerk' };

describeOnBothStores('commands', () => {
  const device = useAuditedEngine();
  const other = useOtherDevice({ frozenAt: MONDAY });

  it('runs parallel tasks to one join, and records who answered what', async () => {
    const id = await device.start(
      parallel('pair', [task('a', { outputs: [{ name: 'note', contextKey: 'first' }] }), task('b')]),
    );
    const a = await device.task(id, 'a');
    await device.answer(id, 'a', { note: 'Sound' }, CHAIR);
    expect((await device.engine.getInstance(id)).joins[0]).to.include({ branches: 1, onTheirWay: 1 });
    await device.answer(id, 'b');
    expect(await device.answer(id, 'after')).to.deep.equal({ instanceId: id, status: 'completed', pending: false });
    const done = await device.engine.getTask(a);
    expect(done.answer).to.deep.equal({ note: 'Sound' });
    expect(done.closed).to.include({ outcome: 'answered', by: 'Chair', at: MONDAY });
  });

  it('ends alike with the worker restarted after every command', async () => {
    const definition = parallel('mixed', [task('a', NOTE), task('b', { assignee: 'Chair' }), wait('pause', 'PT1H')]);
    const play = async (on, between) => {
      const { hash } = await on.engine.publishWorkflow(definition);
      const answer = async (nodeId, output, by) =>
        on.engine.answer({ id: nodeId, by, ...(await on.task('run', nodeId)), output });
      const steps = [
        () => on.engine.start({ id: 'run', workflowHash: hash, inputs: {} }),
        () => answer('a', { note: 'One' }, CLERK),
        () => on.advance(HOUR),
        () => answer('b', {}, CHAIR),
        () => answer('after', {}),
      ];
      for (const step of steps) await step().then(between);
      const { state } = await on.engine.getInstance('run');
      return [state, await on.engine.listHistory('run'), await on.engine.listTasks({ view: 'done' })];
    };
    const unbroken = await play(other, () => undefined);
    expect(unbroken[0].status).to.equal('completed');
    expect(await play(device, () => device.restart())).to.deep.equal(unbroken);
  });

  it('withdraws the other tasks with the deciding vote, and says why', async () => {
    const id = await device.start(vote());
    const c = await device.task(id, 'c');
    await device.engine.saveDraft(c, { formId: 'form', values: { yes: false } });
    await device.answer(id, 'a', { yes: true });
    await device.answer(id, 'b', { yes: true });
    const { items } = await device.engine.listTasks({ view: 'open' });
    expect(items.map(({ nodeId }) => nodeId)).to.deep.equal(['after']);
    const { closed, answer } = await device.engine.getTask(c);
    expect(closed.outcome).to.equal('cancelled');
    expect(word(closed.reason)).to.include('Count');
    expect(answer).to.equal(undefined);
    expect((await failureOf(device.engine.answer({ id: 'form', ...c, output: { yes: false } }))).code).to.equal(
      'NOT_OPEN',
    );
    expect((await device.engine.getDraft(c)).values).to.deep.equal({ yes: false });
  });

  it('applies a command id once, whatever the command', async () => {
    const listen = (id) => ({ id, type: 'receive-event', config: { eventType: 'ping', lookback: 'none' } });
    const { hash } = await device.engine.publishWorkflow(sequence('pings', [task('a'), listen('one'), listen('two')]));
    const twice = (method, request) => Promise.all([device.engine[method](request), device.engine[method](request)]);
    const [{ instanceId }] = await twice('start', { id: newId(), workflowHash: hash, inputs: {} });
    await twice('answer', { id: newId(), ...(await device.task(instanceId, 'a')), output: {} });
    await twice('operate', { id: newId(), instanceId, type: 'event', event: { type: 'ping' } });
    expect((await device.engine.listInstances({})).items.map(({ steps }) => steps)).to.deep.equal([['two']]);
  });

  it('lets one of two tabs win a task, and keeps the other’s text', async () => {
    const id = await device.start(sequence('one', [task('a', NOTE)]));
    const a = await device.task(id, 'a');
    const second = device.openTab();
    await second.saveDraft(a, { formId: 'second', values: { note: 'Mine' } });
    await device.engine.answer({ id: 'first', ...a, output: { note: 'First' } });
    expect((await failureOf(second.answer({ id: 'second', ...a, output: { note: 'Mine' } }))).code).to.be.oneOf([
      'NOT_OPEN',
      'FINISHED',
    ]);
    expect((await second.getTask(a)).closed.commandId).to.equal('first');
    expect((await second.getDraft(a)).values).to.deep.equal({ note: 'Mine' });
  });

  it('loses no answer when two tabs race through one instance', async () => {
    const nodes = Array.from({ length: 40 }, (_, i) => task(`t${i}`, { outputs: [{ name: `v${i}`, type: 'number' }] }));
    const id = await device.start(parallel('wide', nodes));
    const tabs = [device.engine, device.openTab()];
    const { tasks } = await tabs[1].getInstance(id);
    await Promise.all(tasks.map((open, i) => tabs[i % 2].answer({ id: newId(), ...open, output: { [`v${i}`]: i } })));
    const { state, steps } = await device.engine.getInstance(id);
    expect(state.context).to.deep.equal(Object.fromEntries(nodes.map((_, i) => [`v${i}`, i])));
    expect(steps).to.deep.equal(['after']);
  });

  it('rewrites little of a wide fork’s state for one answer', async () => {
    const id = await device.start(
      parallel(
        'wide',
        Array.from({ length: 300 }, (_, i) => task(`t${i}`)),
      ),
    );
    const before = await dumpDatabase(device.name);
    await device.answer(id, 't100');
    const after = await auditDatabase(device.name);
    const known = new Set(before.parts.map((part) => JSON.stringify(part)));
    expect(known.size).to.be.above(8);
    expect(after.parts.filter((part) => !known.has(JSON.stringify(part)))).to.have.length.at.most(1);
    device.restart();
    expect((await device.engine.getInstance(id)).tasks).to.have.length(299);
  });

  it('names each field of a refused answer, and changes nothing', async () => {
    const id = await device.start(vote());
    const before = await dumpDatabase(device.name);
    const { code, fields } = await failureOf(device.answer(id, 'a', { yes: 'perhaps' }));
    expect([code, fields[0].field]).to.deep.equal(['INVALID_ANSWER', 'yes']);
    expect(await dumpDatabase(device.name)).to.deep.equal(before);
  });

  it('says why a person may not answer, and takes the answer on someone’s behalf', async () => {
    const id = await device.start(sequence('one', [task('a', { candidateGroups: ['board'] })]));
    const a = await device.task(id, 'a');
    expect((await device.engine.getTask(a, CHAIR)).refusal).to.equal(undefined);
    expect((await device.engine.getTask(a, CLERK)).refusal.code).to.equal('NOT_IN_AUDIENCE');
    expect((await failureOf(device.answer(id, 'a', {}, CLERK))).code).to.equal('NOT_IN_AUDIENCE');
    await device.engine.answer({ id: newId(), by: CLERK, onBehalfOf: 'Chair', ...a, output: {} });
    expect((await device.engine.getTask(a)).closed).to.include({ by: 'Clerk', onBehalfOf: 'Chair' });
  });

  it('makes a task of an action that it does not know', async () => {
    const id = await device.start(sequence('one', [action('a', 'fax', { inputs: { to: "'Depot'" }, ...NOTE })]));
    const detail = await device.engine.getTask(await device.task(id, 'a'));
    expect(detail).to.deep.include({ actionType: 'fax', inputs: { to: 'Depot' }, fields: NOTE.outputs });
    expect((await device.answer(id, 'a', { note: 'Sent' })).status).to.equal('completed');
  });

  it('lists an incident until an operator resolves it', async () => {
    const join = { kind: 'wait_all' };
    const id = await device.start(parallel('pair', [task('a'), task('b')], join));
    await device.answer(id, 'a');
    await device.operate(id, { type: 'cancel-branch', visit: (await device.task(id, 'b')).visit });
    expect((await device.engine.countInbox()).attention.incidents).to.equal(1);
    const [incident] = (await device.engine.getInstance(id)).state.incidents;
    await device.operate(id, { type: 'resolve', incident: incident.id, resolution: 'fire' });
    expect((await device.engine.listInstances({ attention: 'incidents' })).items).to.deep.equal([]);
    expect((await device.engine.getInstance(id)).steps).to.deep.equal(['after']);
  });

  it('keeps “__proto__” as a key, in a context of any size', async () => {
    const inputs = Object.fromEntries([
      ['__proto__', { admin: true }],
      ...Array.from({ length: 70 }, (_, i) => [`k${i}`, i]),
    ]);
    const id = await device.start(sequence('one', [task('a')]), inputs);
    device.restart();
    expect(JSON.stringify((await device.engine.getInstance(id)).state.context)).to.equal(JSON.stringify(inputs));
  });

  it('refuses what only the worker may say, a value that contains itself, and an unknown instance', async () => {
    const id = await device.start(sequence('one', [task('a')]));
    const loop = {};
    loop.self = loop;
    expect((await failureOf(device.operate(id, { type: 'send' }))).code).to.equal('INVALID_COMMAND');
    expect((await failureOf(device.answer(id, 'a', loop))).code).to.equal('TOO_LARGE');
    expect((await failureOf(device.operate('elsewhere', { type: 'cancel' }))).code).to.equal('NOT_FOUND');
  });
});
