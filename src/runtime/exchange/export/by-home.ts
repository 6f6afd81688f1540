// A file shows all that is in it to whoever gets it, so instances of different homes never share one.
import type { HomeGroup } from '../../../protocol/exchange.js';
import type { Home } from '../../../snapshot/delivery.js';
import type { Database } from '../../store/database.js';
import { instanceNotFound } from '../../store/failure.js';
import type { Transaction } from '../../store/transaction.js';
import { readHome } from '../delivery.js';
import { inBatches } from '../stored.js';

async function locate(tx: Transaction, id: string) {
  const head = await tx.tables.heads.get(id);
  if (!head) throw instanceNotFound();
  const instance = { id, title: head.summary.title };
  if (head.summary.home) return { key: 'here', home: { place: 'here' } as const, instance };
  const home = await readHome(tx, head);
  // Nobody knows yet where a moving instance will be at home, nor which home a log that names no device has.
  const unknown = home.place === 'moving' || home.device === undefined;
  return { key: unknown ? `instance ${id}` : `device ${home.device}`, home, instance };
}

export async function groupByHome(database: Database, ids: readonly string[]): Promise<HomeGroup[]> {
  const groups = new Map<string, { home: Home; instances: HomeGroup['instances'][number][] }>();
  for (const [batch] of inBatches([...new Set(ids)])) {
    for (const { key, home, instance } of await database.read((tx) => Promise.all(batch.map((id) => locate(tx, id))))) {
      if (!groups.get(key)?.instances.push(instance)) groups.set(key, { home, instances: [instance] });
    }
  }
  return [...groups.values()];
}
