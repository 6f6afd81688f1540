// The outbox's rows: one for each token that awaits an effect, at home only.
import type { ActionTypes } from '../../actions/action-types.js';
import { actionOf } from '../../actions/built-in.js';
import { originOf } from '../../actions/attempt.js';
import type { Effect } from '../../engine/command.js';
import { fieldsOf } from '../../engine/queries.js';
import type { LoadedInstance } from './heads.js';
import { within } from './ranges.js';
import type { EffectRow } from './schema.js';
import type { Transaction } from './transaction.js';

/** The queue of the actions that stay on the device. */
export const LOCAL = '';
const MISSING = 'missing:';

export const queueForMissing = (actionType: string): string => MISSING + actionType;

/** The action type that a queue waits for, if it is a queue of that kind. */
export function missingTypeOf(queue: string): string | undefined {
  return queue.startsWith(MISSING) ? queue.slice(MISSING.length) : undefined;
}

/**
 * The queue that an effect waits in, which its row keeps as `origin`: the origin that it sends to, `LOCAL`, or one
 * for its action type if this device lacks that.
 */
export function queueOf(actions: ActionTypes, { actionType, inputs }: Effect): string {
  const action = actionOf(actions, actionType);
  return action ? (originOf(action, inputs) ?? LOCAL) : queueForMissing(actionType);
}

export function putEffect(tx: Transaction, row: EffectRow): void {
  tx.send(tx.tables.effects.put(row));
  tx.touch('outbox');
}

function describeEffect(tx: Transaction, { head, graph }: LoadedInstance, effect: Effect) {
  return {
    ...effect,
    instanceId: head.id,
    instanceTitle: head.summary.title,
    stepName: graph.nodes.get(effect.nodeId)?.name ?? effect.nodeId,
    outputs: fieldsOf(graph, effect.nodeId).map(({ name }) => name),
    origin: queueOf(tx.actions, effect),
  };
}

export function queueEffect(tx: Transaction, instance: LoadedInstance, effect: Effect): void {
  putEffect(tx, { ...describeEffect(tx, instance, effect), id: tx.newId(), queuedAt: tx.device.now, leasedUntil: 0 });
}

/** After a move to another version, a row names that version's step. It keeps its id and its lease. */
export function redescribeEffect(tx: Transaction, instance: LoadedInstance, row: EffectRow, effect: Effect): void {
  putEffect(tx, { ...row, ...describeEffect(tx, instance, effect) });
}

/** Ends a row's lease, and puts it in the queue where this runtime's action types place it. */
export function requeueEffect(tx: Transaction, row: EffectRow): void {
  putEffect(tx, { ...row, origin: queueOf(tx.actions, row), holder: undefined, leasedUntil: 0 });
}

export function dropEffect(tx: Transaction, instanceId: string, visit: string): void {
  tx.send(tx.tables.effects.delete([instanceId, visit]));
  tx.touch('outbox');
}

/** The rows of a queue that nobody is running, the oldest first. */
export function freeEffects(tx: Transaction, queue: string, limit?: number): Promise<EffectRow[]> {
  const range = { index: 'queue', from: [queue], below: [queue, tx.device.now, []] };
  return tx.tables.effects.rows(limit === undefined ? range : { ...range, limit });
}

/** Every queue but `LOCAL` that has rows. It reads one row of each, however many wait there. */
export async function listQueues({ tables }: Transaction): Promise<string[]> {
  const after = async (queue: string) =>
    (await tables.effects.rows({ index: 'queue', above: [queue, []], limit: 1 }))[0];
  const queues: string[] = [];
  for (let row = await after(LOCAL); row; row = await after(row.origin)) queues.push(row.origin);
  return queues;
}

/** Whether a runtime is running one of the instance's effects now. */
export async function hasEffectInFlight(tx: Transaction, instanceId: string): Promise<boolean> {
  const rows = await tx.tables.effects.rows(within(instanceId));
  return rows.some(({ leasedUntil }) => leasedUntil > tx.device.now);
}
