// What an inspector does with a form, through Playwright.
import { fileURLToPath } from 'node:url';
import { until } from '../../support/until.js';

export const PHOTO = fileURLToPath(new URL('../../../public/icons/icon-192.png', import.meta.url));

export const field = (page, label) => page.getByLabel(label, { exact: true });

export const choose = (page, label, option) =>
  page.getByRole('radiogroup', { name: label }).getByRole('radio', { name: option }).check();

/** One stroke with a finger. Another `slope` gives another image. */
export async function sign(page, label, slope = 0.3) {
  const pad = page.getByRole('group', { name: label, exact: true }).locator('canvas');
  await pad.evaluate((canvas) => canvas.scrollIntoView({ block: 'center' }));
  const { x, y, width, height } = await pad.boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...along) =>
    screen.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: along.map((part) => ({
        x: x + width * part,
        y: y + height * (0.3 + slope * Math.sin(part * 9) ** 2),
      })),
    });
  await touch('touchStart', 0.1);
  for (const part of [0.25, 0.4, 0.55, 0.7, 0.85]) await touch('touchMove', part);
  await touch('touchEnd');
}

/** Waits for the picture that belongs to a field, and gives its pixels as a data URL. */
export async function picture(page, label) {
  const image = page.getByRole('img', { name: `${label}: ` }).first();
  await until(() => image.evaluate((element) => element.naturalWidth > 0));
  return image.evaluate((element) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 90, height: 36 });
    canvas.getContext('2d').drawImage(element, 0, 0, 90, 36);
    return canvas.toDataURL();
  });
}
