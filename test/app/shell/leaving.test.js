import { expect } from 'chai';
import { navigate } from '../../../src/app/router.js';
import { confirmAbout, confirmAction } from '../../../src/app/ui/confirm.js';
import { guardLeaving } from '../../../src/app/ui/leave-guard.js';
import { toastError } from '../../../src/app/ui/toast.js';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, press, sees, seesNo, textOf } from '../screen.js';
import { openApp, sideBySide, task } from '../whole-app.js';

const shows = (heading) => waitFor(() => all('h1').some((h1) => textOf(h1) === heading), `the screen ${heading}`);

async function openSettingsFromInbox() {
  const app = await openApp();
  // A link to the open screen replaces its history entry, which must not confuse the way back.
  await press('Inbox');
  await press('Settings');
  await shows('Settings');
  return app;
}

describe('a dialog', () => {
  const device = useEngine();
  const question = { heading: 'Cancel “Roof”?', body: 'Its work stops.', action: 'Cancel it' };

  for (const [way, leave] of Object.entries({
    Back: () => history.back(),
    'a move to another screen': () => navigate('#/instances'),
  })) {
    it(`closes on ${way}, which means no`, async () => {
      await openSettingsFromInbox();
      const answer = confirmAction(question);
      await sees('Its work stops');
      leave();
      expect(await answer).to.equal(false);
      await seesNo('Its work stops');
    });
  }

  it('follows its subject, and closes with the reason once that is gone', async () => {
    const id = await device.start(sideBySide('Roof', [task('A'), task('B')]));
    await openApp();
    const answer = confirmAbout(['instances'], async () => {
      const { openTasks } = await device.engine.getInstance(id);
      return openTasks > 0 ? { ...question, body: `Open: ${openTasks}.` } : '“Roof” has ended.';
    });
    await sees('Open: 2.');
    await device.answer(id, 'A');
    await sees('Open: 1.');
    await device.answer(id, 'B');
    expect(await answer).to.equal(false);
    await sees('“Roof” has ended.');
  });

  it('does not open over another screen than the one that asked', async () => {
    await openApp();
    const answer = confirmAbout(['instances'], async () => question);
    navigate('#/settings');
    expect(await answer).to.equal(false);
  });

  it('shows an error that comes while it is open', async () => {
    await openApp();
    const answer = confirmAction(question);
    await control('Cancel it');
    toastError('The disk is full.');
    await sees('The disk is full.', document.querySelector('ab-confirm'));
    navigate('#/settings');
    await answer;
  });
});

describe('an error', () => {
  useEngine();

  it('lies over no control, and goes with its screen', async () => {
    await openApp();
    await sees('No open tasks');
    toastError('The disk is full.');
    const alert = await waitFor(() => all('[role=alert]')[0]);
    const { top, bottom, left, right } = alert.getBoundingClientRect();
    const covered = all('a, button, input').filter((other) => {
      const box = other.getBoundingClientRect();
      return !alert.contains(other) && box.top < bottom && box.bottom > top && box.left < right && box.right > left;
    });
    expect(covered.map((other) => textOf(other))).to.deep.equal([]);
    await press('Settings');
    await seesNo('The disk is full.');
  });
});

describe('a screen with unsaved work', () => {
  const device = useEngine();

  it('is asked about before a banner’s Reload, since iOS would not ask', async () => {
    await openSettingsFromInbox();
    const [page] = all('ab-settings-page');
    const question = { heading: 'Leave?', body: 'It is not saved.', action: 'Leave', cancel: 'Stay' };
    guardLeaving(page, { unsaved: () => true, mayLeave: () => confirmAction(question) });
    const upgrade = indexedDB.open(device.name, 1_000_000);
    upgrade.addEventListener('success', () => upgrade.result.close());
    await press('Reload');
    await press('Stay');
    await seesNo('It is not saved.');
    expect(dispatchEvent(new Event('beforeunload', { cancelable: true })), 'it is still guarded').to.equal(false);
  });

  for (const { way, leave, next } of [
    { way: 'a link', leave: () => press('Instances'), next: 'Instances' },
    { way: 'Back', leave: async () => history.back(), next: 'Inbox' },
    { way: 'the app’s own move', leave: async () => navigate('#/workflows'), next: 'Workflows' },
  ]) {
    it(`stays on ${way}, with its address, until the person agrees to leave`, async () => {
      await openSettingsFromInbox();
      const [page] = all('ab-settings-page');
      const question = { heading: 'Leave?', body: 'It is not saved.', action: 'Leave', cancel: 'Stay' };
      guardLeaving(page, { unsaved: () => true, mayLeave: () => confirmAction(question) });
      expect(dispatchEvent(new Event('beforeunload', { cancelable: true })), 'a reload goes unasked').to.equal(false);

      const moves = [];
      addEventListener('hashchange', () => moves.push(location.hash));
      await leave();
      await press('Stay');
      await waitFor(() => !document.querySelector('ab-confirm') && (moves.at(-1) ?? location.hash) === '#/settings');
      expect([page.isConnected, location.hash]).to.deep.equal([true, '#/settings']);

      await leave();
      await press('Leave');
      await shows(next);
    });
  }
});
