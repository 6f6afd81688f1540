// Real installs outside the checkout. They need the registry, so .ci/run runs them and npm test does not.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { expect } from 'chai';
import { startCommand } from '../support/command.js';
import { temporaryFolder } from '../support/folders.js';
import { itEmbeds } from './embedding.js';

const run = (cwd, program, ...values) => execFileSync(program, values, { cwd, encoding: 'utf8', stdio: 'pipe' });
const npm = (cwd, ...values) => run(cwd, 'npm', ...values, '--prefer-offline', '--no-audit', '--no-fund');

/** A repository of the working tree as it is now, with nothing installed or built. */
function freshClone() {
  const clone = temporaryFolder();
  const files = run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter(existsSync)) cpSync(file, join(clone, file));
  run(clone, 'git', 'init');
  run(clone, 'git', 'add', '.');
  run(
    clone,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--no-gpg-sign',
    '-m',
    'Test',
  );
  return clone;
}

/** Each installs into `project/node_modules`, and returns the path of the command. */
const INSTALLS = {
  'from a tarball, into a project'(project) {
    const clone = freshClone();
    npm(clone, 'pack');
    npm(
      project,
      'install',
      join(
        clone,
        readdirSync(clone).find((name) => name.endsWith('.tgz')),
      ),
    );
    return join(project, 'node_modules/.bin/anabranch');
  },
  'from a git URL, globally'(project) {
    npm(project, 'install', '--global', '--prefix', dirname(project), `git+${pathToFileURL(freshClone()).href}`);
    return join(project, '../bin/anabranch');
  },
};

const WORKFLOW = JSON.stringify({
  id: 'w',
  name: 'W',
  nodes: [
    { id: 'start', name: 'Start', type: 'start', config: { inputs: [] } },
    { id: 'end', name: 'End', type: 'end', config: {} },
  ],
  edges: [{ id: 'go', source: 'start', target: 'end' }],
});

const PROGRAM = `import { validateWorkflow, WorkflowEngine } from 'anabranch-flow/engine';
  import { exportBpmn, importBpmn } from 'anabranch-flow/formats';
  type IsTyped<T> = unknown extends T ? false : true;
  const { workflows } = await importBpmn(await exportBpmn(${WORKFLOW}));
  const instance = await new WorkflowEngine().startWorkflow(workflows[0], {});
  const typed: IsTyped<typeof instance.status> & IsTyped<ReturnType<typeof validateWorkflow>> = true;
  console.log(instance.status, typed);`;

for (const [how, install] of Object.entries(INSTALLS)) {
  describe(`installed ${how}`, () => {
    const project = join(temporaryFolder(), 'lib');
    let command;

    before(() => {
      mkdirSync(project);
      writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
      command = install(project);
    });

    it('serves the app', async (t) => {
      const url = await startCommand(t, command);
      expect(await (await fetch(url)).text()).to.include('<title>Anabranch</title>');
      expect((await fetch(`${url}service-worker.js`, { method: 'HEAD' })).status).to.equal(200);
    });

    it('validates a workflow', () => {
      writeFileSync(join(project, 'w.json'), WORKFLOW);
      expect(run(project, command, 'validate', 'w.json')).to.equal('w.json: valid\n');
    });

    it('runs the engine from TypeScript', () => {
      writeFileSync(join(project, 'main.ts'), PROGRAM);
      run(project, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'main.ts');
      expect(run(project, process.execPath, 'main.js')).to.equal('completed true\n');
    });

    if (how.startsWith('from a tarball')) itEmbeds(project);

    it("brings none of the screens' libraries along", () => {
      const installed = readdirSync(project, { recursive: true }).map((path) => basename(path));
      expect(installed).to.include('sirv').and.not.include('lit').and.not.include('markdown-it');
    });
  });
}
