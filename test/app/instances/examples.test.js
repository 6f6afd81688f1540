import { expect } from 'chai';
import { failureOf, useEngine } from '../../support/engine.js';
import { failure, inspect } from '../../support/site-inspection.js';
import { DAY } from '../../support/time.js';
import { waitFor } from '../../support/wait-for.js';

const read = async (path) => (await fetch(path)).json();

describe('the site inspection', () => {
  const device = useEngine();
  const FAILURES = [
    failure('ties', 'Loose tie', 'Ann', '2099-01-05', 'serious'),
    failure('sign', 'No sign', 'Ben', '2099-02-01'),
  ];

  it('ends at once when nothing fails', async () => {
    const { status, steps, state } = await device.engine.getInstance(await inspect(device));
    expect([status, steps, state.context.score, state.context.safe]).to.deep.equal([
      'completed',
      ['Passed'],
      100,
      true,
    ]);
  });

  it('opens a corrective action for each failure, for its own person and date, and then a sign-off', async () => {
    const id = await inspect(device, FAILURES);
    const { tasks, state } = await device.engine.getInstance(id);
    expect(state.context).to.include({ score: 83.3, safe: false });
    expect(tasks.map(({ title, assignee, due }) => [title, assignee, new Date(due).getDate()])).to.deep.equal([
      ['Put right: Loose tie', 'Ann', 5],
      ['Put right: No sign', 'Ben', 1],
    ]);
    const { inputFields } = await device.engine.getTask(tasks[0]);
    expect(inputFields.find(({ name }) => name === 'Severity').options[0].label).to.equal('Minor');

    for (const name of ['Ann', 'Ben']) await device.answer(id, 'repair', { repairs: 'Fixed' }, { name });
    expect((await device.engine.getInstance(id)).steps).to.deep.equal(['Sign off the repairs']);
  });

  it('waits for the rest when an action is cancelled, and is signed off even if all are', async () => {
    const id = await inspect(device, FAILURES);
    for (const next of ['Corrective action', 'Sign off the repairs']) {
      const [{ visit }] = (await device.engine.getInstance(id)).tasks;
      await device.operate(id, { type: 'cancel-branch', visit });
      const { steps, attention } = await device.engine.getInstance(id);
      expect([steps, attention.incidents]).to.deep.equal([[next], 0]);
    }
  });
});

describe('the board vote', () => {
  const device = useEngine({ frozenAt: new Date(2027, 0, 5, 12).getTime() });
  const put = async (members) =>
    device.start(await read('/examples/board-vote.json'), { motion: 'Buy a van', members, closes: '2027-01-06' });
  const minutesOf = async (id) => device.engine.getTask(await device.task(id, 'minute'));

  async function cast(id, votes) {
    for (const [name, vote] of Object.entries(votes)) await device.answer(id, 'ballot', { vote }, { name });
  }

  it('counts the ballots that come after the majority, and names who voted how', async () => {
    const id = await put(['Ann', 'Ben', 'Cy']);
    await cast(id, { Ann: 'for', Ben: 'for', Cy: 'against' });
    const { body, inputs } = await minutesOf(id);
    expect(body).to.include('The motion was carried, with 2 for, 1 against and 0 abstaining.');
    expect(inputs).to.deep.equal({ For: 'Ann, Ben', Against: 'Cy', Abstained: 'Nobody', 'Did not vote': 'Nobody' });
  });

  it('closes at the end of its closing date, and names who did not vote', async () => {
    const id = await put(['Ann', 'Ben', 'Cy', 'Dee']);
    await cast(id, { Ann: 'for' });
    await device.advance(DAY);
    await cast(id, { Ben: 'abstain' });
    await device.advance(DAY);
    const { body, inputs } = await minutesOf(id);
    expect(body).to.include('The motion was not carried, with 1 for, 0 against and 1 abstaining.');
    expect(inputs).to.include({ Abstained: 'Ben', 'Did not vote': 'Cy, Dee' });
  });

  it('gives nobody two ballots', async () => {
    expect((await failureOf(put(['Ann', 'ann']))).fields.map(({ field }) => field)).to.deep.equal(['members']);
  });
});

describe('the permit to work', () => {
  const device = useEngine();
  const request = async (inputs) =>
    device.start(
      await read('/examples/permit-to-work.json'),
      { job: 'Weld', place: 'Tank', hotWork: false, confinedSpace: false, ...inputs },
      { name: 'Ann' },
    );
  const ISOLATED = { isolated: true, lockNumber: '7' };

  it('is refused when any check fails', async () => {
    for (const [inputs, answers] of [
      [{}, { isolate: { isolated: false } }],
      [{ hotWork: true }, { isolate: ISOLATED, fire: { areaCleared: false, fireWatch: 'Ben' } }],
      [{ confinedSpace: true }, { isolate: ISOLATED, gas: { oxygen: 18, flammableGas: 0 } }],
    ]) {
      const id = await request(inputs);
      for (const [step, output] of Object.entries(answers)) await device.answer(id, step, output);
      expect(await device.engine.getInstance(id)).to.include({ status: 'completed', good: false });
    }
  });

  it('stays open until the area is safe', async () => {
    const id = await request();
    await device.answer(id, 'isolate', ISOLATED);
    const signed = new File(['signed'], 'signature.png', { type: 'image/png' });
    const hash = await device.engine.putAttachment(await device.task(id, 'authorise'), signed);
    const authoriserSignature = { hash, name: signed.name, type: signed.type, size: signed.size };
    await device.answer(id, 'authorise', { authorised: true, authoriserSignature }, { name: 'Ben' });
    await device.answer(id, 'work', { finished: true });
    await device.answer(id, 'close', { madeSafe: false });
    await device.answer(id, 'secure', { securedHow: 'Guard refitted' });
    await device.answer(id, 'close', { madeSafe: true });
    expect(await device.engine.getInstance(id)).to.include({ status: 'completed', good: true });
  });
});

describe('a device with an earlier release’s examples', () => {
  const device = useEngine({ examples: true });
  const handover = async () => (await device.engine.listWorkflows()).find(({ id }) => id === 'shift-handover');

  it('gets the new version of one that nobody changed, and its instances stay on theirs', async () => {
    const { hash } = await waitFor(handover);
    await device.engine.deleteWorkflow('shift-handover');
    const old = await (await fetch(new URL('fixtures/shift-handover-1.json', import.meta.url))).blob();
    await device.engine.importFiles([new File([old], 'old.json')]);
    const workflowHash = (await handover()).hash;
    const { instanceId } = await device.engine.start({
      id: crypto.randomUUID(),
      workflowHash,
      inputs: { area: 'Yard' },
    });
    expect(workflowHash).not.to.equal(hash);

    device.restart();
    await waitFor(async () => (await handover()).hash === hash, 'the new version');
    expect((await device.engine.getInstance(instanceId)).workflowHash).to.equal(workflowHash);
  });
});
