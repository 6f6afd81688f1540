import type { Database } from '../store/database.js';
import { compile, installWorkflow } from '../store/workflows.js';

async function fetchJson(url: URL): Promise<unknown> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return response.json();
}

/** Installs the example workflows once in a database's life, so that a deleted one stays deleted. */
export async function seedExamples(database: Database, base: string): Promise<void> {
  if ((await database.read((tx) => tx.readSettings())).seeded) return;
  const names = (await fetchJson(new URL('examples.json', base))) as string[];
  const graphs = await Promise.all(
    names.map(async (name) => compile(await fetchJson(new URL(`examples/${name}`, base)))),
  );
  await database.write(async (tx) => {
    if ((await tx.readSettings()).seeded) return;
    for (const graph of graphs) {
      if (!(await tx.tables.workflows.get(graph.workflow.id))) await installWorkflow(tx, graph);
    }
    await tx.changeSettings(() => ({ seeded: true }));
  });
}
