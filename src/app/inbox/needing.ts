import type { InstanceSummary } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import type { AppContext } from '../context.js';
import { isInTeam } from '../people.js';

/** How much of this kind the person at work should see to, of the `count` on the device, and the first instances that have it. */
export async function readNeeding(
  app: AppContext,
  attention: Attention,
  count: number,
  limit: number,
): Promise<{ readonly count: number; readonly items: readonly InstanceSummary[] }> {
  const own =
    isInTeam(app.people.value) && (await (await import('../team/attention.js')).needingInTeam(app, attention));
  if (!own) return { count, items: (await app.engine.listInstances({ attention, limit })).items };
  return { count: own.reduce((sum, instance) => sum + instance.attention[attention], 0), items: own.slice(0, limit) };
}
