import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { expect } from 'chai';
import { exportBpmn, importBpmn } from '../../dist/lib/formats/index.js';
import { ORDER, REPAIR } from '../formats/bpmn/samples.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { handsOn } from './designer-steps.js';

const json = (path) => JSON.parse(readFileSync(path, 'utf8'));

/** Opens each diagram of each file in bpmn-js. Gives its warnings, and the elements that it has not drawn. */
async function faultsInBpmnJs(page, files) {
  await page.addScriptTag({ path: 'node_modules/bpmn-js/dist/bpmn-viewer.production.min.js' });
  return page.evaluate(async (all) => {
    const faults = [];
    for (const xml of all) {
      const viewer = new globalThis.BpmnJS({ container: document.body });
      const { warnings } = await viewer.importXML(xml);
      const elements = viewer.getDefinitions().rootElements.flatMap(({ flowElements = [] }) => flowElements);
      const drawn = new Set();
      for (const diagram of viewer.getDefinitions().diagrams) {
        warnings.push(...(await viewer.open(diagram)).warnings);
        for (const { id } of viewer.get('elementRegistry').getAll()) drawn.add(id);
      }
      for (const { flowElements = [] } of elements) elements.push(...flowElements);
      faults.push(
        ...warnings.map(({ message }) => message),
        ...elements.map(({ id }) => id).filter((id) => !drawn.has(id)),
      );
      viewer.destroy();
    }
    return faults;
  }, files);
}

test('a BPMN diagram is imported, settled, exported, published and run, offline', async (t) => {
  const device = await openDevice(t, await startServer(t));
  const { page } = device;
  const { named, press, follow, sees } = handsOn(device, { byKeyboard: true });
  const pick = (xml) =>
    page
      .getByLabel('Import file')
      .setInputFiles({ name: 'diagram.txt', mimeType: 'text/plain', buffer: Buffer.from(xml) });
  await device.goOffline();

  await pick(REPAIR.slice(0, 900));
  await sees('cannot be imported');
  await press('Cancel');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await pick(
    REPAIR.replace('<task id="assess"', '$& camunda:formKey="damage-form"').replaceAll(
      /<laneSet[\s\S]*<\/laneSet>/g,
      '',
    ),
  );
  await sees('1 error must be settled');
  await device.expectAccessible();
  await press('Import');
  await page.getByRole('heading', { level: 1, name: 'Repair request' }).waitFor();
  await press('Publish');
  const blocked = page.getByRole('dialog', { name: 'Not ready to publish' });
  await blocked.getByText('Its form “damage-form” is not in the file').waitFor();
  await blocked.getByRole('button', { name: 'Mark as settled' }).click();
  await named('button', 'Publish this version').waitFor();
  await page.keyboard.press('Escape');

  const path = await device.download(async () => {
    await page.getByRole('button', { name: /^More/ }).first().click();
    await named('menuitem', 'Export as BPMN').click();
  });
  await press('Publish');
  await press('Publish this version');
  await press('Start Repair request');
  await follow('Assess the damage');
  await press('Complete');
  await named('radio', 'Yes').check();
  await press('Complete');
  await named('heading', 'Repair it').waitFor();

  await pick(REPAIR.replace('Repair request', 'Another diagram'));
  await press('Import');
  await page.getByRole('heading', { level: 1, name: 'Another diagram' }).waitFor();
  await press('Publish');
  await sees('This is the first version');

  const text = (name, content) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  await page.keyboard.press('Escape');
  await page
    .getByLabel('Import file')
    .setInputFiles([text('a', ORDER), text('b', readFileSync('test/support/two-checks.json'))]);
  for (const name of ['“a”', '“b”']) {
    const preview = page.getByRole('dialog', { name });
    await preview.getByRole('button', { name: 'Import', exact: true }).click();
    await preview.waitFor({ state: 'hidden' });
  }
  await named('button', 'Edit Order').waitFor();

  const examples = json('public/examples.json').map((name) => json(`public/examples/${name}`));
  const others = await Promise.all([...examples, (await importBpmn(ORDER)).workflows[0]].map(exportBpmn));
  expect(await faultsInBpmnJs(await page.context().newPage(), [readFileSync(path, 'utf8'), ...others])).to.deep.equal(
    [],
  );
});
