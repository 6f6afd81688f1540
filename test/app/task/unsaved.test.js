import { expect } from 'chai';
import { engine } from '../../../src/app/bridge/engine.js';
import { address, navigate } from '../../../src/app/router.js';
import { stockApp } from '../../../src/app/stock-app.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { downloadOf } from '../downloads.js';
import { attach, input, photo, picture, type } from '../form/fill-in.js';
import { control, press, sees, seesNo, textOf } from '../screen.js';
import { inTurn, show, taskNode, workAs } from './tasks.js';

const outputs = [{ name: 'Notes' }, { name: 'Proof', ...KINDS.photo }];
const shows = (value) => waitFor(async () => (await input('Notes')).value === value, `“${value}”`);
const isOn = (name) => address.value.segments[0] === name;

describe('typing that the database has not taken', () => {
  const device = useEngine();
  let task;
  let page;
  beforeEach(async () => {
    navigate('#/before');
    navigate('#/form');
    await workAs('Ann');
    task = await device.task(await device.start(inTurn(taskNode('Inspect', { outputs }))), 'Inspect');
    page = await show(task);
    await input('Notes');
  });

  it('is carried across a reload, photo and all, when the connection to storage stays lost', async () => {
    await device.fail({ kind: 'disconnect', times: Infinity });
    await attach('Proof', await photo());
    await picture('Proof');
    await type('Notes', 'Wet');
    await sees('What you typed will be here after a reload.');
    await control('Reload');
    await waitFor(
      () => Object.values(localStorage).some((text) => text.includes('Wet')) && !stockApp.guards.hasUnsavedWork(),
    );
    page.remove();
    device.restart();

    await show(task);
    await shows('Wet');
    const { values } = await engine.getDraft(task);
    expect(await engine.getAttachment(values.Proof.hash)).to.have.length(values.Proof.size);
    expect(Object.keys(localStorage).filter((key) => key.includes(task.instanceId))).to.deep.equal([]);
  });

  it('is there on coming back while the disk is still full', async () => {
    await device.fail({ kind: 'over-quota' });
    await type('Notes', 'Wet');
    await sees('Your draft is not saved.');
    navigate('#/away');
    await waitFor(() => isOn('away'));
    page.remove();
    await show(task);
    await shows('Wet');
    await sees('Your draft is not saved.');
  });

  it('holds up links and Back with a question when it can be kept nowhere', async () => {
    await device.fail({ kind: 'over-quota' });
    const { setItem } = Object.getOwnPropertyDescriptors(Storage.prototype);
    Storage.prototype.setItem = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
    try {
      await type('Notes', 'Wet');
      await sees('Your draft is not saved.');
      history.back();
      await press('Stay');
      await seesNo('Leave without saving?');
      await waitFor(() => location.hash === '#/form');
      expect(isOn('form')).to.equal(true);
      navigate('#/away');
      await press('Leave');
      await waitFor(() => isOn('away'));
    } finally {
      Object.defineProperty(Storage.prototype, 'setItem', setItem);
    }
  });

  it('is kept when the page is hidden while a write is under way, and never gets an answer', async () => {
    await device.fail({ kind: 'freeze' });
    await type('Notes', 'Wet');
    dispatchEvent(new Event('pagehide'));
    const spares = Object.keys(localStorage).filter((key) => key.includes(task.instanceId));
    expect(spares.map((key) => JSON.parse(localStorage[key]).values)).to.deep.equal([{ Notes: 'Wet' }]);
    device.restart();
  });

  it('makes a reload ask while a photo is being saved, and no longer afterwards', async () => {
    const file = await photo();
    await attach('Proof', file);
    expect(stockApp.guards.hasUnsavedWork()).to.equal(true);
    await waitFor(() => !stockApp.guards.hasUnsavedWork());
    await waitFor(async () => (await engine.getDraft(task))?.values.Proof);
  });

  it('says that the browser erased the data, offers the answers, and still shows them after a reload', async () => {
    await type('Notes', 'Wet');
    await waitFor(() => engine.getDraft(task));
    indexedDB.deleteDatabase(device.name);
    await sees('The browser has erased this app’s stored data');
    expect(textOf(page)).not.to.match(/Draft saved|version/);
    expect(await (await downloadOf(() => press('Download answers'))).text()).to.include('Notes\nWet');
    page.remove();
    device.restart();
    await workAs('A new guest');
    const again = await show(task);
    await sees('This task is not on this device', again);
    await sees('Wet', again);
  });
});
