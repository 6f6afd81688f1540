// Where WebKit lays out or draws the app differently from other browsers.
import { test } from 'node:test';
import { expect } from 'chai';
import { startServer } from '../support/server.js';
import { openWebKit } from '../support/webkit/browser.js';
import { beginVisit } from './site-visit.js';

/** Runs in the page. Puts so many pixels of content into a dialog, and measures it. */
function measureWith(dialog, pixels) {
  const filler = dialog.firstElementChild.appendChild(document.createElement('div'));
  filler.style.height = `${pixels}px`;
  const { height, bottom } = dialog.querySelector('[slot=actions]').getBoundingClientRect();
  const measures = { height: dialog.offsetHeight, showsButtons: height > 0 && bottom < innerHeight };
  filler.remove();
  return measures;
}

test('on a phone whose system names no language', async (t) => {
  const webkit = await openWebKit(t, await startServer(t), { language: 'C' });

  await t.test('the app starts, and writes times', async () => {
    await beginVisit(webkit);
    await webkit.sees('For anyone · opened');
  });

  await t.test('a dialog is as tall as its content, and scrolls that once the screen is full', async () => {
    await webkit.press('Paste a link');
    const dialog = await webkit.find('dialog', 'Paste a link');
    const { height } = await webkit.evaluate(measureWith, dialog, 0);
    expect(await webkit.evaluate(measureWith, dialog, 100)).to.eql({ height: height + 100, showsButtons: true });
    expect(await webkit.evaluate(measureWith, dialog, 5000)).to.include({ showsButtons: true });
    await webkit.press('Cancel');
  });

  await t.test('a blank date does not show today’s', async () => {
    await webkit.press('Workflows');
    await webkit.press('Start Board vote');
    const date = await webkit.find('input', 'Closing date');
    expect(await date.getCssValue('-webkit-text-fill-color')).to.equal('rgba(0, 0, 0, 0)');
    await webkit.press('Today');
    expect(await date.getCssValue('-webkit-text-fill-color')).to.equal(await date.getCssValue('color'));
  });

  await t.test('the count of tasks stays after the word Inbox when the window widens', async () => {
    await webkit.resize('desktop');
    const [link, count] = [await webkit.find('nav a', 'Inbox'), await webkit.find('nav .count', '')];
    const endOf = (element) => webkit.evaluate((it) => it.getBoundingClientRect().right, element);
    expect((await endOf(link)) - (await endOf(count))).to.be.below(20);
  });
});
