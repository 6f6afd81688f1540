import type { Api } from '../src/protocol/api.js';
import type { Database } from '../src/runtime/store/database.js';
import type { Transaction } from '../src/runtime/store/transaction.js';

/** The content hashes of the examples as earlier releases installed them, by workflow id. */
const SUPERSEDED = new Map([
  ['shift-handover', '89e67b6382a926d969d38195e11c70e8ad80cd90332cda71cd18e48307654c35'],
  ['permit-to-work', 'f80b2af534c87b2d474fb87e466a1f9e0ff46f1595ff42be824bc1effb39142e'],
  ['site-inspection', '6d98f0af56db580b4dfa1dcf841ab50f9207576351a9dff048125f26a7f49caa'],
  ['board-vote', '93ec6a95a3b7f73f8b410d33ed6c86b0b053f5ade9289a537f0ca9e75d3f4d9e'],
]);

async function fetchJson(url: URL): Promise<unknown> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} answered ${response.status}.`);
  return response.json();
}

/** The ids of the examples that still have only the version that an earlier release gave them. */
async function outdated(tx: Transaction): Promise<string[]> {
  const rows = await tx.tables.workflows.getMany([...SUPERSEDED.keys()]);
  return rows.flatMap((row) => (row?.versions.length === 1 && row.hash === SUPERSEDED.get(row.id) ? row.id : []));
}

/**
 * Installs the example workflows once in a database's life, so that a deleted one stays deleted. One that nobody has
 * changed gets this release's version as its current one. Its running instances stay on theirs.
 */
async function seedExamples(database: Database, base: string): Promise<void> {
  const upToDate = async (tx: Transaction) => (await tx.readSettings()).seeded && (await outdated(tx)).length === 0;
  if (await database.read(upToDate)) return;
  const names = (await fetchJson(new URL('examples.json', base))) as string[];
  const workflows = await Promise.all(names.map((name) => fetchJson(new URL(`examples/${name}`, base))));
  const { compile, installWorkflow } = await import('../src/runtime/store/workflows.js');
  const { splitEditions } = await import('../src/snapshot/editions.js');
  const { keepEdition, packEdition } = await import('../src/runtime/store/editions.js');
  const examples = workflows
    .map(splitEditions)
    .map(({ definition, editions }) => ({ graph: compile(definition), editions }));
  await database.write(async (tx) => {
    const [{ seeded }, old] = await Promise.all([tx.readSettings(), outdated(tx)]);
    for (const { graph, editions } of examples) {
      const { id } = graph.workflow;
      if (!old.includes(id) && (seeded || (await tx.tables.workflows.get(id)))) continue;
      await installWorkflow(tx, graph);
      for (const edition of editions) await keepEdition(tx, packEdition(edition));
    }
    await tx.changeSettings(() => ({ seeded: true }));
  });
}

const SHOWING_EXAMPLES: ReadonlySet<string> = new Set<keyof Api>([
  'listWorkflows',
  'getWorkflow',
  'listLists',
  'getList',
  'readList',
  // A file can be the next version of an example, or of its list.
  'previewImport',
  'importFiles',
]);

/**
 * Gives what a call must wait for: the examples, if it could show one. Installing them loads most of the engine, which
 * the inbox does without.
 */
export function examplesOnDemand(database: Database, base: string): (call: string) => Promise<void> | undefined {
  let seeding: Promise<void> | undefined;
  // The app is usable without them, and the next start tries again.
  return (call) =>
    SHOWING_EXAMPLES.has(call) ? (seeding ??= seedExamples(database, base).catch(() => undefined)) : undefined;
}
