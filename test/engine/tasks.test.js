import { expect } from 'chai';
import { all, join, otherwise, sketch, when } from '../support/sketch.js';
import { DAY } from '../support/time.js';
import { begin, refusalOf, START } from './driver.js';

const task = (config) => sketch('start>task>end', { task: { config } });
const codeOf = async (promise) => (await refusalOf(promise)).code;
const fitter = { name: 'Fitter', groups: ['Crew'] };

describe('human tasks', () => {
  it('resolves the title, body and inputs, and keeps a value in the body from becoming Markdown', async () => {
    const config = {
      title: "'Check ' += context.site",
      body: '**${context.site}** ${missing.root}',
      inputs: { Site: 'context.site' },
    };
    const run = await begin(task(config), { site: '[a](b)' });
    expect(await run.ask('getHumanTaskInfo')).to.deep.include({
      title: 'Check [a](b)',
      body: '**[a](b)** ',
      inputs: { Site: '[a](b)' },
    });
    expect(run.visits('task')[0].holes).to.deep.equal([
      { start: 2, end: 8 },
      { start: 11, end: 11, failed: true },
    ]);
  });

  it('has the fingerprint that version 0.1 gave it, so that an answer from such a device still counts', async () => {
    const config = {
      title: "'Check ' += context.site",
      body: '**${context.site}** ${1/0} ${context.n}',
      inputs: { Site: 'context.site' },
    };
    const { instance } = await begin(task(config), { site: '[a](b)', n: -18.5 });
    expect(instance.activeBranches[0].task.seen.split('.')[0]).to.equal('hprbrz8tfmnq1z3n9qdf');
  });

  it('takes no input into the history that is too deep for a file to hold', async () => {
    const run = await begin(task({ inputs: { Deep: `${'['.repeat(90)}${']'.repeat(90)}` } }));
    expect(run.instance.failureReason).to.include('more than 64 deep');
  });

  it('falls back to the node’s name and description', async () => {
    const run = await begin(task({ title: 'missing.root', body: '${unclosed', description: 'Plain' }));
    expect(await run.ask('getHumanTaskInfo', 'task')).to.include({ title: 'task', body: 'Plain' });
    expect(await run.ask('getWaitInfo')).to.equal(null);
  });

  it('refuses an answer that breaks its fields, naming each, and applies defaults to one that does not', async () => {
    const outputs = [
      { name: 'ok', type: 'boolean', required: true },
      { name: 'count', label: 'How many', type: 'number', defaultValue: 1 },
    ];
    const run = await begin(task({ outputs }));
    const { message, fields } = await refusalOf(run.complete('task', { count: 'many' }));
    expect(fields.map(({ field }) => field)).to.deep.equal(['ok', 'count']);
    expect(message).to.include('How many (count)');
    await run.complete('task', { ok: false, undeclared: 1 });
    expect(run.instance.context).to.deep.equal({ ok: false, count: 1, undeclared: 1 });
  });

  it('blanks a hidden field’s answer from an earlier round, but not a value that another step gave', async () => {
    const showIf = '!form.ok';
    const outputs = [
      { name: 'ok', type: 'boolean' },
      { name: 'defects', showIf },
      { name: 'site', showIf },
    ];
    const members = {
      start: { config: { inputs: [{ name: 'site' }] } },
      task: { config: { outputs } },
      'task>end': when('context.ok'),
      'task>task': otherwise,
    };
    const run = await begin(sketch('start>task>end task>task', members), { site: 'Quay' });
    await run.complete('task', { ok: false, defects: 'Loose rail' });
    await run.complete('task', { ok: true });
    expect(run.instance.context).to.deep.equal({ site: 'Quay', ok: true, defects: null });
  });

  it('refuses a start without its required inputs', async () => {
    const workflow = sketch('start>end', { start: { config: { inputs: [{ name: 'site', required: true }] } } });
    expect(await codeOf(begin(workflow, {}))).to.equal('INVALID_ANSWER');
    expect((await begin(workflow, { site: 'Quay', extra: 1 })).visits('start')[0].input).to.deep.equal({
      site: 'Quay',
    });
  });

  it('refuses a second answer to one visit, even when the node is open again', async () => {
    const run = await begin(sketch('start>task>task task>end', { 'task>task': when('true'), 'task>end': otherwise }));
    const [{ id }] = run.instance.activeBranches;
    await run.complete(id);
    expect((await refusalOf(run.complete(id))).message).to.equal('Nothing waits at “task”. It is already done.');
  });

  it('reads priority and due as values or expressions', async () => {
    for (const [due, instant] of [
      ['P2D', START + 2 * DAY],
      ['2027-01-05', START + 5 * DAY - 1],
      ['context.when', START + DAY - 3_600_000],
    ]) {
      const run = await begin(task({ due, priority: 'context.level * 10' }), {
        when: '2027-01-02T00:00+01:00',
        level: 7,
      });
      expect(run.instance.activeBranches[0].task).to.include({ due: instant, priority: 70 });
    }
    expect((await begin(task({ due: 'context.when' }), { when: 'soon' })).instance.failureReason).to.include(
      'soon is no duration',
    );
  });
});

describe('audiences', () => {
  it('takes an answer from the assignee or a group’s member, however the name is typed', async () => {
    for (const by of ['  the  SUPERVISOR', { name: 'Fitter', groups: ['crew'] }]) {
      const run = await begin(task({ assignee: 'context.owner', candidateGroups: ['Crew'] }), {
        owner: 'The supervisor',
      });
      await run.complete('task', {}, { by });
      expect(run.instance.status).to.equal('completed');
    }
  });

  it('takes one from outside only on someone else’s behalf', async () => {
    const run = await begin(task({ assignee: 'Supervisor' }));
    for (const who of [
      undefined,
      { by: fitter },
      { by: fitter, onBehalfOf: 'fitter' },
      { by: fitter, onBehalfOf: ' ' },
    ]) {
      expect(await codeOf(run.complete('task', {}, who))).to.equal('NOT_IN_AUDIENCE');
    }
    await run.complete('task', {}, { by: fitter, onBehalfOf: 'Supervisor' });
    expect(run.visits('task')[0]).to.include({ by: 'Fitter', onBehalfOf: 'Supervisor' });
  });

  it('does not take an audience of nobody for everybody', async () => {
    for (const config of [{ assignee: 'context.owner' }, { candidateGroups: 'context.groups' }]) {
      const run = await begin(task(config), { groups: [] });
      expect(await codeOf(run.complete('task', {}, { by: fitter }))).to.equal('NOT_IN_AUDIENCE');
      expect(await codeOf(run.call('assignTask', 'task', 'Fitter', { by: fitter }))).to.equal('NOT_IN_AUDIENCE');
      await run.call('assignTask', 'task', 'Fitter', { by: 'Planner' });
      await run.complete('task', {}, { by: fitter });
    }
  });

  it('keeps a claimed task for its holder until it is released', async () => {
    const welder = { by: { name: 'Welder', groups: ['Crew'] } };
    const run = await begin(task({ candidateGroups: 'Crew' }));
    await run.call('assignTask', 'task', 'Fitter', { by: fitter });
    expect((await refusalOf(run.complete('task', {}, welder))).message).to.include('is with Fitter');
    expect(await codeOf(run.call('assignTask', 'task', 'Welder', welder))).to.equal('NOT_IN_AUDIENCE');
    await run.call('assignTask', 'task', null, { by: fitter });
    await run.complete('task', {}, welder);
    expect(run.notes('assigned').map(({ message }) => message)).to.deep.equal([
      '“task” was claimed by Fitter.',
      '“task” was released by Fitter.',
    ]);
  });

  it('lets nobody approve what they started, in any role', async () => {
    const run = await begin(task({ distinctFrom: ['start'] }), {}, {}, { by: 'Applicant' });
    for (const who of [
      undefined,
      { by: 'applicant' },
      { by: 'Applicant', onBehalfOf: 'Manager' },
      { by: 'Clerk', onBehalfOf: 'Applicant' },
    ]) {
      expect(await codeOf(run.complete('task', {}, who))).to.equal('NOT_DISTINCT');
    }
  });

  it('lets nobody vote twice, in either order', async () => {
    for (const [first, second] of ['ab', 'ba']) {
      const members = { s: all, j: join('wait_all'), b: { config: { distinctFrom: ['a'] } } };
      const run = await begin(sketch('start>s s>a>j s>b>j j>end', members));
      await run.complete(first, {}, { by: 'Member' });
      expect(await codeOf(run.complete(second, {}, { by: 'Member' }))).to.equal('NOT_DISTINCT');
    }
  });
});
