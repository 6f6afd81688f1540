// The built runtime in Node, with the examples that docs/runtime.md shows.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { createRuntime } from 'anabranch-flow/runtime';
import { storeChecks } from 'anabranch-flow/runtime/store-contract';
import { expect } from 'chai';
import { fileStore } from '../../docs/examples/file-store.js';
import { temporaryFolder } from '../support/folders.js';
import { edge, task, wait } from '../support/nodes.js';

/** A process that does not end by itself fails the test. */
const node = (...values) =>
  execFileSync(process.execPath, values, { encoding: 'utf8', stdio: 'pipe', timeout: 30_000 });

function allAtOnce(steps) {
  const ends = [
    { id: 'start', type: 'start', split: 'all' },
    { id: 'end', type: 'end' },
  ];
  const edges = steps.flatMap(({ id }) => [edge('start', id), edge(id, 'join')]);
  const nodes = [...ends, ...steps, { id: 'join', type: 'gateway', join: { kind: 'wait_all' } }];
  return { id: 'checks', name: 'Checks', nodes, edges: [...edges, edge('join', 'end')] };
}

async function fileFrom(runtime, id) {
  return new File([(await runtime.exportInstances([id])).blob], 'sent.json');
}

async function answer(runtime, nodeId, name) {
  const open = (await runtime.listTasks()).items.find((each) => each.nodeId === nodeId);
  return runtime.answer({ ...open, by: { name } });
}

describe('the manual’s first example', () => {
  it('runs as it is printed', () => {
    const [, code] = /```js\n(.+?)```/s.exec(readFileSync('docs/runtime.md', 'utf8'));
    expect(node('--input-type=module', '--eval', code)).to.equal('completed\n');
  });
});

describe('the script that merges two files', () => {
  const SCRIPT = 'docs/examples/merge-files.js';

  it('is the one that the manual shows', () => {
    expect(readFileSync('docs/runtime.md', 'utf8')).to.include(readFileSync(SCRIPT, 'utf8'));
  });

  it('writes one file that brings the answers of both home', async () => {
    const folder = temporaryFolder();
    const home = createRuntime();
    await home.publishWorkflow(allAtOnce([task('roof'), task('cellar')]));
    const { instanceId } = await home.start({ workflowId: 'checks' });
    const sent = await fileFrom(home, instanceId);
    for (const [nodeId, name] of Object.entries({ roof: 'Ada', cellar: 'Ben' })) {
      const copy = createRuntime();
      await copy.importFiles([sent]);
      await answer(copy, nodeId, name);
      writeFileSync(join(folder, name), await (await fileFrom(copy, instanceId)).text());
    }
    const printed = node(SCRIPT, ...['Ada', 'Ben', 'merged'].map((name) => join(folder, name)));
    expect(printed).to.include('Ada').and.include('Ben');
    await home.importFiles([new File([readFileSync(join(folder, 'merged'))], 'merged')]);
    expect((await home.getInstance(instanceId)).status).to.equal('completed');
  });

  it('says in English why it cannot read a file', () => {
    expect(() => node(SCRIPT, 'README.md', 'README.md', join(temporaryFolder(), 'merged'))).to.throw(
      /Error: README\.md: [A-Z]/,
    );
  });
});

describe('the example of a store', () => {
  const newPath = () => join(temporaryFolder(), 'data');
  for (const { name, run } of storeChecks) it(name, () => run(fileStore(newPath())));

  it('carries an instance from one runtime to the next', async () => {
    const path = newPath();
    const first = createRuntime({ store: fileStore(path) });
    await first.publishWorkflow(allAtOnce([task('roof'), task('cellar')]));
    await first.start({ workflowId: 'checks' });
    await answer(first, 'roof', 'Ada');
    await first.close();
    const next = createRuntime({ store: fileStore(path) });
    expect((await answer(next, 'cellar', 'Ben')).status).to.equal('completed');
    await next.close();
  });
});

describe('a Node process', () => {
  const run = (steps, ending) =>
    node(
      '--input-type=module',
      '--eval',
      `const globals = Object.keys(globalThis).join();
      const { createRuntime } = await import('anabranch-flow/runtime');
      const runtime = createRuntime({ actions: { endless: () => new Promise(() => console.log('Running')) } });
      await runtime.publishWorkflow(${JSON.stringify(allAtOnce(steps))});
      await runtime.start({ workflowId: 'checks' });
      ${ending}
      console.log(Object.keys(globalThis).join() === globals ? 'No new globals' : 'New globals');`,
    );

  it('ends after close, though a timer is set and an action is running', () => {
    const endless = { id: 'endless', type: 'action', config: { actionType: 'endless' } };
    const printed = run([wait('later', 'P1D'), endless], 'await new Promise(setImmediate); await runtime.close();');
    expect(printed).to.equal('Running\nNo new globals\n');
  });

  it('ends without close if there is nothing to wait for', () => {
    expect(run([task('roof'), task('cellar')], '')).to.equal('No new globals\n');
  });
});
