// Definitions are stored once, by content hash. A workflow is a list of them, and an instance is pinned to one.
import type { HistoryEntry } from '../../engine/history.js';
import { versionOf } from '../../engine/move/versions.js';
import type { State } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import type { Definition } from '../../protocol/workflows.js';
import { compileWorkflow } from '../../workflow/compile.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { errorsIn } from '../../workflow/problems.js';
import { inEachLanguage } from '../../workflow/texts/dictionary.js';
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

/** As `loadGraph`, for a hash that a caller names: the cache may still hold a version that has been deleted. */
export async function requireGraph(tx: Transaction, hash: string): Promise<Graph> {
  if (!(await tx.tables.definitions.has(hash))) throw workflowNotFound();
  return loadGraph(tx, hash);
}

/** The versions that an instance was moved from, oldest first. */
export function loadEarlierGraphs(tx: Transaction, { versions = [] }: State): Promise<Graph[]> {
  return Promise.all(versions.map(({ hash }) => loadGraph(tx, hash)));
}

/** The version that a history entry is read under. */
export function graphOfEntry(
  tx: Transaction,
  { state }: { readonly state: State },
  entry: HistoryEntry,
): Promise<Graph> {
  return loadGraph(tx, versionOf(state, entry));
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
  const words = inEachLanguage(workflow, (say) => ({
    name: say(name, id),
    description: description ? say(description, id) : undefined,
  }));
  tx.send(
    tx.tables.workflows.put(
      row && !current
        ? { ...row, versions: others.toSpliced(-1, 0, added) }
        : {
            id,
            name,
            description: description ?? undefined,
            hash,
            version,
            hasInputs,
            versions: [...others, added],
            ...words,
          },
    ),
  );
  tx.touch('workflows');
}

export async function currentDefinition({ tables }: Transaction, id: string): Promise<Definition | undefined> {
  const row = await tables.workflows.get(id);
  return row && tables.definitions.get(row.hash);
}

/** Makes it the current version, numbered after the last, unless it is that already. */
export async function publish(tx: Transaction, checked: Graph): Promise<Definition> {
  const { id, version } = checked.workflow;
  const [row, current] = await Promise.all([tx.tables.workflows.get(id), currentDefinition(tx, id)]);
  if (current && sameJson({ ...current.workflow, version }, { ...checked.workflow, version })) return current;
  const after = row?.versions.map((earlier) => (earlier.version ?? 1) + 1) ?? [];
  const next = Math.max(version ?? 1, ...after);
  const graph = next === version ? checked : compile({ ...checked.workflow, version: next });
  await installWorkflow(tx, graph);
  return { hash: graph.hash, workflow: graph.workflow };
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
