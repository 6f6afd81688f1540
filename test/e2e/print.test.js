import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { follow, press } from './steps.js';

test('a diagram prints whole and with its words, however it was zoomed, and is as it was afterwards', async (t) => {
  const { page } = await openDevice(t, await startServer(t), { viewport: { width: 720, height: 1000 } });
  await follow(page, 'Workflows');
  await follow(page, 'Permit to work');
  const drawing = page.getByRole('img', { name: /^Diagram of/ });
  const count = () =>
    drawing.evaluate((svg) => {
      const frame = svg.getBoundingClientRect();
      const nodes = [...svg.querySelectorAll('.node')];
      const whole = nodes
        .map((node) => node.getBoundingClientRect())
        .filter((box) => box.left >= frame.left && box.right <= frame.right)
        .filter((box) => box.top >= frame.top && box.bottom <= frame.bottom);
      const hiddenWords = [...svg.querySelectorAll('text')].filter((text) => getComputedStyle(text).display === 'none');
      return { cutOff: nodes.length - whole.length, hiddenWords: hiddenWords.length };
    });
  const show = async (event, media) => {
    await page.evaluate((type) => dispatchEvent(new Event(type)), event);
    await page.emulateMedia({ media });
  };

  for (const [button, times, lost] of [
    ['Zoom in', 3, 'cutOff'],
    ['Zoom out', 9, 'hiddenWords'],
  ]) {
    for (let n = 0; n < times; n++) await press(page, button);
    const onScreen = await count();
    expect(onScreen[lost]).to.be.above(0);
    await show('beforeprint', 'print');
    expect(await count()).to.deep.equal({ cutOff: 0, hiddenWords: 0 });
    expect(await page.getByRole('button', { name: button }).count()).to.equal(0);
    await show('afterprint', 'screen');
    expect((await count())[lost]).to.be.above(0);
  }
});
