// One leased effect, from the record that its request leaves to the command that brings its result.
import { type Action, ActionError, type AttachmentReader } from '../../actions/action.js';
import { type Attempted, attempt } from '../../actions/attempt.js';
import { isReachable } from '../../actions/send.js';
import { giverOf } from '../../engine/commands/table.js';
import { isVisit } from '../../engine/history.js';
import type { ExecutorCall } from '../../engine/library/options.js';
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { inEachLanguage } from '../../workflow/texts/dictionary.js';
import type { Database } from '../store/database.js';
import { LOCAL, requeueEffect } from '../store/effects.js';
import { refused } from '../store/failure.js';
import { findInstance, type LoadedInstance } from '../store/heads.js';
import { readEntries } from '../store/history.js';
import { within } from '../store/ranges.js';
import type { EffectRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';
import { catchUp, perform, stamp } from './commands.js';

interface Supervision {
  /** Once it has aborted, nothing more is stored. */
  readonly stop: AbortSignal;
  /** The network leads nowhere. That is no fault of the request, which is queued again and uses no attempt. */
  readonly onUnreachable: () => void;
}

export async function runEffect(
  database: Database,
  row: EffectRow,
  action: Action,
  supervision: Supervision,
): Promise<void> {
  const { stop, onUnreachable } = supervision;
  const call = await database.write(async (tx) => {
    const wanted = await stillWanted(tx, row);
    if (wanted) await recordDispatch(tx, wanted.instance, row);
    return wanted && callFor(wanted.instance, wanted.row);
  });
  if (!call || stop.aborted) return;
  const { network } = database;
  const { fetch } = network;
  const origin = row.origin === LOCAL ? undefined : row.origin;
  const attempted = await attempt(action, call, { fetch, origin, readAttachment: attachmentReader(database), stop });
  const leadsNowhere = attempted.isUnanswered && !(network.isOnline() && (await isReachable(fetch, row.origin, stop)));
  if (stop.aborted) return;
  if (leadsNowhere) onUnreachable();
  await database.write(async (tx) => {
    const wanted = await stillWanted(tx, row);
    if (!wanted) return;
    // A failure counts for nothing if another runtime has had to take the effect over.
    if (attempted.result.status === 'failed' && wanted.row.holder !== row.holder) return;
    if (leadsNowhere) requeueEffect(tx, { ...wanted.row, unreachable: true });
    else await report(tx, wanted.instance, row, attempted);
  });
}

function callFor({ graph }: LoadedInstance, row: EffectRow): ExecutorCall | undefined {
  const { instanceId, nodeId, inputs, visit, key = visit } = row;
  const node = graph.nodes.get(nodeId)?.def;
  if (node?.type !== 'action') return undefined;
  return { instanceId, node, config: node.config ?? {}, inputs, visitId: visit, key, attempt: row.attempt };
}

/**
 * The store keeps the bytes of all instances by their hash, and a workflow or a server's reply can spell out any hash.
 * So an action gets only the attachments that came with a person's command to its own instance.
 */
function attachmentReader(database: Database): AttachmentReader {
  let attached: ReadonlySet<string> | undefined;
  return async ({ hash, name }, instanceId) => {
    attached ??= await database.read((tx) => attachedTo(tx, instanceId));
    if (!attached.has(hash)) throw new ActionError(fact('action.notHeld', { name }));
    return database.read(({ tables }) => tables.bytes.get(hash));
  };
}

async function attachedTo(tx: Transaction, instanceId: string): Promise<Set<string>> {
  const log = await tx.tables.log.rows(within(instanceId));
  const commands: object = log.map(({ command }) => command).filter((command) => giverOf(command) !== 'action');
  return new Set(attachmentsIn(commands as Json).map(({ hash }) => hash));
}

/** Fires due timers first, since one may close the step. */
async function stillWanted(tx: Transaction, { id, instanceId, visit }: EffectRow) {
  const found = await findInstance(tx, instanceId);
  const instance = found && (await catchUp(tx, found));
  const row = await tx.tables.effects.get([instanceId, visit]);
  return instance && row?.id === id ? { instance, row } : undefined;
}

/** Puts on the record that the request leaves the device, so that a later cancellation cannot hide it. */
async function recordDispatch(tx: Transaction, instance: LoadedInstance, { origin, visit }: EffectRow): Promise<void> {
  if (origin === LOCAL || instance.state.activeBranches.some(({ id, dispatched }) => id === visit && dispatched))
    return;
  await perform(tx, instance, stamp(tx, { type: 'dispatch', id: tx.newId(), visit }));
}

/** The engine has filled in a notice's translations, on its visit. */
async function translateNotice(
  tx: Transaction,
  { head, graph, state }: LoadedInstance,
  row: EffectRow,
  notice: NonNullable<Attempted['notice']>,
) {
  const token = head.summary.translated && state.activeBranches.find(({ id }) => id === row.visit);
  const [entry] = token ? await readEntries(tx, head.id, token.seq, 1) : [];
  const { title = row.stepName } = notice;
  const filled = entry && isVisit(entry) ? entry.translated : undefined;
  return inEachLanguage(graph.workflow, (say, tag) => ({
    instanceTitle: head.summary.translated?.[tag]?.title ?? row.instanceTitle,
    title: filled?.[tag]?.title ?? (title === row.stepName ? say(title, row.nodeId) : title),
    message: filled?.[tag]?.body ?? notice.message,
  }));
}

async function report(
  tx: Transaction,
  instance: LoadedInstance,
  row: EffectRow,
  { result, notice }: Attempted,
): Promise<void> {
  const { id, instanceId, instanceTitle, visit, stepName } = row;
  const inEach = notice && (await translateNotice(tx, instance, row, notice));
  const taken = await perform(tx, instance, stamp(tx, { type: 'result', id, visit, attempt: row.attempt, result }));
  if ('refusal' in taken) {
    if (result.status === 'failed') throw refused(taken.refusal);
    await report(tx, instance, row, { result: { status: 'failed', error: taken.refusal.message } });
  } else if (notice) {
    const { title = stepName, message } = notice;
    const stored = { instanceId, visit, instanceTitle, title, message, at: tx.device.now, ...inEach };
    tx.send(tx.tables.notices.put(stored));
    tx.news.notices.push(stored);
    tx.touch('notices');
  }
}
