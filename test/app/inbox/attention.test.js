import { expect } from 'chai';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine, useOtherDevice } from '../../support/engine.js';
import { DAY } from '../../support/time.js';
import { all, control, press, sees, seesNo, textOf } from '../screen.js';
import { action, openApp, sideBySide, task } from '../whole-app.js';

async function send(from, instanceId, to) {
  const { blob, name, marks } = await from.engine.exportInstances([instanceId]);
  if (marks) await from.engine.exportFinished(marks);
  await to.engine.importFiles([new File([blob], name)]);
}

describe('what needs attention', () => {
  const device = useEngine();
  const other = useOtherDevice();
  const review = sideBySide('Review', [task('Legal'), task('Finance')]);

  it('leads from an incident to its instance', async () => {
    const instanceId = await device.start(review);
    const app = await openApp();
    const { visit } = await device.task(instanceId, 'Legal');
    await device.operate(instanceId, { type: 'cancel-branch', visit });
    await sees('1 problem needs a decision');
    const [link] = all('a', all('[aria-label="Needs attention"]')[0]);
    expect(link.hash).to.equal(`#/instances/${instanceId}`);
    await expectAccessible(app);
  });

  it('holds a passed deadline while a copy is out, and says what to do', async () => {
    const join = { kind: 'wait_all', timeout: { after: 'P1D' } };
    const instanceId = await device.start(sideBySide('Vote', [task('First'), task('Second')], { join }));
    await device.answer(instanceId, 'First');
    await send(device, instanceId, other);
    await device.advance(2 * DAY);
    await openApp();
    const row = (await control('Second')).closest('li');
    expect(textOf(row)).to.include('Deadline passed: import answers, then close');
    expect(all('button', row)).to.have.length(0);
  });

  it('counts an answer on a copy as one to send, then as not confirmed, until home has taken it', async () => {
    const instanceId = await other.start(review);
    await send(other, instanceId, device);
    await openApp();
    expect(all('button', (await control('Legal')).closest('li'))).to.have.length(0);
    await device.answer(instanceId, 'Legal');
    await sees('1 answer to send');
    await press('Done');
    await sees('Not confirmed');
    await send(device, instanceId, other);
    await sees('1 answer not yet confirmed');
    await send(other, instanceId, device);
    await seesNo('confirmed');
  });

  it('asks a new home for a file to the copies, until one is made or the request is dismissed', async () => {
    const ids = [await other.start(review), await other.start(review)];
    for (const id of ids) {
      await send(other, id, device);
      await device.engine.takeOver(id);
    }
    await openApp();
    await sees('export a fresh file for everyone who has a copy');
    await send(device, ids[0], other);
    expect((await device.engine.countInbox()).attention.unannounced).to.equal(1);
    await press('Dismiss the take-over');
    await seesNo('export a fresh file');
  });

  it('shows a set-aside answer with its author until it is dismissed', async () => {
    const instanceId = await device.start(review);
    await send(device, instanceId, other);
    await other.answer(instanceId, 'Legal', {}, { name: 'Counsel' });
    await device.answer(instanceId, 'Legal', {}, { name: 'Clerk' });
    await send(other, instanceId, device);
    const app = await openApp();
    await sees('“Legal”, from Counsel');
    await expectAccessible(app);
    await press('Dismiss', app);
    await seesNo('set aside');
  });

  it('allows an origin only when the person agrees', async () => {
    await device.setOffline(true);
    await device.start(sideBySide('Report', [action('http', { url: `${location.origin}/reports` })]));
    await openApp();
    await press(`Review ${location.origin}`);
    await press('Not now');
    await seesNo('Allow sending');
    expect((await device.engine.getOutbox()).allowed).to.deep.equal([]);
    await press(`Review ${location.origin}`);
    await press('Allow');
    await seesNo('asks to send data');
    expect((await device.engine.getOutbox()).allowed).to.deep.equal([location.origin]);
  });

  it('shows a workflow’s message as a toast, and keeps it until it is dismissed', async () => {
    const app = await openApp();
    await sees('No open tasks');
    await device.start(sideBySide('Alarm', [action('notify', { title: 'Gas test', message: 'Repeat it at noon.' })]));
    await sees('Repeat it at noon.', document.querySelector('ab-toasts'));
    await press('1 message · Gas test');
    await press('Dismiss Gas test');
    await seesNo('Gas test', app);
  });
});
