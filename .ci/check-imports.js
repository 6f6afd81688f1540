import { readFileSync } from 'node:fs';
import { findBreaches } from './import-rules.js';
import { listFiles } from './stages.js';

const files = ['src', 'worker'].flatMap((folder) => listFiles(folder, '.ts')).filter((file) => !file.endsWith('.d.ts'));
const breaches = files.flatMap((file) => findBreaches(file.replaceAll('\\', '/'), readFileSync(file, 'utf8')));

console.log(breaches.join('\n') || `The imports of ${files.length} files follow the rules.`);
process.exitCode = breaches.length > 0 ? 1 : 0;
