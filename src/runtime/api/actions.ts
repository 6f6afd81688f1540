import type { ActionsApi, OutboxItem } from '../../protocol/actions.js';
import { webOrigin } from '../actions/send.js';
import type { Database } from '../store/database.js';
import { HostError } from '../store/failure.js';
import { type EffectRow, under } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';

const SHOWN = 100;

function statusOf(row: EffectRow, allowed: readonly string[], now: number): OutboxItem['status'] {
  const { origin, leasedUntil, unreachable } = row;
  if (leasedUntil > now) return 'running';
  if (origin === '') return 'queued';
  if (!allowed.includes(origin)) return 'not-allowed';
  if (!navigator.onLine) return 'offline';
  return unreachable ? 'unreachable' : 'queued';
}

/** Reads one row for each origin, however many wait for it. */
async function queuedOrigins({ tables }: Transaction): Promise<string[]> {
  const after = (origin: string) => tables.effects.where('[origin+leasedUntil+queuedAt]').above([origin, []]).first();
  const origins: string[] = [];
  for (let row = await after(''); row; row = await after(row.origin)) origins.push(row.origin);
  return origins;
}

export function actionsApi(database: Database): ActionsApi {
  async function setAllowed(address: string, allowed: boolean): Promise<void> {
    const origin = webOrigin(address.trim());
    if (!origin) throw new HostError('INVALID_COMMAND', 'Give a whole address, such as https://example.org.');
    await database.write(async (tx) => {
      await tx.changeSettings(({ origins }) => {
        const others = origins.filter((other) => other !== origin);
        return { origins: allowed ? [...others, origin].sort() : others };
      });
      tx.touch('outbox');
    });
  }

  return {
    getOutbox: (instanceId) =>
      database.read(async (tx) => {
        const { effects } = tx.tables;
        const [rows, { origins: allowed }] = await Promise.all([
          (instanceId === undefined ? effects : under(effects, instanceId)).limit(SHOWN).toArray(),
          tx.readSettings(),
        ]);
        const queued = instanceId === undefined ? await queuedOrigins(tx) : new Set(rows.map(({ origin }) => origin));
        const items = rows
          .sort((a, b) => a.queuedAt - b.queuedAt)
          .map((row) => ({
            instanceId: row.instanceId,
            visit: row.visit,
            instanceTitle: row.instanceTitle,
            stepName: row.stepName,
            actionType: row.actionType,
            attempt: row.attempt,
            queuedAt: row.queuedAt,
            origin: row.origin || undefined,
            status: statusOf(row, allowed, tx.device.now),
          }));
        return {
          items,
          allowed,
          requested: [...queued].filter((origin) => origin !== '' && !allowed.includes(origin)),
        };
      }),

    listActionTypes: () => Promise.resolve([]),

    allowOrigin: (address) => setAllowed(address, true),

    revokeOrigin: (address) => setAllowed(address, false),

    listNotices: () => database.read(({ tables }) => tables.notices.orderBy('at').reverse().limit(SHOWN).toArray()),

    dismissNotice: ({ instanceId, visit }) =>
      database.write(async (tx) => {
        tx.send(tx.tables.notices.delete([instanceId, visit]));
        tx.touch('notices');
      }),
  };
}
