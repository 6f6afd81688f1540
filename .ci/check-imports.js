import { readFileSync } from 'node:fs';
import { findCycles } from './import-cycles.js';
import { findBreaches } from './import-rules.js';
import { listFiles } from './stages.js';

const files = ['src', 'worker'].flatMap((folder) => listFiles(folder, '.ts')).filter((file) => !file.endsWith('.d.ts'));
const sources = new Map(files.map((file) => [file.replaceAll('\\', '/'), readFileSync(file, 'utf8')]));
const faults = [
  ...[...sources].flatMap(([file, text]) => findBreaches(file, text)),
  ...findCycles(sources).map((cycle) => `These files import each other in a circle: ${cycle.join(' > ')}`),
];

console.log(faults.join('\n') || `The imports of ${files.length} files follow the rules.`);
process.exitCode = faults.length > 0 ? 1 : 0;
