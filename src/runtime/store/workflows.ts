// Definitions are stored once, by content hash. A workflow is a list of them, and an instance is pinned to one.
import { fact } from '../../messages/fact.js';
import { compileWorkflow } from '../../workflow/compile.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { errorsIn } from '../../workflow/problems.js';
import { versionCount, workflowCounter } from './counters.js';
import { removeDraft } from './drafts.js';
import { HostError, workflowNotFound } from './failure.js';
import type { Transaction } from './transaction.js';

export function compile(workflow: unknown): Graph {
  const { graph, problems } = compileWorkflow(workflow);
  if (graph) return graph;
  const [first, ...others] = errorsIn(problems);
  throw new HostError(
    'INVALID_WORKFLOW',
    fact('runtime.invalidWorkflow', { first: first?.message ?? '', more: others.length }),
  );
}

export async function loadGraph(tx: Transaction, hash: string): Promise<Graph> {
  const { graphs } = tx.cache;
  const known = graphs.get(hash);
  if (known) return known;
  const definition = await tx.tables.definitions.get(hash);
  if (!definition) throw workflowNotFound();
  // Many instances of one workflow may have been waiting for the same definition.
  return graphs.get(hash) ?? graphs.set(hash, compile(definition.workflow));
}

const keeping = new WeakMap<Transaction, Set<string>>();

/** Stores a definition unless it is there. It is listed under Workflows only once it is installed. */
export async function keepDefinition(tx: Transaction, graph: Graph): Promise<void> {
  const { hash, workflow } = graph;
  const seen = keeping.get(tx) ?? new Set();
  if (seen.has(hash)) return;
  keeping.set(tx, seen.add(hash));
  tx.cache.graphs.set(hash, graph);
  const { definitions } = tx.tables;
  if (!(await definitions.has(hash))) tx.send(definitions.put({ hash, workflow }));
}

export async function freeDefinition(tx: Transaction, workflowId: string, hash: string): Promise<void> {
  const [row, instances] = await Promise.all([
    tx.tables.workflows.get(workflowId),
    tx.counters.read(workflowCounter(workflowId), versionCount(hash)),
  ]);
  if (instances > 0 || row?.versions.some((version) => version.hash === hash)) return;
  tx.send(tx.tables.definitions.delete(hash));
  keeping.get(tx)?.delete(hash);
}

/** Adds a definition, as it is, to its workflow's versions: as the current one or, if there is one, before it. */
export async function installWorkflow(
  tx: Transaction,
  graph: Graph,
  { current = true, publishedAt = tx.device.now } = {},
): Promise<void> {
  const { hash, workflow, start } = graph;
  const [row] = await Promise.all([tx.tables.workflows.get(workflow.id), keepDefinition(tx, graph)]);
  const others = row?.versions.filter((version) => version.hash !== hash) ?? [];
  const known = row !== undefined && others.length < row.versions.length;
  if (current ? row?.hash === hash : known) return;
  const version = workflow.version ?? undefined;
  const added = { hash, version, publishedAt };
  const { id, name, description } = workflow;
  const hasInputs = start.def.type === 'start' && (start.def.config?.inputs?.length ?? 0) > 0;
  tx.send(
    tx.tables.workflows.put(
      row && !current
        ? { ...row, versions: others.toSpliced(-1, 0, added) }
        : { id, name, description: description ?? undefined, hash, version, hasInputs, versions: [...others, added] },
    ),
  );
  tx.touch('workflows');
}

export async function removeWorkflow(tx: Transaction, id: string): Promise<void> {
  const row = await tx.tables.workflows.get(id);
  tx.send(tx.tables.workflows.delete(id));
  await Promise.all([
    removeDraft(tx, ['', id]),
    ...(row?.versions ?? []).map(({ hash }) => freeDefinition(tx, id, hash)),
  ]);
  tx.touch('workflows');
}
