import { posix } from 'node:path';
import { listImports } from './import-rules.js';

/** One circle of files that import each other, types included, for each that is found. `sources` maps paths to texts. */
export function findCycles(sources) {
  const importsOf = (file) =>
    listImports(file, sources.get(file))
      .filter(({ source }) => source.startsWith('.'))
      .map(({ source }) => posix.join(posix.dirname(file), source).replace(/\.js$/, '.ts'))
      .filter((target) => sources.has(target));
  const cycles = [];
  const done = new Set();
  function visit(file, path) {
    if (path.includes(file)) cycles.push([...path.slice(path.indexOf(file)), file]);
    if (path.includes(file) || done.has(file)) return;
    for (const target of new Set(importsOf(file))) visit(target, [...path, file]);
    done.add(file);
  }
  for (const file of sources.keys()) visit(file, []);
  return cycles;
}
