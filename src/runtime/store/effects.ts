// The outbox's rows: one for each token that awaits an effect, at home only.
import type { Effect } from '../../engine/command.js';
import { fieldsOf } from '../../engine/queries.js';
import { ACTIONS } from '../actions/registry.js';
import type { Instance } from './heads.js';
import { type EffectRow, under } from './schema.js';
import type { Transaction } from './transaction.js';

export function queueEffect(tx: Transaction, { head, graph }: Instance, effect: Effect): void {
  const row: EffectRow = {
    ...effect,
    id: crypto.randomUUID(),
    instanceId: head.id,
    instanceTitle: head.summary.title,
    stepName: graph.nodes.get(effect.nodeId)?.name ?? effect.nodeId,
    outputs: fieldsOf(graph, effect.nodeId).map(({ name }) => name),
    origin: ACTIONS.get(effect.actionType)?.originOf?.(effect.inputs) ?? '',
    queuedAt: tx.device.now,
    leasedUntil: 0,
  };
  tx.send(tx.tables.effects.put(row));
  tx.touch('outbox');
}

export function dropEffect(tx: Transaction, instanceId: string, visit: string): void {
  tx.send(tx.tables.effects.delete([instanceId, visit]));
  tx.touch('outbox');
}

/** Whether a worker is running one of the instance's effects now. */
export async function hasEffectInFlight(tx: Transaction, instanceId: string): Promise<boolean> {
  const rows = await under(tx.tables.effects, instanceId).toArray();
  return rows.some(({ leasedUntil }) => leasedUntil > tx.device.now);
}
