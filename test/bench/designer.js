// Prints the designer's main-thread time on a large workflow, for the table in docs/designer.md.
// Run it with `npm run build && node test/bench/designer.js`.
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';

const STAGES = 60;
const FRAMES = 40;

/** In each stage two tasks run side by side, and a choice behind their join tests both answers. */
function largeWorkflow() {
  const nodes = [{ id: 'start', type: 'start', name: 'Start', config: { inputs: [] } }];
  const edges = [];
  const link = (source, target, more) =>
    edges.push({ id: `e${edges.length}`, source, target, priority: edges.length, ...more });
  const task = (id) => {
    const outputs = [{ name: id, label: `Is ${id} in order?`, type: 'boolean', required: true }];
    return { id, type: 'human-task', name: `Task ${id}`, config: { description: '', outputs } };
  };
  link('start', 'split0');
  for (let stage = 0; stage < STAGES; stage++) {
    const [split, a, b, join, end] = ['split', 'a', 'b', 'join', 'end'].map((stem) => stem + stage);
    nodes.push(
      { id: split, type: 'gateway', name: 'Both', split: 'all' },
      task(a),
      task(b),
      { id: join, type: 'gateway', name: 'In order?', split: 'first', join: { kind: 'wait_all' } },
      { id: end, type: 'end', name: 'Stopped' },
    );
    for (const id of [a, b]) link(split, id);
    for (const id of [a, b]) link(id, join);
    link(join, stage + 1 < STAGES ? `split${stage + 1}` : 'done', { condition: `context.${a} && context.${b}` });
    link(join, end, { isDefault: true });
  }
  return { id: 'large', name: 'Large', nodes: [...nodes, { id: 'done', type: 'end', name: 'Done' }], edges };
}

const cleanUps = [];
const owner = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const { page, context } = await openDevice(owner, await startServer(owner));
  const button = (name) => page.getByRole('button', { name, exact: true }).first();
  const workflow = largeWorkflow();
  const file = { name: 'large.json', mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(workflow)) };
  await page.getByLabel('Import file').setInputFiles(file);
  await button('Import').click();
  await page.getByRole('link', { name: 'Workflows' }).first().click();

  // Counting the thread's own time keeps other programs out of the figures.
  const session = await context.newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  const painted = () => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  const centreOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  async function measure(what, times, act) {
    const before = await busy();
    for (let turn = 0; turn < times; turn++) {
      await act(turn);
      await painted();
    }
    console.log(`${what}: ${Math.round((((await busy()) - before) * 1000) / times)} ms`);
  }

  console.log(
    `${workflow.nodes.length} steps, ${workflow.edges.length} paths, Chromium ${context.browser().version()}`,
  );
  const edit = await centreOf(button('Edit Large'));
  await measure('Opening', 1, async () => {
    await page.mouse.click(...edit);
    await page.locator('ab-canvas [data-node=a0]').waitFor();
  });
  const step = page.locator('ab-canvas [data-node=a0]');
  await step.click();
  await page.getByLabel('Name', { exact: true }).focus();
  await measure('A key typed into a name', 10, () => page.keyboard.press('x'));
  await button('Add Wait').focus();
  await measure('Adding a step', 5, () => page.keyboard.press('Enter'));
  await button('Undo').focus();
  for (let turn = 0; turn < 5; turn++) await page.keyboard.press('Enter');

  const [x, y] = await centreOf(step);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await measure('A frame of dragging a step', FRAMES, (turn) => page.mouse.move(x + 3 * turn, y + turn));
  await page.mouse.up();
  await measure('A frame of panning', FRAMES, () => page.mouse.wheel(20, 0));
  await page.keyboard.down('Control');
  await measure('A frame of zooming', FRAMES, (turn) => page.mouse.wheel(0, turn % 10 < 5 ? 10 : -10));
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
