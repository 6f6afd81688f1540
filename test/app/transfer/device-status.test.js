import { expect } from 'chai';
import { paths } from '../../../src/app/router.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { attach, exported, formOf, receive } from '../../worker/exchange/files.js';
import { sequence, task, vote, workflow } from '../../worker/workflows.js';
import { carry, conclude, list, showInstance } from '../instance/steps.js';
import { downloadOf } from '../downloads.js';
import { all, control, press, sees, seesNo, textOf } from '../screen.js';
import { INSPECTOR, SUPERVISOR } from './steps.js';

const REWORK = workflow(
  'rework',
  [
    task('check', {
      outputs: [
        { name: 'sound', label: 'Is it sound?', type: 'boolean', required: true },
        { name: 'proof', label: 'Proof', type: 'object', widget: 'file' },
      ],
    }),
  ],
  [
    ['start', 'check'],
    ['check', 'end', { condition: 'context.sound', priority: 0 }],
    ['check', 'check', { isDefault: true, priority: 1 }],
  ],
);

describe('an instance between devices', () => {
  const device = useEngine();
  const other = useOtherDevice();

  it('says nothing until the instance leaves, and then whose answers are outstanding', async () => {
    const id = await device.start(sequence('round', [task('walk', { assignee: "'Inspector'" })]));
    const page = await showInstance(id);
    await control('walk');
    expect((await device.engine.getInstance(id)).betweenDevices).to.equal(false);
    expect(textOf(page)).not.to.include('Between devices');

    await carry(id, device, other);
    expect(textOf(await list('Outstanding answers'))).to.equal('walk From Inspector');
    await sees('This device is in charge.');
    await other.answer(id, 'walk', {}, INSPECTOR);
    await carry(id, other, device);
    await seesNo('Between devices');
  });

  it('follows an answer on a copy from its form to home, and says who must get it', async () => {
    const id = await other.start(vote(), {}, SUPERVISOR);
    await carry(id, other, device);
    const page = await showInstance(id);
    await sees('Supervisor’s device is in charge of it. Last news from there:');
    await device.answer(id, 'a', { yes: true }, INSPECTOR);
    await sees('Inspector', await list('To send'));
    await sees('Send a file to Supervisor.');
    await expectAccessible(page);
    await downloadOf(() => press('Export'));
    await sees('Inspector', await list('Exported, not yet confirmed'));
    await press('Send again');
    await receive(other, await downloadOf(() => conclude('Download')));
    await carry(id, other, device);
    await seesNo('Exported, not yet confirmed');
  });

  it('offers to be home again of an instance that was deleted here and brought back', async () => {
    const id = await device.start(vote(), {}, SUPERVISOR);
    const file = await exported(device, id);
    await device.engine.deleteInstance(id);
    await receive(device, file, { take: ['revive'] });
    const page = await showInstance(id);
    await sees('This device was its home');
    expect(textOf(page)).not.to.include('Supervisor’s device');
    await press('Make this device home');
    await conclude('Take over');
    await sees('This device is in charge. Answers');
  });

  it('keeps a set-aside answer with its author, values, attachment and reason, also once dismissed', async () => {
    const id = await device.start(REWORK);
    await carry(id, device, other);
    const proof = {
      ...(await attach(other, await formOf(other, id, 'check'), 'seen')),
      name: 'proof.txt',
      type: 'text/plain',
    };
    await other.answer(id, 'check', { sound: true, proof }, INSPECTOR);
    await device.answer(id, 'check', { sound: false }, SUPERVISOR);
    await carry(id, other, device);

    const page = await showInstance(id);
    const setAside = await list('Set-aside answers');
    await sees('proof.txt', setAside);
    expect(textOf(setAside)).to.match(/Inspector, .*Supervisor.*Is it sound\? Yes/);
    const { visit } = await device.task(id, 'check');
    expect((await control('Use it in the open task')).getAttribute('href')).to.equal(paths.task(id, visit));
    await expectAccessible(page);

    await press('Dismiss from the inbox');
    await waitFor(() => all('button', setAside).every((button) => !textOf(button).includes('Dismiss')));
    expect((await device.engine.countInbox()).attention.setAside).to.equal(0);
    await sees('proof.txt', setAside);
  });
});
