// The pages of docs/embedding.md, made from an installed package as a developer would make them.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { it } from 'node:test';
import { expect } from 'chai';
import sirv from 'sirv';
import { openDevice } from '../support/device.js';
import { listen } from '../support/server.js';

const MISUSES = `import 'anabranch-flow/elements';
  const task = document.createElement('anabranch-task');
  // @ts-expect-error A person is an object.
  task.person = 'Ana';
  // @ts-expect-error The detail has no such member.
  task.addEventListener('anabranch-answer', ({ detail }) => detail.title);`;

async function visit(t, folder, path = '') {
  const server = await listen(t, sirv(folder, { dev: true }));
  return { server, device: await openDevice(t, { url: `${server.origin}/${path}` }) };
}

/** `project` has the package in its `node_modules`. */
export function itEmbeds(project) {
  const installed = join(project, 'node_modules/anabranch-flow');

  it('builds the example page, which runs its own action offline', async (t) => {
    const example = join(project, 'tool-store');
    cpSync(join(installed, 'docs/embedding'), example, { recursive: true });
    // The developer's own tools lie above the project, so that it holds only what the package brought.
    mkdirSync(join(project, '../node_modules'));
    for (const tool of ['vite', 'vite-plugin-pwa'])
      symlinkSync(resolve('node_modules', tool), join(project, '../node_modules', tool));
    const run = (tool, ...values) =>
      execFileSync(resolve('node_modules/.bin', tool), values, { cwd: example, encoding: 'utf8' });
    writeFileSync(join(example, 'misuses.ts'), MISUSES);
    writeFileSync(join(example, 'all.json'), '{ "extends": "./tsconfig.json", "files": ["main.js", "misuses.ts"] }');
    run('tsc', '--project', 'all.json');
    run('vite', 'build');

    const { server, device } = await visit(t, join(example, 'dist'));
    const { page } = device;
    await page.getByRole('button', { name: 'Ask for a drill' }).click();
    await page.getByRole('link', { name: 'Hand out the drill' }).waitFor();
    await device.savedForOffline();
    await server.stop();
    await device.clearHttpCache();
    await page.reload();

    await page.getByRole('link', { name: 'Hand out the drill' }).click();
    await page.getByLabel('Who takes it?').fill('Ben');
    await device.expectAccessible();
    await page.getByRole('button', { name: 'Complete' }).click();
    await page.getByRole('listitem').getByText('Lent to Ben').waitFor();
    await page.getByText('No open tasks').waitFor();
    expect([await page.title(), page.url()]).to.deep.equal(['Tool store', `${server.origin}/`]);
  });

  it('runs the elements and a runtime from plain script tags', async (t) => {
    const site = join(project, 'site');
    cpSync(join(installed, 'dist/elements'), join(site, 'anabranch'), { recursive: true });
    cpSync(join(installed, 'docs/embedding/plain.html'), join(site, 'plain.html'));
    const { page } = (await visit(t, site, 'plain.html')).device;
    await page.getByLabel('Your name').fill('Cleo');
    await page.getByRole('button', { name: 'Sign in' }).click();
    await page.getByRole('link', { name: 'Meet Cleo' }).click();
    await page.getByRole('button', { name: 'Complete' }).click();
    await page.getByText('No open tasks').waitFor();
    const stored = await page.evaluate(async () => [
      (await indexedDB.databases()).map(({ name }) => name),
      localStorage.length,
      await caches.keys(),
      await navigator.serviceWorker.getRegistrations(),
    ]);
    expect(stored).to.deep.equal([['visitors'], 0, [], []]);
  });

  it('imports the elements harmlessly on a server', () => {
    const script = `const globals = Object.keys(globalThis).length;
      const elements = await import('anabranch-flow/elements');
      console.log(Object.keys(elements).join(), Object.keys(globalThis).length - globals);
      try { elements.connectWorker(); } catch ({ message }) { console.log(message); }`;
    const printed = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: project,
      encoding: 'utf8',
      env: {},
    });
    expect(printed).to.include('AnabranchForm,AnabranchInbox,AnabranchInstance,AnabranchTask,connectWorker 0');
    expect(printed).to.include('connectWorker needs a browser.');
  });

  it('describes the elements in a manifest', () => {
    const read = (path) => JSON.parse(readFileSync(join(installed, path), 'utf8'));
    const [{ path, declarations }] = read(read('package.json').customElements).modules;
    const task = declarations.find(({ tagName }) => tagName === 'anabranch-task');
    const names = (items) => items.map(({ name }) => name);
    expect(path).to.equal('dist/elements/index.js');
    expect(declarations.filter(({ tagName }) => tagName)).to.have.length(4);
    expect(names(task.attributes)).to.have.members(['instance-id', 'visit']);
    expect(names(task.members)).to.include.members(['engine', 'person']);
    expect(names(task.events)).to.have.members(['anabranch-navigate', 'anabranch-answer']);
    expect(names(task.cssProperties)).to.include('--anabranch-accent');
  });
}
