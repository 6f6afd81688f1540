// Stands in for the code of schedules, which loads only on a device that has one or is asked to make one.
import type { SchedulesApi } from '../../protocol/schedules.js';
import type { Database } from '../store/database.js';
import { within } from '../store/ranges.js';
import type { createSchedules } from './api.js';
import type { SyncTeam } from './watch.js';

export function onDemandSchedules(database: Database, syncTeam: SyncTeam) {
  let loading: Promise<ReturnType<typeof createSchedules>> | undefined;

  function load() {
    loading ??= import('./api.js').then((module) => module.createSchedules(database, syncTeam));
    loading.catch(() => (loading = undefined));
    return loading;
  }

  const ifAny = async () =>
    loading ??
    ((await database.read(({ tables }) => tables.editions.count(within('schedule')))) > 0 ? load() : undefined);

  const api: SchedulesApi = {
    listSchedules: async (...args) => (await ifAny())?.api.listSchedules(...args) ?? [],
    listDue: async (...args) => (await ifAny())?.api.listDue(...args) ?? { dates: [], missed: [], problems: [] },
    saveSchedule: async (...args) => (await load()).api.saveSchedule(...args),
    listOccurrences: async (...args) => (await load()).api.listOccurrences(...args),
    getOccurrence: async (...args) => (await load()).api.getOccurrence(...args),
    startOccurrence: async (...args) => (await load()).api.startOccurrence(...args),
  };
  return {
    api,
    /** Starts what is due to start by itself, and sets the next alarm. It never rejects. */
    sweep: (): Promise<unknown> =>
      ifAny().then(
        (schedules) => schedules?.watch.sweep(),
        () => undefined,
      ),
  };
}
