import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { DAY } from '../support/time.js';
import { answerTask, arriveAt, follow, inDays, press, startExample } from './steps.js';

const WIDTHS = [360, 1280];

test('every screen meets WCAG 2.2 AA and fits its width, on a phone and a desktop, light and dark', async (t) => {
  const device = await openDevice(t, await startServer(t, { clock: true }));
  const { page } = device;
  const choose = async (menu, item) => {
    await page.getByRole('button', { name: menu }).first().click();
    await page.getByRole('menuitem', { name: item }).click();
  };

  /** `shown` is the last words that the screen loads. */
  const check = (screen, shown) =>
    t.test(screen, async () => {
      await page.getByText(shown).filter({ visible: true }).first().waitFor();
      for (const width of WIDTHS) {
        await page.setViewportSize({ width, height: 800 });
        for (const colorScheme of ['light', 'dark']) {
          await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
          await device.expectAccessible();
        }
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).to.be.at.most(width);
        expect(await page.getByLabel('Import file').count()).to.equal(1);
      }
    });

  await check('the first run', 'No open tasks');
  await press(page, 'Set your name');
  await check('a profile', 'Separated by commas');
  await press(page, 'Close');

  await follow(page, 'Workflows');
  await check('the workflows', 'Site inspection');
  await follow(page, 'Permit to work');
  await check('a workflow', 'The diagram in words');
  await press(page, 'Start Permit to work');
  await check('a start form', 'Is it in a confined space?');

  await startExample(page, 'Board vote', {
    Motion: 'Buy a second van',
    Members: 'Ann\nBen',
    'Closing date': inDays(9),
  });
  await follow(page, 'Workflows');
  await press(page, 'Start Site inspection');
  await page.getByRole('combobox', { name: 'Scaffold' }).click();
  await page.getByRole('option', { name: 'North tower' }).click();
  await press(page, 'Start');
  await arriveAt(page, 'Site inspection: North tower');
  await startExample(page, 'Shift handover', { Area: 'North quay' });
  await answerTask(page, 'Check the equipment: North quay', () => page.getByRole('radio', { name: 'Yes' }).check());
  await device.advanceClock(3 * DAY);
  await page.reload();
  await follow(page, 'Inbox');
  await page.getByRole('link', { name: 'All open' }).click();
  await check('the inbox', 'Overdue');
  await follow(page, 'Inspect North tower');
  await arriveAt(page, 'Inspect North tower');
  await press(page, 'Complete');
  await check('a task with an error', 'Next problem');

  await follow(page, 'Instances');
  await check('the instances', 'Board vote: Buy a second van');
  await follow(page, 'Shift handover: North quay');
  await check('an instance', 'Branch 2');
  const file = await device.download(() => press(page, 'Export'));
  await page.getByLabel('Import file').setInputFiles(file);
  await check('an import’s preview', 'Nothing new');
  await page.keyboard.press('Escape');
  await choose('More actions', 'Printable report');
  await page.getByRole('button', { name: 'Print' }).waitFor();
  await check('a report', 'Is the equipment ready for use?');

  await follow(page, 'Settings');
  await check('the settings', 'Space used');
  await follow(page, 'Workflows');
  await press(page, 'Edit Board vote');
  await check('the designer', 'Publish');
  await page.evaluate(() => location.assign('#/nowhere'));
  await check('an address that names nothing', 'Page not found');
});
