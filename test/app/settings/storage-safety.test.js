import { expect } from 'chai';
import { watchInstall } from '../../../src/app/offline/install.js';
import { changeState } from '../../../src/app/offline/state.js';
import { persisted } from '../../../src/app/shell/persistence.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, focused, press, sees, seesNo, textOf } from '../screen.js';
import { openApp, sideBySide, task } from '../whole-app.js';

describe('a browser that clears sites which go unused', () => {
  const device = useEngine();
  let asked;

  // The browser's own verdict depends on the profile's past, or on a prompt.
  beforeEach(() => {
    asked = 0;
    persisted.value = undefined;
    changeState({ files: 'saved', install: 'manual' });
    Object.assign(navigator.storage, { persisted: async () => false, persist: async () => ++asked > 0 });
  });

  it('is met with directions to install on the first visit, before there is work to lose', async () => {
    await openApp();
    await press('How to install');
    await sees('Add to Home Screen');
    await waitFor(() => focused().matches('h2') && textOf(focused()) === 'Storage');
  });

  it('gets its own install prompt opened by the offer, which then goes', async () => {
    let prompts = 0;
    watchInstall();
    await openApp();
    dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt: async () => prompts++ }));
    await press('Install');
    dispatchEvent(new Event('appinstalled'));
    await waitFor(() => all('.banner').length === 0);
    expect([prompts, asked]).to.deep.equal([1, 1]);
  });

  it('leaves the offer out once it is hidden', async () => {
    await openApp();
    await press('Hide this hint');
    await seesNo('How to install');
  });

  it('is asked by the page to keep the data as soon as there is some, and only once', async () => {
    await openApp('#/settings');
    await sees('Storage is not persistent');
    expect(asked).to.equal(0);
    await device.start(sideBySide('First', [task('A')]));
    await sees('Storage is persistent');
    await device.start(sideBySide('Second', [task('B')]));
    await sees('2 instances');
    expect(asked).to.equal(1);
  });

  it('has the last backup shown', async () => {
    await openApp('#/settings');
    await sees('Last backup Never');
    await device.engine.exportFinished((await device.engine.exportBackup()).marks);
    await sees('Last backup just now');
  });
});
