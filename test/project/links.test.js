import { describe, it } from 'node:test';
import { expect } from 'chai';
import { BASE, bytesOf, taskIn, withTask } from '../links/codes.js';
import { ballot, fates, HOUR, Person, twoBallots } from '../links/people.js';
import { all, sketch } from '../support/sketch.js';

const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It did not fail.'),
    (error) => error,
  );

/** The steps that are named close after ten hours. */
function timed(chains, ...names) {
  const members = { split: all, ann: ballot('Ann'), ben: ballot('Ben') };
  for (const name of names) {
    members[name].config.timeout = 'PT10H';
    members[`${name}>endLapsed`] = { isTimeout: true };
  }
  return sketch(`${chains} ${names.map((name) => `${name}>endLapsed`).join(' ')}`, members);
}
const bothTimed = () => timed('start>split split>ann>end split>ben>end2', 'ann', 'ben');

async function board(t, workflow = twoBallots(), inputs = {}) {
  const sam = await new Person(t, 'Sam').start(workflow, inputs);
  return { sam, ann: sam.meet('Guest 1'), ben: sam.meet('Guest 2'), world: sam.world };
}

describe('a task by link', () => {
  it('is answered under the name that it is for, and the record says how', async (t) => {
    const { sam, ann } = await board(t);
    const reply = await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for', Ben: 'against' });
    expect(fates(await sam.takeIn(reply))).to.deep.equal([['Ann', 'applied']]);
    expect((await sam.instance()).state.context).to.deep.equal({ Ann: 'for' });
    const history = (await sam.runtime.listHistory(sam.instanceId, { limit: 20 })).items;
    expect(history.find(({ nodeId }) => nodeId === 'ann')).to.deep.include({ by: 'Ann', link: { to: 'Ann' } });
    expect((await sam.rows()).map(({ standing }) => standing)).to.deep.equal(['replied', 'out']);
  });

  it('stays the same link however often it is asked for', async (t) => {
    const { sam, ben, world } = await board(t);
    const first = await sam.linkFor('Ann');
    world.now += HOUR;
    await sam.takeIn(await ben.replyTo(await sam.linkFor('Ben'), { vote: 'for' }));
    expect((await sam.linkFor('Ann')).url).to.equal(first.url);
  });

  it('holds no other answer, and of the values only what its rules read', async (t) => {
    const outputs = [
      { name: 'why', showIf: 'context.site.risk > 2' },
      { name: 'count', type: 'number', defaultFrom: 'context.crew.size()' },
    ];
    const inputs = { site: { risk: 3, code: 'door-code' }, crew: ['crew-member'], salary: 'salary-figure' };
    const { sam, ann } = await board(t, twoBallots({}, { ben: ballot('Ben', { outputs }) }), inputs);
    await sam.takeIn(await ann.replyTo(await sam.linkFor('Ann'), { vote: 'against', comment: 'in-confidence' }));
    const task = taskIn((await sam.linkFor('Ben')).url);
    expect(task.shown.scope).to.deep.equal({ context: { site: { risk: 3 } } });
    expect(task.shown.fields[1].defaultValue).to.equal(1);
    expect(JSON.stringify(task)).not.to.match(/against|in-confidence|door-code|crew-member|salary-figure/);
  });

  it('holds what its notes and calculations read, and takes today from the day of the answer', async (t) => {
    const outputs = [
      { name: 'hint', widget: 'note', body: 'At most ${context.most} hours.' },
      { name: 'hours', type: 'number' },
      { name: 'cost', type: 'number', calculate: 'form.hours * context.rate' },
      { name: 'day', widget: 'date', defaultFrom: 'today', validIf: 'form.day == today' },
    ];
    const inputs = { most: 8, rate: 30, margin: 12 };
    const { sam, ben, world } = await board(t, twoBallots({}, { ben: ballot('Ben', { outputs }) }), inputs);
    const link = await sam.linkFor('Ben');
    expect(taskIn(link.url).shown.scope).to.deep.equal({ context: { most: 8, rate: 30 } });
    world.now += 48 * HOUR;
    // It is the evening before where Ben is.
    const reply = await ben.replyTo(link, { hours: 2, $today: '2030-01-08' });
    world.now += 48 * HOUR;
    await sam.takeIn(reply);
    expect((await sam.instance()).state.context).to.deep.equal({ ...inputs, hours: 2, cost: 60, day: '2030-01-08' });
  });

  it('is not written if a rule can read every value', async (t) => {
    const outputs = [{ name: 'key' }, { name: 'why', showIf: 'context[form.key] == 1' }];
    const { sam } = await board(t, twoBallots({ outputs }));
    expect((await failureOf(sam.linkFor('Ann'))).message).to.include('would have to show them all');
  });

  it('gives a reply that shows neither the answer nor, by its length, the choice', async (t) => {
    const { sam, ann } = await board(t);
    const link = await sam.linkFor('Ann');
    const replies = [];
    for (const vote of ['for', 'against', 'abstain']) replies.push(await ann.replyTo(link, { vote }));
    expect(new Set(replies.map(({ length }) => length)).size).to.equal(1);
    expect(bytesOf(replies[1]).toString('latin1')).not.to.match(/against|Ann"/);
  });

  it('counts a repeated reply once, and of two replies the earlier, whichever stands first', async (t) => {
    const { sam, ann, world } = await board(t);
    const link = await sam.linkFor('Ann');
    const first = await ann.replyTo(link, { vote: 'for' });
    world.now += HOUR;
    const second = await ann.replyTo(link, { vote: 'against' });
    expect(fates(await sam.takeIn(second, first, first))).to.deep.equal([
      ['Ann', 'applied'],
      ['Ann', 'ANSWERED_ELSEWHERE'],
    ]);
    expect((await sam.instance()).state.context.Ann).to.equal('for');
    expect((await sam.takeIn(first, second)).items[0]).to.include({ outcome: 'nothing-new', changes: false });
  });

  it('is not used up by a reply that is set aside', async (t) => {
    const { sam, ann, world } = await board(t);
    const link = await sam.linkFor('Ann');
    const task = taskIn(link.url);
    const unruly = withTask(link.url, { ...task, shown: { ...task.shown, fields: [{ name: 'vote' }] } });
    const bad = await sam.meet('Ann').replyTo({ url: unruly }, { vote: 'twice' });
    expect(fates(await sam.takeIn(bad))).to.deep.equal([['Ann', 'INVALID_ANSWER']]);
    world.now += HOUR;
    expect(fates(await sam.takeIn(await ann.replyTo(link, { vote: 'for' })))).to.deep.equal([['Ann', 'applied']]);
  });

  it('sets aside the reply to a revoked link, and takes the reply to the next', async (t) => {
    const { sam, ann } = await board(t);
    const early = await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for' });
    await sam.runtime.revokeLink({ ...(await sam.ref('Ann')), id: 'revoke', by: sam.by });
    expect((await sam.row('Ann')).standing).to.equal('revoked');
    const again = await ann.replyTo(await sam.linkFor('Ann'), { vote: 'against' });
    expect(fates(await sam.takeIn(early, again))).to.deep.equal([
      ['Ann', 'LINK_REVOKED'],
      ['Ann', 'applied'],
    ]);
  });

  it('ends when its task is given to someone else', async (t) => {
    const { sam, ann } = await board(t);
    const reply = await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for' });
    const { visit } = await sam.row('Ann');
    await sam.runtime.operate({ type: 'assign', instanceId: sam.instanceId, visit, to: 'Cy', reassign: true });
    expect(fates(await sam.takeIn(reply))).to.deep.equal([['Ann', 'LINK_REVOKED']]);
    expect((await sam.linkFor('Cy')).holds.to).to.equal('Cy');
  });

  it('takes the name that its holder gives where it names nobody, until the sender names someone', async (t) => {
    const { sam, ann } = await board(t, twoBallots({ assignee: undefined, candidateGroups: ['board'] }));
    const reply = await ann.replyTo(await sam.linkFor('ann'), { vote: 'for' });
    expect(fates(await sam.takeIn(reply))).to.deep.equal([['Guest 1', 'applied']]);
    const { visit, key } = await sam.row('ben');
    await sam.runtime.issueLinks(sam.instanceId, { visits: [visit], to: 'Dee' });
    expect((await sam.linkFor('Dee')).holds.to).to.equal('Dee');
    const { links } = (await sam.instance()).state.activeBranches[0].task;
    expect(links.map((link) => link.key))
      .to.have.length(1)
      .and.not.include(key);
  });
});

describe('a forged reply', () => {
  it('is left out if another link’s key signed it, and stops no other', async (t) => {
    const { sam, ben } = await board(t);
    const [forAnn, forBen] = [await sam.linkFor('Ann'), await sam.linkFor('Ben')];
    const url = withTask(forAnn.url, { ...taskIn(forAnn.url), signing: taskIn(forBen.url).signing });
    const report = await sam.takeIn(
      await ben.replyTo({ url }, { vote: 'for' }),
      await ben.replyTo(forBen, { vote: 'for' }),
    );
    expect(report.files[0].skipped).to.have.length(1);
    expect(report.files[0].skipped[0]).to.include('Link 1 of 2').and.include('not made with the link');
    expect(fates(report)).to.deep.equal([['Ben', 'applied']]);
  });

  it('cannot answer another task, or under another name', async (t) => {
    const { sam, ben } = await board(t);
    const [{ visit }, { url }] = [taskIn((await sam.linkFor('Ann')).url), await sam.linkFor('Ben')];
    const task = taskIn(url);
    const forAnnsTask = await ben.replyTo({ url: withTask(url, { ...task, visit }) }, { vote: 'for' });
    expect((await sam.takeIn(forAnnsTask)).files[0].error.message).to.include('not made with the link');
    const asAnn = await ben.replyTo(
      { url: withTask(url, { ...task, shown: { ...task.shown, to: 'Ann' } }) },
      { vote: 'for' },
    );
    expect(fates(await sam.takeIn(asAnn))).to.deep.equal([['Ann', 'NOT_IN_AUDIENCE']]);
  });
});

describe('a link’s deadline', () => {
  it('is held for a reply that was given in time, and refuses a late one', async (t) => {
    const { sam, ann, ben, world } = await board(t, bothTimed());
    const inTime = await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for' });
    const { url } = await sam.linkFor('Ben');
    world.now += 11 * HOUR;
    await sam.runtime.idle();
    expect((await sam.row('Ann')).obstacle).to.equal('deadline-passed');
    expect((await failureOf(ben.replyTo({ url }, { vote: 'for' }))).code).to.equal('DEADLINE_PASSED');
    const task = taskIn(url);
    const late = await sam
      .meet('Ben')
      .replyTo({ url: withTask(url, { ...task, shown: { ...task.shown, deadline: undefined } }) }, { vote: 'for' });
    expect(fates(await sam.takeIn(inTime, late))).to.deep.equal([
      ['Ann', 'applied'],
      ['Ben', 'DEADLINE_PASSED'],
    ]);
  });

  it('fires once the link is revoked', async (t) => {
    const { sam, world } = await board(t, timed('start>ann>end', 'ann'));
    await sam.linkFor('Ann');
    world.now += 11 * HOUR;
    await sam.runtime.revokeLink({ ...(await sam.ref('Ann')), id: 'revoke' });
    expect((await sam.instance()).tasks).to.deep.equal([]);
  });

  it('holds nothing that the reply opens', async (t) => {
    const { sam, ann, world } = await board(t, timed('start>ann>ben>end', 'ben'));
    await sam.takeIn(await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for' }));
    world.now += 11 * HOUR;
    await sam.runtime.idle();
    expect((await sam.instance()).tasks).to.deep.equal([]);
  });

  it('asks for a reminder half way, and for the link to be sent again once it has moved', async (t) => {
    const { sam, ann, world } = await board(t, bothTimed());
    const old = await sam.linkFor('Ann');
    await sam.runtime.noteLinkSent(await sam.ref('Ann'), 'share');
    const { visit, ...row } = await sam.row('Ann');
    expect(row).to.include({ remindAt: world.now + 5 * HOUR, outdated: false });
    const to = world.now + 30 * HOUR;
    await sam.runtime.operate({ type: 'reschedule', instanceId: sam.instanceId, subject: visit, kind: 'timeout', to });
    expect((await sam.row('Ann')).outdated).to.equal(true);
    for (const { url } of [old, await sam.linkFor('Ann'), old]) await ann.runtime.receiveLink(url);
    expect((await ann.runtime.listLinkTasks()).map(({ deadline }) => deadline)).to.deep.equal([to]);
  });
});

describe('the key that opens replies', () => {
  async function withReply(t) {
    const { sam, ann, ben } = await board(t);
    ben.instanceId = sam.instanceId;
    return { sam, ann, other: ben, reply: await ann.replyTo(await sam.linkFor('Ann'), { vote: 'for' }) };
  }

  it('is not in an ordinary export, and a reply says so where it cannot be opened', async (t) => {
    const { sam, ann, other, reply } = await withReply(t);
    const file = await sam.export();
    expect(await file.text()).not.to.include('secret');
    await other.takeIn(file);
    expect((await other.takeIn(reply)).files[0].error.code).to.equal('NOT_HERE');
    expect((await other.row('Ann')).standing).to.equal('elsewhere');
    expect((await ann.takeIn(reply)).files[0].error.message).to.include('Only Sam can open it');
  });

  it('goes along in a move, and the old home can still pass a reply on', async (t) => {
    const { sam, other, reply } = await withReply(t);
    const second = await sam.meet('Ben').replyTo(await sam.linkFor('Ben'), { vote: 'for' });
    const choices = { [`instance:${sam.instanceId}`]: ['become-home'] };
    await other.runtime.importFiles([await sam.export({ move: true })], { choices });
    expect(fates(await other.takeIn(reply))).to.deep.equal([['Ann', 'applied']]);
    expect(fates(await sam.takeIn(second))).to.deep.equal([['Ben', 'pending']]);
    expect(fates(await other.takeIn(await sam.export()))).to.deep.equal([['Ben', 'applied']]);
  });

  it('goes along in a backup, and is deleted with its instance', async (t) => {
    const { sam, other, reply } = await withReply(t);
    await other.takeIn(new File([(await sam.runtime.exportBackup()).blob], 'backup'));
    await other.runtime.takeOver(sam.instanceId);
    expect(fates(await other.takeIn(reply))).to.deep.equal([['Ann', 'applied']]);
    await sam.runtime.deleteInstance(sam.instanceId);
    expect((await sam.takeIn(reply)).files[0].error.code).to.equal('NOT_HERE');
  });
});

describe('what does not fit into a link', () => {
  it('goes as a file, both ways, with its attachments', async (t) => {
    const file = { type: 'object', widget: 'file' };
    const workflow = sketch('start>ann>end', {
      start: { config: { inputs: [{ name: 'plan', ...file }] } },
      ann: ballot('Ann', { inputs: { Plan: 'context.plan' }, outputs: [{ name: 'photo', ...file }] }),
    });
    const attach = async ({ runtime }, form) => {
      const bytes = crypto.getRandomValues(new Uint8Array(9000));
      const hash = await runtime.putAttachment(form, new Blob([bytes]));
      return [bytes, { hash, name: 'a.bin', type: '', size: bytes.length }];
    };
    const sam = new Person(t, 'Sam');
    const ann = sam.meet('Ann');
    const [planBytes, plan] = await attach(sam, { workflowId: workflow.id });
    await sam.start(workflow, { plan });

    const [{ id, kind }] = (await ann.takeIn(new File([(await sam.linkFor('Ann')).file], 'task.txt'))).items;
    expect(kind).to.equal('task');
    expect(await ann.runtime.getAttachment(plan.hash)).to.deep.equal(planBytes);
    const [photoBytes, photo] = await attach(ann, { linkTask: id });
    expect(fates(await sam.takeIn(await ann.answer(id, { photo })))).to.deep.equal([['Ann', 'applied']]);
    expect(await sam.runtime.getAttachment(photo.hash)).to.deep.equal(photoBytes);

    await ann.runtime.removeLinkTask(id);
    expect((await ann.runtime.describeStorage()).attachments).to.equal(0);
  });
});

describe('the device that opened a link', () => {
  it('counts the task as waiting until its reply has been handed over, and keeps no draft of a sent form', async (t) => {
    const { sam, ann } = await board(t);
    const { runtime } = ann;
    const taskId = await runtime.receiveLink((await sam.linkFor('Ann')).url);
    const save = () => runtime.saveDraft({ linkTask: taskId }, { formId: 'form', values: { vote: 'for' } });
    await save();
    const request = { id: 'form', taskId, name: 'Ann' };
    expect((await failureOf(runtime.answerLinkTask({ ...request, output: {} }))).code).to.equal('INVALID_ANSWER');
    await runtime.answerLinkTask({ ...request, output: { vote: 'for' } });
    await save();
    expect(await runtime.listDrafts({ linkTask: taskId })).to.deep.equal([]);
    await runtime.writeReply(taskId, { base: BASE });
    expect((await runtime.countInbox()).byLink).to.equal(1);
    await runtime.noteReplySent(taskId, 'copy');
    expect((await runtime.countInbox()).byLink).to.equal(0);
  });
});

it('the preview of a move counts the tasks that are out by link', async (t) => {
  const sam = await new Person(t, 'Sam').start(twoBallots());
  const { hash } = await sam.runtime.publishWorkflow({ ...twoBallots({ description: 'Reworded.' }), version: 2 });
  const out = async () => (await sam.runtime.previewMigration({ instanceId: sam.instanceId, to: hash })).outstanding;
  expect(await out()).to.equal(0);
  await sam.takeIn(await sam.meet('Ann').replyTo(await sam.linkFor('Ann'), { vote: 'for' }));
  expect(await out()).to.equal(1);
});
