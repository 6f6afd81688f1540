import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { createRuntime } from '../../dist/lib/runtime/index.js';
import { anabranch } from '../support/command.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { arriveAt, follow, press } from './steps.js';

const step = (id) => ({ id, name: id, type: 'human-task', config: { outputs: [{ name: id, type: 'boolean' }] } });
const ids = ['start', 'Look', 'Check', 'end'];
const workflow = {
  id: 'gate',
  name: 'Gate',
  nodes: [
    { id: 'start', type: 'start', config: { inputs: [] } },
    step('Look'),
    step('Check'),
    { id: 'end', type: 'end' },
  ],
  edges: ids.slice(1).map((target, at) => ({ id: target, source: ids[at], target })),
};

/** Another device imports the file, answers the open task as Ben, and writes its own file over it. */
async function answerAsBen(path) {
  const other = createRuntime();
  await other.importFiles([new File([readFileSync(path)], 'sent')]);
  const [{ instanceId, visit, nodeId }] = (await other.listTasks()).items;
  await other.answer({ by: { name: 'Ben' }, instanceId, visit, output: { [nodeId]: true } });
  writeFileSync(path, await (await other.exportInstances([instanceId])).blob.text());
  await other.close();
}

test('a name on a second key shows in the preview and the report, and an auditor finds the same keys', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone' });
  const { page } = device;
  const pick = (file) => page.getByLabel('Import file').setInputFiles(file);
  const exported = () => device.download(() => press(page, 'Export'));
  await pick({ name: 'gate.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(workflow)) });
  await press(page, 'Import');
  await press(page, 'Start Gate');
  await arriveAt(page, 'Gate');

  const doubt = page.getByText('The name Ben was first used on another device');
  for (const isSecondKey of [false, true]) {
    const path = await exported();
    await answerAsBen(path);
    await pick(path);
    await page.getByRole('list', { name: 'Answers', exact: true }).waitFor();
    expect(await doubt.isVisible()).to.equal(isSecondKey);
    await device.expectAccessible();
    await press(page, 'Import');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
  }

  const { status, stdout } = anabranch(['verify', await exported()]);
  expect(status, stdout).to.equal(0);
  await page.goto(`${page.url().split('?')[0]}/report`);
  await doubt.waitFor();
  const keys = await page.getByText('Signed with key').allTextContents();
  expect(new Set(keys).size).to.equal(3);
  for (const key of keys) expect(stdout).to.contain(key.replace('Signed with ', ''));
  await follow(page, 'Settings');
  await page.getByText(`This device’s key: ${/since key (.{24})/.exec(stdout)[1]}`).waitFor();
});
