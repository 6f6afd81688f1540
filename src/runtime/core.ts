// The runtime as the engine's worker needs it: failures stay facts, and no value is copied on its way in or out.
import { ActionTypes } from '../actions/action-types.js';
import type { Actions } from '../actions/action.js';
import type { Api } from '../protocol/api.js';
import type { Change } from '../protocol/change.js';
import { deviceApi } from './api/device.js';
import { inboxApi } from './api/inbox.js';
import { instanceListApi } from './api/instance-list.js';
import { environmentOf, type EnvironmentOptions } from './environment.js';
import { createExchange } from './exchange/index.js';
import { Timers } from './host/timers.js';
import { createLinks } from './links/index.js';
import { createLists } from './lists/index.js';
import { OnDemand } from './on-demand.js';
import { createReports } from './reports/index.js';
import { onDemandSchedules } from './schedules/index.js';
import { freeArrivals } from './store/arrivals.js';
import { Database } from './store/database.js';
import type { Store } from './store/store.js';
import { type LoadTeam, onDemandTeam } from './team.js';

export interface CoreOptions extends EnvironmentOptions {
  readonly store: Store;
  /** The host's own action types, which join the built-in ones. */
  readonly actions?: Actions | ActionTypes | undefined;
  readonly team?: LoadTeam | undefined;
}

export interface Core {
  readonly api: Api;
  readonly database: Database;
  /** Hears of every commit to the store, by this runtime or a peer. Returns the way to stop. */
  subscribe(listener: (change: Change) => void): () => void;
  /** Resolves once no timer is due and no action is running. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

/** How long a peer has to fire a timer that it has just set, before this runtime looks for it. */
const PEER_GRACE = 1000;

/**
 * Begins at once with the timers and actions that the store holds. Any number of runtimes may share a store that has
 * `peers`: none leads, and each transaction reads what it changes.
 */
export function createCore(options: CoreOptions): Core {
  const actions = options.actions instanceof ActionTypes ? options.actions : new ActionTypes(options.actions);
  const listeners = new Set<(change: Change) => void>();
  const database: Database = new Database(options.store, environmentOf(options, actions), {
    committed({ topics, opened, notices, due }) {
      publish({ topics: [...topics], opened, notices });
      timers.expect(due);
      if (topics.has('outbox')) onDemand.runOutbox('pump');
      if (topics.has('editions')) void schedules.sweep();
    },
    // Screens that load again and forms that save again learn what has happened, before the person types any more.
    displaced: () => publish({ topics: ['instances', 'removed-drafts', 'storage'], opened: [], notices: [] }),
  });
  const onDemand = new OnDemand(database);
  const team = onDemandTeam(database, options.team);
  const schedules = onDemandSchedules(database, () => teamCalls.syncTeam());
  const timers = new Timers(database, async (ids) => (await onDemand.load()).fireTimers(ids));

  function tell(change: Change): void {
    // A listener that throws must not make a committed call fail.
    for (const listener of listeners) queueMicrotask(() => listeners.has(listener) && listener(change));
  }

  function publish(news: Omit<Change, 'id'>): void {
    const change = { id: database.newId(), ...news };
    database.peers.announce(change, hearPeer);
    team.notice(change, false);
    tell(change);
  }

  /** The peer that set a timer or queued an action may end before it gets to it. */
  function hearPeer(change: Change): void {
    if (change.topics.includes('instances')) timers.expect(database.now() + PEER_GRACE);
    if (change.topics.includes('outbox')) onDemand.runOutbox('pump');
    if (change.topics.includes('editions')) void schedules.sweep();
    team.notice(change, true);
    tell(change);
  }

  /** Resolves once the first of the due timers have fired; any more follow by themselves. */
  async function wake(): Promise<void> {
    // If storage is failing, the next call that a person makes will say so.
    await Promise.all([timers.sweep(), database.checkCounts().catch(() => undefined)]);
    resume();
    void schedules.sweep();
  }

  function resume(): void {
    onDemand.runOutbox('resume');
    team.wake();
  }

  const stops = [database.peers.listen(hearPeer), database.network.onOnline?.(resume)];
  // Bytes that an interrupted import had stored ahead are freed at the next start.
  const starting = wake()
    .then(() => freeArrivals(database))
    .catch(() => undefined);
  const calls = onDemand.calls();
  const teamCalls: ReturnType<typeof team.calls> = team.calls(calls);
  let closing: Promise<void> | undefined;

  return {
    database,
    api: {
      ...calls,
      ...teamCalls,
      ...inboxApi(database),
      ...instanceListApi(database),
      ...deviceApi(database, wake),
      ...createLists(database),
      ...createReports(database),
      ...schedules.api,
      ...createExchange(database),
      ...createLinks(database),
    },

    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },

    async idle() {
      await starting;
      await schedules.sweep();
      // A timer may queue an action, and an action's result may set a timer that is due at once.
      do await onDemand.outboxIdle();
      while (await timers.sweep());
    },

    close() {
      closing ??= (async () => {
        for (const stop of stops) stop?.();
        onDemand.close();
        await team.close();
        await database.close();
        listeners.clear();
      })();
      return closing;
    },
  };
}
