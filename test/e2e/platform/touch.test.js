// The designer under fingers. The touches come in through the browser's input, which makes the pointer events from them.
import { test } from 'node:test';
import { expect } from 'chai';
import { openDevice } from '../../support/device.js';
import { edge, task } from '../../support/nodes.js';
import { startServer } from '../../support/server.js';
import { until } from '../../support/until.js';
import { Tab } from '../crash/tab.js';

const at = (x, y) => ({ position: { x, y } });

const WORKFLOW = {
  id: 'round',
  name: 'Round',
  nodes: [
    { id: 'start', type: 'start', ...at(0, 0) },
    task('Inspect', {}, at(0, 100)),
    task('Report', {}, at(0, 220)),
    { id: 'end', type: 'end', ...at(220, 100) },
  ],
  edges: [edge('start', 'Inspect'), edge('Inspect', 'Report'), edge('Report', 'end')],
};

const shifted = ({ x, y }, dx, dy) => ({ x: x + dx, y: y + dy });

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Gives a function that moves each finger along its `[from, to]`, and then lifts them or has the system take them away. */
async function fingersOn(page) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  return async (strokes, ending = 'touchEnd') => {
    const along = (part) =>
      strokes.map(([from, to], id) => ({ id, ...shifted(from, (to.x - from.x) * part, (to.y - from.y) * part) }));
    await touch('touchStart', along(0));
    for (const part of [0.25, 0.5, 0.75, 1]) await touch('touchMove', along(part));
    await touch(ending, []);
  };
}

test('in the designer on a phone', async (t) => {
  const device = await openDevice(t, await startServer(t), { size: 'phone', serviceWorkers: 'block' });
  const { page } = device;
  const tab = await Tab.on(page);
  expect(await tab.call('publishWorkflow', WORKFLOW)).to.have.property('value');
  await page.evaluate(() => (location.hash = '#/designer/round'));
  const drag = await fingersOn(page);
  const step = (id) => page.locator(`[data-node=${id}]`);
  const arrow = page.locator('.handle.connect');
  const undo = page.getByRole('button', { name: 'Undo', exact: true });
  const view = () =>
    page.locator('ab-canvas .world').evaluate((world) => {
      const { a: scale, e: x, f: y } = world.getScreenCTM();
      return { scale, x, y };
    });
  /** The draft that was stored, once `isWanted` holds for it. */
  const saved = (isWanted) =>
    until(async () => {
      const [design] = (await tab.call('listDesigns')).value;
      const workflow = design && (await tab.call('getDesign', design.id)).value.workflow;
      return workflow && isWanted(workflow) && workflow;
    });
  const positionIn = ({ nodes }, id) => nodes.find((node) => node.id === id).position;

  await t.test('a finger on a step that is not selected pans, and neither scrolls the page nor edits', async () => {
    const [from, before] = [await centreOf(step('Report')), await view()];
    await drag([[from, shifted(from, 20, -40)]]);
    await until(async () => Math.round((await view()).y - before.y) === -40, 'the drawing to follow');
    expect((await view()).x - before.x).to.be.closeTo(20, 1);
    expect([await page.evaluate(() => scrollY), await undo.getAttribute('aria-disabled')]).to.deep.equal([0, 'true']);
  });

  await t.test('two fingers zoom the drawing around their middle, and not the page', async () => {
    const [middle, before] = [await centreOf(step('Inspect')), await view()];
    await drag([-1, 1].map((side) => [shifted(middle, side * 50, 0), shifted(middle, side * 40, 0)]));
    await until(async () => Math.abs((await view()).scale / before.scale - 0.8) < 0.001, 'the drawing to shrink');
    const after = await centreOf(step('Inspect'));
    expect(Math.hypot(after.x - middle.x, after.y - middle.y)).to.be.below(2);
    expect(await page.evaluate(() => visualViewport.scale)).to.equal(1);
  });

  await t.test('a tap selects a step, and a drag that the system takes away leaves it in its place', async () => {
    await step('Inspect').tap({ force: true });
    await arrow.waitFor();
    const from = await centreOf(step('Inspect'));
    await drag([[from, shifted(from, 0, -60)]], 'touchCancel');
    await arrow.waitFor();
    expect([await centreOf(step('Inspect')), await undo.getAttribute('aria-disabled')]).to.deep.equal([from, 'true']);
  });

  await t.test('a finger drags the selected step’s arrow onto another step to connect them', async () => {
    await drag([[await centreOf(arrow), await centreOf(step('end'))]]);
    const { edges } = await saved((workflow) => workflow.edges.length > WORKFLOW.edges.length);
    expect(edges.at(-1)).to.include({ source: 'Inspect', target: 'end' });
  });

  await t.test('a finger moves the selected step, and no other', async () => {
    await step('Report').tap({ force: true });
    await arrow.waitFor();
    const [from, { scale }] = [await centreOf(step('Report')), await view()];
    await drag([[from, shifted(from, 48 * scale, 32 * scale)]]);
    const moved = await saved((workflow) => positionIn(workflow, 'Report').x !== 0);
    expect(positionIn(moved, 'Report').x).to.be.closeTo(48, 4);
    expect(positionIn(moved, 'Report').y).to.be.closeTo(positionIn(WORKFLOW, 'Report').y + 32, 4);
    expect(positionIn(moved, 'Inspect')).to.deep.equal(positionIn(WORKFLOW, 'Inspect'));
  });
});
