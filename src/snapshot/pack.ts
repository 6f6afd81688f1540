// Instances as they are written in a snapshot or a backup, and the checks that they pass on the way in.
import type { Json } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { compileWorkflow } from '../workflow/compile.js';
import type { Graph } from '../workflow/graph/graph.js';
import { copyJson, hashJson } from '../workflow/json.js';
import { errorsIn } from '../workflow/problems.js';
import { beginsLog } from './commands.js';
import { receivedIds } from './delivery.js';
import { FileError } from './file-error.js';
import { findMisfit, misfit } from './fit.js';
import { byLamport, follow, hashEntry, NEW_CUSTODY } from './log.js';
import type { Custody, InstanceRecord, Sender } from './record.js';
import { checkShape } from './schema/basics.js';
import type { PackedDraft } from './schema/draft.js';
import { backupInstanceSchema, type PackedInstance, pastSchema } from './schema/instance.js';
import type { IssuedLink } from './schema/link.js';

/** An instance with what travels beside it. */
export interface Parcel {
  readonly graph: Graph;
  /** The versions that it was on before, which its history is read under. */
  readonly earlier?: readonly Graph[] | undefined;
  readonly record: InstanceRecord;
  readonly drafts: readonly PackedDraft[];
  /** The private keys of its links, in a move or a backup. */
  readonly links?: readonly IssuedLink[] | undefined;
  /** It was exported as a move, and so is meant for its next home. */
  readonly move?: boolean | undefined;
  /** Who writes it, in a snapshot of an instance that has attachments. Once read, it is among the custody's `senders`. */
  readonly sender?: Sender | undefined;
}

/** Every version that these instances have been on. */
export function graphsOf(parcels: readonly Pick<Parcel, 'graph' | 'earlier'>[]): Graph[] {
  return parcels.flatMap(({ graph, earlier = [] }) => [...earlier, graph]);
}

/** Graphs by the hash of their definition, so that many files or parts compile each once. */
export type Graphs = Map<string, Graph>;

export function packInstance({ record, drafts, links = [], move, sender }: Parcel, now: number) {
  const { custody, state, history, log, pending } = record;
  const news = custody.role === 'home' ? (sender?.at ?? now) : custody.news;
  const received = receivedIds(record);
  return {
    state,
    history,
    log,
    pending,
    headProof: custody.headProof,
    news,
    move,
    sender,
    ...(received.length > 0 && { received }),
    ...(drafts.length > 0 && { drafts }),
    ...(links.length > 0 && { links }),
  };
}

/** A preview and its import read the same files, and files that come one after another are often of one workflow. */
let lastCompiled: Graph | undefined;

export function unpackWorkflow(definition: Json, graphs: Graphs): Graph {
  const hash = hashJson(definition);
  const graph = graphs.get(hash) ?? (lastCompiled?.hash === hash ? lastCompiled : compileOrRefuse(definition));
  graphs.set(graph.hash, graph);
  lastCompiled = graph;
  return graph;
}

function compileOrRefuse(definition: Json): Graph {
  const { graph, problems } = compileWorkflow(definition);
  if (!graph) {
    const errors = errorsIn(problems);
    const first = errors[0]?.message ?? '';
    throw new FileError('INVALID_WORKFLOW', fact('file.invalidWorkflow', { errors: errors.length, first }), errors);
  }
  return graph;
}

/** A file's record is always a copy, and its epoch and head are worked out from its log. */
export function unpackInstance(packed: PackedInstance, graphs: Graphs): Parcel {
  const { state, history, log, headProof, news, received, sender, move, links, drafts = [] } = packed;
  const find = (hash: string) => {
    const found = graphs.get(hash);
    if (!found) throw doesNotFit(misfit('noWorkflow'));
    if (found.workflow.id !== state.workflowId) throw doesNotFit(misfit('otherWorkflow'));
    return found;
  };
  const graph = find(state.workflowHash);
  const earlier = state.versions?.map(({ hash }) => find(hash));
  const fault = findMisfit(graph, state, history);
  if (fault) throw doesNotFit(fault);
  const chain = checkLog(packed);
  const pending = packed.pending.toSorted(byLamport);
  const clock = Math.max(chain.clock, pending.at(-1)?.clock ?? 0);
  const custody: Custody = {
    ...chain,
    role: 'copy',
    ...(headProof && { headProof }),
    clock,
    news,
    pending: pending.length,
    received,
    senders: sender && [sender],
  };
  return { graph, earlier, record: { custody, state, history, log, pending }, drafts, links, move };
}

/** A backup also keeps what only its own device knows of an instance. */
export function packBackedUp(parcel: Parcel, now: number) {
  const { role, notices } = parcel.record.custody;
  return { ...packInstance(parcel, now), ...(role === 'home' && { home: true }), notices };
}

export function unpackBackedUp(packed: unknown, graphs: Graphs) {
  checkShape(backupInstanceSchema, packed);
  const { record, ...parcel } = unpackInstance(packed, graphs);
  const custody = { ...record.custody, notices: packed.notices ?? [] };
  return { parcel: { ...parcel, record: { ...record, custody } }, home: packed.home === true };
}

/** Holds an instance from another engine to what a snapshot of it will be held to. */
export function checkAdopted(graph: Graph, adopted: unknown): Pick<InstanceRecord, 'state' | 'history'> {
  const past = copyJson(adopted);
  checkShape(pastSchema, past);
  const fault = findMisfit(graph, past.state, past.history);
  if (fault) throw doesNotFit(fault);
  return past;
}

function checkLog({ state, log }: PackedInstance): Custody {
  let custody = NEW_CUSTODY;
  for (const entry of log) {
    const { command } = entry;
    if (entry.n !== custody.length || entry.hash !== hashEntry(custody.head, entry)) {
      throw doesNotFit(fact('misfit.log', { entry: custody.length + 1 }));
    }
    if (beginsLog(command) !== (entry.n === 0) || (command.type === 'start' && command.instanceId !== state.id)) {
      throw doesNotFit(misfit('logWithoutStart'));
    }
    custody = follow(custody, entry);
  }
  if (new Set(log.map(({ command }) => command.id)).size < log.length) throw doesNotFit(misfit('repeatedCommand'));
  return custody;
}

function doesNotFit(fault: Message): FileError {
  return new FileError('DOES_NOT_FIT', fault);
}
