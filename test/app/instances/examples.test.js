import { expect } from 'chai';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';

const read = async (path) => (await fetch(path)).json();

describe('the site inspection', () => {
  const device = useEngine();

  it('does not pass its second round on the first round’s answer', async () => {
    const id = await device.start(await read('/examples/site-inspection.json'), { site: 'Quay' });
    await device.answer(id, 'structure', { structureSound: false, structureFindings: 'Loose rail' });
    await device.answer(id, 'safety', { equipmentSound: true });
    await device.answer(id, 'repair', { repairs: 'Fixed', repairedOn: '2027-01-05' });
    await device.answer(id, 'structure', { structureSound: true });
    await device.operate(id, { type: 'cancel-branch', visit: (await device.task(id, 'safety')).visit });
    await device.operate(id, { type: 'fire', join: (await device.engine.getInstance(id)).joins[0].id });
    const { inputs } = await device.engine.getTask(await device.task(id, 'repair'));
    expect(inputs).to.include({ Structure: 'Sound', 'Safety equipment': 'Not inspected' });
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
