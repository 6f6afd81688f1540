// An instance that Apitomy Flow, or the library, has run so far. It goes on with this device as its home.
import { adoptInstance } from '../../../engine/adopt.js';
import { Refused } from '../../../engine/refusal.js';
import type { JsonObject } from '../../../expression/json.js';
import { fact } from '../../../messages/fact.js';
import type { ImportItem } from '../../../protocol/import.js';
import { FileError } from '../../../snapshot/file-error.js';
import { adopt } from '../../../snapshot/home.js';
import { checkAdopted } from '../../../snapshot/pack.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { hashJson } from '../../../workflow/json.js';
import { firstEntry } from '../../store/log.js';
import { writeRecord } from '../../store/records.js';
import type { Transaction } from '../../store/transaction.js';
import { loadGraph } from '../../store/workflows.js';
import { choicesFor, type Importing, STARTED_HERE, type Taken, transact } from './importing.js';
import { blankItem } from './instances.js';
import { offer } from './offers.js';

/** `given` are the workflows that are imported with it. */
export async function importApitomy(
  content: JsonObject,
  given: readonly Graph[],
  taken: Taken,
  importing: Importing,
): Promise<ImportItem> {
  const source = hashJson(content);
  const key = `apitomy:${source}`;
  const chosen = choicesFor(importing, key);
  const imported = await transact<ImportItem>(importing, async (tx) => {
    const device = { ...tx.device, by: importing.options.by };
    const graphs = await candidates(tx, content, given);
    const adopted = (instance: JsonObject) => {
      const { graph, past } = adoptOnFirst(graphs, instance);
      return { graph, record: adopt(past, source, device) };
    };
    const holderOf = async (id: string) => {
      const first = (await firstEntry(tx, id))?.command;
      return first ? (first.type === 'adopt' ? first.source : STARTED_HERE) : taken.get(id);
    };

    const asItIs = adopted(content);
    const { id } = asItIs.record.state;
    const holder = await holderOf(id);
    const clashes = holder !== undefined && holder !== source;
    const parcel = clashes ? adopted({ ...content, id: `${id}-${source.slice(0, 8)}` }) : asItIs;
    const item = { ...blankItem(parcel), key };
    if ((await holderOf(item.id)) === source) {
      return { ...item, outcome: 'nothing-new', sentences: [fact('adopt.importedBefore')] };
    }

    const deleted = (await tx.tables.tombstones.get(item.id)) !== undefined;
    // An instance that began here may be this file's own source, and would then run twice.
    const offers = [
      ...(clashes ? [offer('keep-both', chosen, holder !== STARTED_HERE)] : []),
      ...(deleted ? [offer('revive', chosen)] : []),
    ];
    const changes = offers.every((each) => each.taken);
    if (changes && importing.writes) await writeRecord(tx, parcel.graph, parcel.record);
    const sentences = [
      ...(clashes ? [fact('adopt.idTaken')] : []),
      ...(deleted ? [fact('merge.deletedHere')] : []),
      changes ? fact('adopt.goesOnHere') : fact('adopt.notImported'),
    ];
    return {
      ...item,
      outcome: clashes ? 'conflict' : deleted && !changes ? 'deleted' : 'new',
      changes,
      sentences,
      offers,
    };
  });
  if (imported.changes && imported.id !== undefined) taken.set(imported.id, source);
  return imported;
}

/** Apitomy Flow records no version, so every version is tried, the newest first. */
async function candidates(tx: Transaction, { workflowId }: JsonObject, given: readonly Graph[]): Promise<Graph[]> {
  if (typeof workflowId !== 'string') throw new FileError('DAMAGED', fact('file.badWorkflowId'));
  const versions = (await tx.tables.workflows.get(workflowId))?.versions.toReversed() ?? [];
  const stored = await Promise.all(versions.map(({ hash }) => loadGraph(tx, hash)));
  const graphs = [...given.filter(({ workflow }) => workflow.id === workflowId), ...stored];
  if (graphs.length > 0) return graphs;
  throw new FileError('MISSING_WORKFLOW', fact('file.needsWorkflow', { workflowId }));
}

/** The library's own documents already hold all that the engine needs, beside the members that Apitomy derives. */
function pastOf(graph: Graph, instance: JsonObject): unknown {
  if (instance.workflowHash === undefined) return adoptInstance(graph, instance);
  const { history, currentNodeId: _node, joinArrivals: _arrivals, ...state } = instance;
  return { state, history };
}

function adoptOnFirst(graphs: readonly Graph[], instance: JsonObject) {
  let fault: unknown;
  for (const graph of graphs) {
    try {
      return { graph, past: checkAdopted(graph, pastOf(graph, instance)) };
    } catch (error) {
      if (!(error instanceof Refused || error instanceof FileError)) throw error;
      fault ??= error;
    }
  }
  throw fault instanceof Refused ? new FileError('DOES_NOT_FIT', fault.fact) : fault;
}
