// Moves the compiled `worker` folder into `dist/lib`, where it shares the one copy of the runtime. The compiler cannot
// put it there itself, as `dist/lib` stands for `src`, which `worker` lies outside of.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { listFiles } from './stages.js';

const BUILT = 'dist/worker-build';

for (const file of ['.js', '.d.ts'].flatMap((ending) => listFiles(join(BUILT, 'worker'), ending))) {
  const target = join('dist/lib', relative(BUILT, file));
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, readFileSync(file, 'utf8').replaceAll(/(['"](?:\.\.\/)+)src\//g, '$1'));
}
rmSync(BUILT, { recursive: true });
