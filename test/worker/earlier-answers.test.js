import { expect } from 'chai';
import { KINDS } from '../../src/workflow/fields/field.js';
import { useEngine } from '../support/engine.js';
import { all, join, otherwise, sketch, when } from '../support/sketch.js';

const asks = (outputs, more) => ({ config: { outputs, ...more } });
const approval = (name, more) => asks([{ name, type: 'boolean', required: true }, { name: `${name}Note` }], more);
const gateway = { type: 'gateway' };
const URGENCY = { name: 'urgency', options: [{ value: 'low' }, { value: 'high' }] };

/** Two approvals at once, a director above 1,000, and back to the request on any refusal. */
function purchase(members) {
  return sketch(
    'start>request>fork>manager>both>size>director>verdict>pay>end fork>finance>both both>request size>pay verdict>request',
    {
      start: { config: { inputs: [{ name: 'project' }] } },
      request: asks([{ name: 'amount', type: 'number' }, URGENCY, { name: 'signed', ...KINDS.signature }]),
      fork: all,
      manager: approval('manager'),
      finance: approval('finance'),
      both: join('wait_all'),
      'both>size': when('context.manager && context.finance'),
      'both>request': otherwise,
      size: gateway,
      'size>director': when("context.amount > 1000 || context.urgency == 'high'"),
      'size>pay': otherwise,
      director: approval('director'),
      verdict: gateway,
      'verdict>pay': when('context.director'),
      'verdict>request': otherwise,
      ...members,
    },
    { defaults: { freshRounds: true } },
  );
}

describe('the earlier answers on a task’s way', () => {
  const device = useEngine();
  let id;
  const answer = (step, output) => device.answer(id, step, output, { name: `The ${step}` });
  const earlier = async (step) => device.engine.getEarlierAnswers(await device.task(id, step));
  const shown = async (step) => (await earlier(step)).answers.map(({ nodeId, round }) => `${nodeId} ${round}`);
  async function round(amount, manager, finance) {
    await answer('request', { amount, urgency: 'low' });
    await answer('manager', { manager, managerNote: 'Too dear' });
    await answer('finance', { finance });
  }

  it('has each step’s answer with its author, and in no round a parallel step’s', async () => {
    id = await device.start(purchase(), { project: 'Quay' });
    await answer('request', { amount: 5000 });
    await answer('manager', { manager: false });
    const { answers } = await earlier('finance');
    expect(answers.map(({ step, values }) => [step, values])).to.deep.equal([
      ['start', { project: 'Quay' }],
      ['request', { amount: 5000 }],
    ]);
    expect(answers[1].by).to.equal('The request');
    await answer('finance', { finance: true });
    await answer('request', { amount: 800 });
    await answer('manager', { manager: true });
    expect(await shown('finance')).to.deep.equal(['start this', 'finance earlier', 'request this']);
    expect((await earlier('finance')).answers.at(-1).values).to.deep.equal({ amount: 800 });
  });

  it('tells a reworked form why it came back, and opens it with what was there but for the signature', async () => {
    id = await device.start(purchase());
    const hash = await device.engine.putAttachment(await device.task(id, 'request'), new Blob(['ink']));
    await answer('request', {
      amount: 5000,
      urgency: 'high',
      signed: { hash, name: 's.png', type: 'image/png', size: 3 },
    });
    await answer('manager', { manager: false });
    await answer('finance', { finance: true });
    expect(await shown('request')).to.deep.equal(['manager sent-back', 'finance sent-back']);
    expect((await earlier('request')).prefill).to.deep.equal({ amount: 5000, urgency: 'high' });
  });

  it('asks an approver afresh, comment and all', async () => {
    id = await device.start(purchase());
    await round(5000, true, false);
    await answer('request', { amount: 800 });
    expect((await earlier('manager')).prefill).to.equal(undefined);
  });

  it('carries an inspection’s findings over, but not its decision or the evidence for that', async () => {
    const inspect = asks([
      { name: 'depth', type: 'number' },
      { name: 'passed', type: 'boolean' },
      { name: 'place', ...KINDS.location },
    ]);
    const members = {
      inspect,
      mend: asks([{ name: 'did' }]),
      'inspect>end': when('context.passed'),
      'inspect>mend': otherwise,
    };
    id = await device.start(sketch('start>inspect>end inspect>mend>inspect', members));
    await answer('inspect', { depth: 3, passed: false, place: { latitude: 51, longitude: 0 } });
    await answer('mend', { did: 'Filled it' });
    expect((await earlier('inspect')).prefill).to.deep.equal({ depth: 3 });
    expect(await shown('inspect')).to.deep.equal(['mend sent-back']);
  });

  it('opens a repair blank in its second round, and with it the findings behind a No', async () => {
    const members = {
      inspect: asks([
        { name: 'passed', type: 'boolean' },
        { name: 'depth', type: 'number' },
        { name: 'fault', showIf: 'form.passed == false' },
      ]),
      mend: asks([{ name: 'did' }]),
      'inspect>end': when('context.passed'),
      'inspect>mend': otherwise,
    };
    id = await device.start(sketch('start>inspect>end inspect>mend>inspect', members));
    await answer('inspect', { passed: false, depth: 3, fault: 'Crack' });
    await answer('mend', { did: 'Filled it' });
    expect((await earlier('inspect')).prefill).to.deep.equal({ depth: 3 });
    await answer('inspect', { passed: false, fault: 'Leak' });
    expect((await earlier('mend')).prefill).to.equal(undefined);
    expect(await shown('mend')).to.deep.equal(['mend earlier', 'inspect sent-back']);
  });

  it('shows a corrected request as the present one, and the refusal to whoever corrects it', async () => {
    const amount = { name: 'amount', type: 'number' };
    const members = {
      start: { config: { inputs: [amount, { name: 'supplier' }] } },
      fork: all,
      ann: approval('ann'),
      bob: approval('bob'),
      both: join('wait_all'),
      correct: asks([amount]),
      'both>end': when('context.ann && context.bob'),
      'both>correct': otherwise,
    };
    id = await device.start(sketch('start>fork>ann>both>end fork>bob>both>correct>fork', members), {
      amount: 800,
      supplier: 'Acme',
    });
    const present = async (step) =>
      (await earlier(step)).answers.filter(({ round }) => round === 'this').map(({ values }) => values);
    async function refuse() {
      await answer('ann', { ann: true });
      await answer('bob', { bob: false });
    }
    await refuse();
    expect(await shown('correct')).to.deep.equal(['start this', 'ann sent-back', 'bob sent-back']);
    await answer('correct', { amount: 6000 });
    for (const step of ['ann', 'bob'])
      expect(await present(step)).to.deep.equal([{ supplier: 'Acme' }, { amount: 6000 }]);
    await refuse();
    expect((await earlier('correct')).prefill).to.deep.equal({ amount: 6000 });
    expect(await present('correct')).to.deep.equal([{ supplier: 'Acme' }]);
  });

  for (const keepAnswer of [false, true]) {
    it(`${keepAnswer ? 'marks' : 'leaves out'} the answer of a bypassed step that ${keepAnswer ? 'keeps' : 'loses'} it`, async () => {
      id = await device.start(purchase({ director: approval('director', { keepAnswer }) }));
      await round(5000, true, true);
      await answer('director', { director: false });
      await round(800, true, true);
      const kept = keepAnswer ? ['director earlier'] : [];
      expect(await shown('pay')).to.deep.equal([...kept, 'request this', 'manager this', 'finance this']);
    });
  }

  it('fills a form in from the history after a round in which its step was bypassed', async () => {
    const members = {
      plan: asks([{ name: 'far', type: 'boolean' }]),
      travel: asks([{ name: 'miles', type: 'number' }]),
      check: asks([{ name: 'done', type: 'boolean' }]),
      'plan>travel': when('context.far'),
      'plan>check': otherwise,
      'check>end': when('context.done'),
      'check>plan': otherwise,
    };
    id = await device.start(
      sketch('start>plan>travel>check>end plan>check>plan', members, { defaults: { freshRounds: true } }),
    );
    await answer('plan', { far: true });
    await answer('travel', { miles: 90 });
    for (const far of [false, true]) {
      await answer('check', { done: false });
      await answer('plan', { far });
    }
    expect((await earlier('travel')).prefill).to.deep.equal({ miles: 90 });
  });

  it('has none where the author hides them, and still fills the form in', async () => {
    id = await device.start(
      purchase({ request: asks([{ name: 'amount', type: 'number' }, URGENCY], { hideEarlierAnswers: true }) }),
    );
    await round(5000, false, true);
    expect(await earlier('request')).to.deep.equal({
      answers: [],
      prefill: { amount: 5000, urgency: 'low' },
      partial: false,
    });
  });

  it('reads only the two ends of a long history', async () => {
    const count = { type: 'action', config: { actionType: 'set', inputs: { n: 'context.n + 1' } } };
    const members = {
      intake: asks([{ name: 'n', type: 'number' }]),
      count,
      'count>again': when('context.n < 30'),
      'count>note': otherwise,
    };
    const hops = Array.from({ length: 30 }, (_, n) => `hop${n}`);
    const long = sketch(`start>intake>count>note>last>end count>again>${hops.join('>')}>count`, {
      ...Object.fromEntries(hops.map((hop) => [hop, gateway])),
      ...members,
      note: asks([{ name: 'text' }]),
    });
    id = await device.start(long);
    await answer('intake', { n: 0 });
    for (let n = 1; n < 30; n++) await answer('again', {});
    await answer('note', { text: 'Done' });
    expect(await shown('last')).to.deep.equal(['intake this', 'note this']);
    expect((await earlier('last')).partial).to.equal(true);
  });
});
