import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { complete, openTask } from '../support/offline-journey.js';
import { startServer } from '../support/server.js';
import { openWebKit } from '../support/webkit/browser.js';
import { addPhoto, beginVisit, confirmImport, POSITION, SCALED_AND_UPRIGHT, shownPhoto, TASK } from './site-visit.js';

const PASSPHRASE = 'four quiet herons';

test('a form with a photo', async (t) => {
  const server = await startServer(t);
  const webkit = await openWebKit(t, server);
  let answerPage;

  await t.test('keeps the photo in its draft across a restart, scaled and upright', async () => {
    await beginVisit(webkit);
    await webkit.type('Notes', 'The gate is open');
    await addPhoto(webkit, 'Gate');
    await webkit.find('.draft[aria-busy=false]', 'Draft saved');
    await webkit.restart();
    await openTask(webkit, TASK);
    expect(await shownPhoto(webkit, 'Gate')).to.deep.equal(SCALED_AND_UPRIGHT);
    answerPage = await webkit.evaluate(() => location.hash);
    await complete(webkit);
  });

  await t.test('exports the photo without its metadata or its name', async () => {
    await webkit.press('Instances');
    await webkit.press('Site visit');
    await webkit.find('h1', 'Site visit');
    const exported = readFileSync(await webkit.download('Export', 'site-visit'), 'utf8');
    const stretches = JSON.parse(exported).flatMap(({ attachments = [] }) => attachments);
    const jpeg = stretches.map(({ data }) => atob(data)).join('');
    expect(jpeg.slice(0, 3)).to.equal('\xff\xd8\xff');
    expect([jpeg.includes('Exif'), jpeg.includes(POSITION), exported.includes('Smith')]).to.eql([false, false, false]);
  });

  await t.test('comes back on an empty profile from a backup with a passphrase', async () => {
    await webkit.press('Settings');
    await webkit.press('Make a backup');
    await webkit.type('Passphrase', PASSPHRASE);
    await webkit.type('Type it again', PASSPHRASE);
    const backup = await webkit.download('Download', '');
    await webkit.close();

    const other = await openWebKit(t, server, { hash: '#/settings' });
    // WebDriver cannot work the system's file picker, so the file goes to the input that the button opens.
    const restore = await other.find('button', 'Restore a backup');
    await (await other.evaluate((button) => button.nextElementSibling, restore)).sendKeys(backup);
    await other.type('Passphrase', `${PASSPHRASE}\n`);
    await confirmImport(other);
    await other.find('a', 'Site visit: ');
    await other.restart(answerPage);
    await other.sees('The gate is open');
    expect(await shownPhoto(other, 'Gate')).to.deep.equal(SCALED_AND_UPRIGHT);
  });
});
