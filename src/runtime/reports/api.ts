// What summaries and lists read from many instances. A page is one short transaction, so answers get in between.
import { findingsIn, isScored } from '../../engine/findings.js';
import { versionOf } from '../../engine/move/versions.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import type { FormResult, InstanceResults, ReportsApi } from '../../protocol/reports.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { oncePer } from '../../workflow/once.js';
import { inLanguage, type Wanted } from '../../workflow/texts/languages.js';
import { readInstances } from '../api/instance-list.js';
import type { Database } from '../store/database.js';
import { HostError } from '../store/failure.js';
import { loadState } from '../store/heads.js';
import { readHistory } from '../store/history.js';
import { searchFor } from '../store/list-reader.js';
import { hashesOf } from '../store/listings.js';
import type { Head } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { loadGraph } from '../store/workflows.js';

const hasScores = oncePer((graph: Graph) => [...graph.nodes.values()].some(({ def }) => isScored(def)));

/** One damaged instance stops no other. A failure of the store does, since it would leave out sound ones. */
function ignoreDamage(error: unknown): undefined {
  const isDamage = error instanceof HostError ? !error.code.startsWith('STORAGE_') : error instanceof SyntaxError;
  if (!isDamage) throw error;
  return undefined;
}

async function formsOf(tx: Transaction, head: Head): Promise<FormResult[]> {
  const { workflowHash, earlierHashes } = head.summary;
  const graphs = await Promise.all([...hashesOf(head.summary)].map((hash) => loadGraph(tx, hash)));
  if (!graphs.some(hasScores)) return [];
  const versions = earlierHashes ? await loadState(tx, head) : { workflowHash };
  const findings = findingsIn(await readHistory(tx, head.id), (visit) => {
    const asked = versionOf(versions, visit);
    return graphs.find(({ hash }) => hash === asked)?.nodes.get(visit.nodeId)?.def;
  });
  return findings
    .filter(({ isRepeat }) => !isRepeat)
    .map(({ visit, score, unit, checklists }) => ({
      workflowHash: versionOf(versions, visit),
      nodeId: visit.nodeId,
      score,
      unit,
      checklists: checklists.map(({ field, answer }) => ({ name: field.name, results: answer.results })),
    }));
}

async function resultsOf(tx: Transaction, head: Head, languages: Wanted | undefined): Promise<InstanceResults> {
  const { id, status, good, createdAt, steps } = inLanguage(head.summary, languages);
  return { id, status, good, createdAt, steps, forms: await formsOf(tx, head).catch(ignoreDamage) };
}

async function valuesOf(tx: Transaction, head: Head | undefined, keys: readonly string[]): Promise<JsonObject> {
  const state = head && (await loadState(tx, head).catch(ignoreDamage));
  return state ? Object.fromEntries(keys.map((key) => [key, getOwn(state.context, key) ?? null])) : {};
}

export function reportsApi(database: Database): ReportsApi {
  return {
    async listResults(query, languages) {
      const search = await searchFor(database, 'instances', query.search);
      return database.read(async (tx) => {
        const { items, next } = await readInstances(tx, query, search);
        return { items: await Promise.all(items.map((head) => resultsOf(tx, head, languages))), next };
      });
    },

    getValues: (ids, keys) =>
      database.read(async (tx) =>
        Promise.all((await tx.tables.heads.getMany(ids)).map((head) => valuesOf(tx, head, keys))),
      ),
  };
}
