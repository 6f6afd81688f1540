import { actionOf } from '../../actions/built-in.js';
import { webOrigin } from '../../actions/send.js';
import { fact } from '../../messages/fact.js';
import type { ActionsApi, Outbox, OutboxItem } from '../../protocol/actions.js';
import { inLanguage } from '../../workflow/texts/languages.js';
import type { Database } from '../store/database.js';
import { LOCAL, listQueues, missingTypeOf, queueOf } from '../store/effects.js';
import { HostError } from '../store/failure.js';
import { within } from '../store/ranges.js';
import type { EffectRow } from '../store/schema.js';
import type { Transaction } from '../store/transaction.js';

const SHOWN = 100;

const isOrigin = (queue: string) => queue !== LOCAL && missingTypeOf(queue) === undefined;

export function actionsApi(database: Database): ActionsApi {
  const { actions, network } = database;

  function itemOf(row: EffectRow, allowed: readonly string[], now: number): OutboxItem {
    const { instanceId, visit, instanceTitle, stepName, actionType, attempt, queuedAt } = row;
    const isRunning = row.leasedUntil > now;
    const queue = isRunning ? row.origin : queueOf(actions, row);
    const statusOf = (): OutboxItem['status'] => {
      if (isRunning) return 'running';
      if (queue === LOCAL) return 'queued';
      if (!isOrigin(queue)) return 'missing-type';
      if (!allowed.includes(queue)) return 'not-allowed';
      if (!network.isOnline()) return 'offline';
      return row.unreachable ? 'unreachable' : 'queued';
    };
    const origin = isOrigin(queue) ? queue : undefined;
    return { instanceId, visit, instanceTitle, stepName, actionType, attempt, queuedAt, origin, status: statusOf() };
  }

  async function readOutbox(tx: Transaction, instanceId: string | undefined): Promise<Outbox> {
    const [rows, { origins: allowed }, queues] = await Promise.all([
      tx.tables.effects.rows({ ...(instanceId !== undefined && within(instanceId)), limit: SHOWN }),
      tx.readSettings(),
      instanceId === undefined ? listQueues(tx) : [],
    ]);
    const items = rows.sort((a, b) => a.queuedAt - b.queuedAt).map((row) => itemOf(row, allowed, tx.device.now));
    const origins = new Set([...queues.filter(isOrigin), ...items.flatMap(({ origin }) => origin ?? [])]);
    const types = [...queues.flatMap((queue) => missingTypeOf(queue) ?? []), ...items.map((item) => item.actionType)];
    const missingTypes = [...new Set(types)].filter((type) => !actionOf(actions, type));
    return {
      items,
      allowed,
      requested: [...origins].filter((origin) => !allowed.includes(origin)),
      ...(missingTypes.length > 0 && { missingTypes }),
      ...(actions.fault !== undefined && { moduleFault: actions.fault }),
    };
  }

  async function setAllowed(address: string, allowed: boolean): Promise<void> {
    const origin = webOrigin(address);
    if (!origin) throw new HostError('INVALID_COMMAND', fact('action.wrongAddress'));
    await database.write(async (tx) => {
      await tx.changeSettings(({ origins }) => {
        const others = origins.filter((other) => other !== origin);
        return { origins: allowed ? [...others, origin].sort() : others };
      });
      tx.touch('outbox');
    });
  }

  return {
    async getOutbox(instanceId) {
      const read = () => database.read((tx) => readOutbox(tx, instanceId));
      // An instance's page need not wait for the host's module if it has no use for it.
      const early = instanceId === undefined ? undefined : await read();
      if (early && !early.missingTypes) return early;
      await actions.ready;
      return read();
    },

    async listActionTypes() {
      await actions.ready;
      return [...actions.own].map(([type, { label = type, description, inputs = [] }]) => ({
        type,
        label,
        description,
        inputs,
      }));
    },

    allowOrigin: (address) => setAllowed(address, true),

    revokeOrigin: (address) => setAllowed(address, false),

    async listNotices(languages) {
      const rows = await database.read(({ tables }) =>
        tables.notices.rows({ index: 'at', reverse: true, limit: SHOWN }),
      );
      return rows.map((notice) => inLanguage(notice, languages));
    },

    dismissNotice: ({ instanceId, visit }) =>
      database.write(async (tx) => {
        tx.send(tx.tables.notices.delete([instanceId, visit]));
        tx.touch('notices');
      }),
  };
}
