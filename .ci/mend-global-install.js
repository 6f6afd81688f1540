// `npm install --global git+URL` builds in a temporary clone, by running `npm install` there with --global still set.
// That replaces the package's folder, dependencies and all, with a link to the clone. npm then unpacks through the link
// and deletes the clone, which leaves nothing. So the folder and the dependencies are put back here.
import { cpSync, lstatSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
const clone = realpathSync('.');

if (isGlobal === 'true' && basename(clone).startsWith('git-clone')) {
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(installed) === clone) {
    unlinkSync(installed);
    const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
    for (const [folder, { dev, devOptional, optional }] of Object.entries(packages)) {
      if (folder && !(dev || devOptional || optional)) cpSync(folder, join(installed, folder), { recursive: true });
    }
  }
}
