import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { complete } from '../support/offline-journey.js';
import { startServer } from '../support/server.js';
import { openWebKit } from '../support/webkit/browser.js';
import { addPhoto, beginVisit, shownPhoto } from './site-visit.js';

test('when WebKit loses its storage under a half-filled form, with the server gone', async (t) => {
  const server = await startServer(t);
  const webkit = await openWebKit(t, server);
  await webkit.savedForOffline();
  await server.stop();
  await beginVisit(webkit);
  await addPhoto(webkit, 'Gate', [40, 30]);
  await webkit.type('Notes', 'Before');
  await webkit.find('.draft[aria-busy=false]', 'Draft saved');
  const task = await webkit.evaluate(() => location.hash);
  await webkit.killNetworkProcess();

  await t.test('the form says what is not saved, and gives the browser’s reason once', async () => {
    await webkit.type('Notes', ' and after');
    await webkit.sees('Your draft is not saved.');
    await addPhoto(webkit, 'Yard', [80, 60]);
    await webkit.press('Complete');
    await webkit.sees('Your answers were not saved. Not saved: the browser’s storage failed');
    await webkit.sees('(Connection to Indexed Database server lost. Refresh the page to try again)');
  });

  await t.test('the answers download with the photos from before and after the loss', async () => {
    const files = unzipSync(readFileSync(await webkit.download('Download answers', 'visit-the-site')));
    expect(files).to.have.all.keys('answers.txt', '1-photo-1.jpg', '2-photo-2.jpg');
    expect(Buffer.from(files['answers.txt']).toString()).to.include('Before and after');
  });

  await t.test('a reload brings storage back, with all that was typed and attached', async () => {
    await webkit.sees('What you typed will be here after a reload.');
    await webkit.press('Reload', '[slot=notice] button');
    await webkit.sees('From a draft');
    expect(await webkit.valueOf('Notes')).to.equal('Before and after');
    await complete(webkit);
    await webkit.restart(task);
    await webkit.sees('Before and after');
    expect(await shownPhoto(webkit, 'Gate')).to.include({ width: 30, height: 40 });
    expect(await shownPhoto(webkit, 'Yard')).to.include({ width: 60, height: 80 });
  });
});
