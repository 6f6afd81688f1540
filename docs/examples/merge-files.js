// node merge-files.js FIRST SECOND MERGED
import { readFile, writeFile } from 'node:fs/promises';
import { createRuntime, memoryStore } from 'anabranch-flow/runtime';

const [first, second, target] = process.argv.slice(2);
const runtime = createRuntime({ store: memoryStore() });
try {
  const files = await Promise.all([first, second].map(async (path) => new File([await readFile(path)], path)));
  const report = await runtime.importFiles(files);
  for (const { name, error } of report.files) if (error) throw new Error(`${name}: ${error.message}`);

  const instances = report.items.filter(({ kind }) => kind === 'instance');
  const merged = await runtime.exportInstances(
    instances.map(({ id }) => id),
    { to: 'anyone' },
  );
  await writeFile(target, merged.blob.stream());
  for (const { title, work } of instances) console.log(`${title}: ${work.map(({ by }) => by).join(', ')}`);
} finally {
  await runtime.close();
}
