// Draws the PNG icons from public/icons/icon.svg. Run it after changing the mark: npm run icons
import { readFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { CHROMIUM_FLAGS, findChromium } from './browsers.js';

const rounded = await readFile('public/icons/icon.svg', 'utf8');
/** For systems that cut their own shape: filled to the corners, with the mark inside the safe circle. */
const square = rounded.replace(/ rx="\d+"/, '').replace('rotate(', 'translate(43.5 43.5) scale(.83) rotate(');

const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
for (const { name, size, svg } of [
  { name: 'icon-192', size: 192, svg: rounded },
  { name: 'icon-512', size: 512, svg: rounded },
  { name: 'maskable-512', size: 512, svg: square },
  { name: 'apple-touch-icon', size: 180, svg: square },
]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 0; display: grid">${svg}`);
  await page.screenshot({ path: `public/icons/${name}.png`, omitBackground: true });
}
await browser.close();
