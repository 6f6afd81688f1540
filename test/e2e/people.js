// People on devices of their own, with no network, who pass an instance to each other as a file.
import { openDevice } from '../support/device.js';
import { arriveAt, follow, press, reachInstance } from './steps.js';

export const list = ({ page }, name) => page.getByRole('list', { name, exact: true });

export const sees = (scope, words) => scope.getByText(words).first().waitFor();

export async function person(t, server, name, size) {
  const device = await openDevice(t, server, { size });
  const { page } = device;
  await press(page, 'Set your name');
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await press(page, 'Save');
  await page.getByRole('button', { name: `Profile: ${name}` }).waitFor();
  await device.goOffline();
  return device;
}

/** The ways to open, send and receive the instance that has this title. */
export function passing(title) {
  async function open(device) {
    await follow(device.page, 'Instances');
    await list(device, 'Instances').getByRole('link', { name: title }).click();
    await arriveAt(device.page, title);
  }

  async function send(device) {
    await open(device);
    return device.download(() => press(device.page, 'Export'));
  }

  async function receive({ page }, files, ...foretold) {
    await page.getByLabel('Import file').setInputFiles(files);
    const preview = page.getByRole('dialog', { name: 'Before you import' });
    for (const words of foretold) await sees(preview, words);
    await press(preview, 'Import');
    await preview.waitFor({ state: 'detached' });
    await reachInstance(page, title);
  }

  return { open, send, receive };
}
