import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { startServer } from '../../support/server.js';

test('on a phone', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone' });
  const { page } = device;

  await t.test('the first visit says when the app is ready offline, beside an offer to install', async () => {
    await page.evaluate(() => dispatchEvent(new Event('beforeinstallprompt')));
    await page.getByText('Ready to work offline. Install the app:').waitFor();
  });

  await t.test('a share that holds no file says so, once', async () => {
    await page.evaluate(() => {
      const form = { method: 'post', action: 'share', enctype: 'multipart/form-data' };
      document.body.appendChild(Object.assign(document.createElement('form'), form)).submit();
    });
    await page.getByText('The other app shared no file').waitFor();
    expect(new URL(page.url()).search).to.equal('');
  });

  await t.test('every control keeps clear of the notch and the corners, upright and on its side', async () => {
    const browser = await device.context.newCDPSession(page);
    for (const [width, height, insets] of [
      [360, 740, { top: 47, bottom: 34, left: 0, right: 0 }],
      [740, 360, { top: 0, bottom: 21, left: 47, right: 47 }],
      [932, 430, { top: 0, bottom: 21, left: 59, right: 59 }],
    ]) {
      await page.setViewportSize({ width, height });
      await browser.send('Emulation.setSafeAreaInsetsOverride', { insets });
      for (const control of await page.locator('header a, header .button, ab-inbox-page :is(a, button)').all()) {
        const box = await control.boundingBox();
        expect(box.x).to.be.at.least(insets.left);
        expect(box.x + box.width).to.be.at.most(width - insets.right);
        expect(box.y).to.be.at.least(insets.top);
      }
      const link = await page.getByRole('link', { name: 'Settings' }).boundingBox();
      expect(link.y + link.height).to.be.at.most(height - insets.bottom);
    }
  });

  await t.test('a browser that is too old is told so, and starts nothing', async () => {
    await page.addInitScript(() => delete HTMLElement.prototype.showPopover);
    await page.reload();
    await page.getByRole('heading', { name: 'This browser is too old' }).waitFor();
    expect([await page.locator('ab-app').count(), page.workers().length]).to.deep.equal([0, 0]);
  });
});
