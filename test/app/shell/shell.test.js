import { expect } from 'chai';
import { changePreferences } from '../../../src/app/preferences/preferences.js';
import { expectAccessible } from '../../support/accessible.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, fill, focused, press, sees, seesNo, textOf } from '../screen.js';
import { openApp, sideBySide, task } from '../whole-app.js';

describe('the shell', () => {
  const device = useEngine();

  it('counts open tasks beside the Inbox link without changing its name', async () => {
    await device.start(sideBySide('Pair', [task('A'), task('B')]));
    await openApp('#/settings');
    await waitFor(() => all('[data-count="2"]').length === 1);
    expect(all('a', all('nav')[0]).map((link) => textOf(link))).to.deep.equal([
      'Inbox',
      'Instances',
      'Workflows',
      'Settings',
    ]);
  });

  it('names the document and moves focus to the heading on each navigation, the back button’s too', async () => {
    await openApp();
    await press('Settings');
    await waitFor(() => focused().matches('h1') && document.title === 'Settings · Anabranch');
    expect((await control('Settings')).getAttribute('aria-current')).to.equal('page');
    history.back();
    await waitFor(() => focused().matches('h1') && textOf(focused()) === 'Inbox');
    expect(document.title).to.equal('Inbox · Anabranch');
  });

  it('says so when an address names no screen', async () => {
    const app = await openApp('#/no/%such/screen');
    await sees('Page not found');
    await expectAccessible(app);
  });

  it('nudges a guest for a name until one is set', async () => {
    await changePreferences(() => ({ profiles: [{ id: 'guest', name: 'Guest 4F2A91', groups: [], unnamed: true }] }));
    await openApp();
    await press('Set your name');
    await fill('Name', 'Foreman');
    await press('Save');
    await seesNo('You answer as a guest');
    await control('Profile: Foreman');
  });

  it('previews a file dropped anywhere, unless the screen takes it itself', async () => {
    const app = await openApp('#/settings');
    const drag = (type, name) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([JSON.stringify(sideBySide(name, [task('A')]))], 'any name.txt'));
      const event = new DragEvent(type, { bubbles: true, cancelable: true });
      return !app.dispatchEvent(Object.defineProperty(event, 'dataTransfer', { value: dataTransfer }));
    };
    app.addEventListener('drop', (event) => event.preventDefault(), { once: true });
    drag('drop', 'Taken');
    expect(drag('dragover', 'Dropped')).to.equal(true);
    await sees('Drop to see');
    expect(drag('drop', 'Dropped')).to.equal(true);
    await seesNo('Drop to see');
    await press('Import');
    await control('Start Dropped');
    expect((await device.engine.listWorkflows()).map(({ name }) => name)).to.deep.equal(['Dropped']);
  });

  it('takes many files of any type through one input', async () => {
    await openApp();
    const { type, multiple, accept } = await control('Import file');
    expect({ type, multiple, accept }).to.deep.equal({ type: 'file', multiple: true, accept: '' });
  });

  it('says so, and offers a reload, when the worker cannot start', async () => {
    device.bridge.reset({ spawn: () => new Worker('data:text/javascript,'), patience: 10 });
    await openApp();
    await sees('cannot start its engine');
    await control('Reload');
  });

  it('asks for a reload as soon as another tab has upgraded the database', async () => {
    await openApp();
    await sees('No open tasks');
    const upgrade = indexedDB.open(device.name, 1_000_000);
    upgrade.addEventListener('success', () => upgrade.result.close());
    await sees('A newer version is open in another tab');
    await control('Reload');
  });
});
