import { executeServerCommand } from '@web/test-runner-commands';
import { expect } from 'chai';
import { word } from '../../src/messages/word.js';
import { useEngine, useOtherDevice } from '../support/engine.js';
import { waitFor } from '../support/wait-for.js';
import { exported, openSteps, receive } from '../worker/exchange/files.js';
import { action, reachesStatus, sequence, task } from '../worker/workflows.js';

const serve = (...replies) => executeServerCommand('http-target-start', replies);
const requestsTo = (origin) => executeServerCommand('http-target-requests', origin);

const CRANE = `export default {
  crane: { label: 'Reserve a crane', inputs: ['site'], run: ({ inputs }) => ({ output: { number: 'R-' + inputs.site } }) },
};`;
const sendingTo = (origin) => `export default {
  crane: { originOf: () => '${origin}', run: async ({ send }) => ({ output: { number: await (await send('${origin}/cranes')).json() } }) },
};`;

const reserve = (config) =>
  action('reserve', 'crane', { inputs: { site: 4 }, outputs: [{ name: 'number' }], ...config });
const AT_ONCE = sequence('lift', [reserve()]);
const AFTER_A_TASK = sequence('lift', [task('ask'), reserve()]);

const contextAtEnd = async (device, id) => (await reachesStatus(device, id, 'completed')).state.context;
const waitsAs = (device, status) =>
  waitFor(async () => (await device.engine.getOutbox()).items.find((item) => item.status === status), status);

describe('a host’s own action types', () => {
  const device = useEngine({ actions: CRANE });

  it('run from the first command on, and are listed for the designer', async () => {
    expect(await contextAtEnd(device, await device.start(AT_ONCE))).to.eql({ number: 'R-4' });
    const [listed] = await device.engine.listActionTypes();
    expect(listed).to.deep.include({ type: 'crane', label: 'Reserve a crane', inputs: ['site'] });
  });

  it('may be executors written for the library', async () => {
    device.setActions(`export default {
      crane: ({ node, attempt }) => attempt < 2 ? { status: 'failed' } : { status: 'completed', output: { number: node.id } },
    };`);
    const id = await device.start(sequence('lift', [reserve({ retry: { maxAttempts: 2 } })]));
    expect(await contextAtEnd(device, id)).to.eql({ number: 'reserve' });
  });

  it('need permission for their origin, and again when an edit changes it', async () => {
    const [first, second] = [await serve({}), await serve({ body: 'R-9' })];
    device.setActions(sendingTo(first));
    await device.setOffline(true);
    await device.engine.allowOrigin(first);
    const id = await device.start(AT_ONCE);
    device.setActions(sendingTo(second));
    await device.setOffline(false);
    expect(await waitsAs(device, 'not-allowed')).to.include({ origin: second });
    expect([await requestsTo(first), await requestsTo(second)]).to.eql([[], []]);
    await device.engine.allowOrigin(second);
    expect(await contextAtEnd(device, id)).to.eql({ number: 'R-9' });
  });

  it('fail their step in clear words when they break the contract', async () => {
    const origin = await serve({});
    const cases = {
      'inside “output”': '() => ({ number: 7 })',
      '“notice” must have a “message”': "() => ({ notice: 'Done' })",
      'Its output nests': '() => { const output = {}; output.self = output; return { output }; }',
      'The yard is shut': "{ originOf() { throw new Error('The yard is shut'); }, run() {} }",
      'gave “yard”': "{ originOf: () => 'yard', run() {} }",
      'no reply within 0.01 seconds': '{ timeoutOf: () => 10, run: () => new Promise(() => {}) }',
      'names no origin': `({ send }) => send('${origin}')`,
      'so that the person is asked first': `() => fetch('${origin}')`,
    };
    device.setActions(
      `export default { ${Object.values(cases)
        .map((code, at) => `case${at}: ${code}`)
        .join()} };`,
    );
    for (const [at, words] of Object.keys(cases).entries()) {
      const id = await device.start(sequence('lift', [action('reserve', `case${at}`)]));
      expect(word((await reachesStatus(device, id, 'failed')).state.failureReason)).to.include(words);
    }
    expect(await requestsTo(origin)).to.eql([]);
  });

  it('wait while their module is broken, also in new instances, and run once it is mended', async () => {
    const earlier = await device.start(AFTER_A_TASK);
    device.setActions('export default { crane( };');
    await device.answer(earlier, 'ask');
    const later = await device.start(AT_ONCE);
    const { items, missingTypes, moduleFault } = await device.engine.getOutbox();
    expect(items.map(({ status }) => status)).to.eql(['missing-type', 'missing-type']);
    expect(missingTypes).to.eql(['crane']);
    expect(moduleFault).to.be.a('string');
    device.setActions(CRANE);
    for (const id of [earlier, later]) expect(await contextAtEnd(device, id)).to.eql({ number: 'R-4' });
    expect(await device.engine.getOutbox()).to.eql({ items: [], requested: [], allowed: [] });
  });

  it('say what is wrong with their module', async () => {
    for (const [source, words] of [
      ['export const crane = () => {};', 'no default export'],
      ['export default [];', 'must be a plain object'],
      ['export default { crane: {} };', 'action type “crane”, “run” must be a function'],
      ['export default { set() {} };', 'the engine’s own'],
      ["import { a } from './yard.js';\nexport default { a };", 'Bundle it into one file'],
    ]) {
      device.setActions(source);
      expect(word((await device.engine.getOutbox()).moduleFault)).to.include(words);
    }
  });

  it('hold up no screen while their module loads', async () => {
    device.setActions('await new Promise(() => {}); export default {};');
    expect((await device.engine.listInstances({})).items).to.eql([]);
  });
});

describe('devices with different action types', () => {
  const equipped = useEngine({ actions: CRANE });
  const plain = useOtherDevice();

  async function move(from, to, id) {
    await receive(to, await exported(from, id, { move: true }), { take: ['become-home'] });
  }

  it('leave the step to a home that has its type, and offer no task for it on a copy', async () => {
    const id = await equipped.start(AFTER_A_TASK);
    await receive(plain, await exported(equipped, id));
    await plain.answer(id, 'ask');
    expect(await openSteps(plain, id)).to.eql([]);
    await receive(equipped, await exported(plain, id));
    expect(await contextAtEnd(equipped, id)).to.eql({ number: 'R-4' });
    await receive(plain, await exported(equipped, id));
    expect(await contextAtEnd(plain, id)).to.eql({ number: 'R-4' });
  });

  it('keep the step a task if it was one where the instance started', async () => {
    const id = await plain.start(AFTER_A_TASK);
    await receive(equipped, await exported(plain, id));
    await equipped.answer(id, 'ask');
    await equipped.answer(id, 'reserve', { number: 'by phone' });
    await receive(plain, await exported(equipped, id));
    expect(await contextAtEnd(plain, id)).to.eql({ number: 'by phone' });

    const moved = await plain.start(AFTER_A_TASK);
    await move(plain, equipped, moved);
    await equipped.answer(moved, 'ask');
    expect(await openSteps(equipped, moved)).to.eql(['reserve']);
  });

  it('let the step wait at a home that lacks its type, until a person gives its result', async () => {
    const id = await equipped.start(AFTER_A_TASK);
    await receive(plain, await exported(equipped, id));
    await plain.engine.takeOver(id);
    await plain.answer(id, 'ask');
    const { visit } = await waitsAs(plain, 'missing-type');
    await plain.operate(id, {
      type: 'complete',
      visit,
      result: { status: 'completed', output: { number: 'by hand' } },
    });
    expect(await contextAtEnd(plain, id)).to.eql({ number: 'by hand' });
    expect((await plain.engine.getOutbox()).items).to.eql([]);
  });

  it('run the waiting step when the instance moves back', async () => {
    const id = await equipped.start(AFTER_A_TASK);
    await move(equipped, plain, id);
    await plain.answer(id, 'ask');
    await waitsAs(plain, 'missing-type');
    await move(plain, equipped, id);
    expect(await contextAtEnd(equipped, id)).to.eql({ number: 'R-4' });
  });
});
