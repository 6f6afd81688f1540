// `npm install --global git+URL` builds in a temporary clone, by running `npm install` there with --global still set.
// That links the clone in as the installed package. npm then unpacks through the link and deletes the clone, which
// leaves nothing. Putting an empty folder back in the link's place gives npm somewhere lasting to unpack.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
const clone = realpathSync('.');

if (isGlobal === 'true' && basename(clone).startsWith('git-clone')) {
  const installed = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
