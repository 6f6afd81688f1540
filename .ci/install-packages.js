// Installs from the lock file, unless node_modules already matches it. Runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Building Anabranch needs Node 20.19 or later. This is ${process.version}.`);
  process.exit(1);
}

const read = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {});
const isInstalled = ([folder, { version, optional }]) =>
  optional || read(`./${folder}/package.json`).version === version;

if (!Object.entries(read('package-lock.json').packages).every(isInstalled)) {
  console.error('Installing packages from the lock file.');
  // npm hands its settings down to this script, and those of a global or production install must not apply here.
  execSync('npm ci --ignore-scripts --include=dev --global=false --dry-run=false --no-audit --no-fund', {
    stdio: ['ignore', 2, 2],
  });
}
