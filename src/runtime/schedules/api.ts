import { fact } from '../../messages/fact.js';
import type { SchedulesApi } from '../../protocol/schedules.js';
import { checkPerson, checkValues } from '../api/check-request.js';
import { commitChecked, requireId } from '../api/commit.js';
import { checkLimits } from '../api/limits.js';
import type { Database } from '../store/database.js';
import { listDue, listOccurrences } from './listing.js';
import { describeSchedule, saveSchedule } from './save.js';
import { getOccurrence, startOccurrence } from './start.js';
import { readSchedules } from './stored.js';
import { type SyncTeam, Watch } from './watch.js';

export function createSchedules(database: Database, syncTeam: SyncTeam): { api: SchedulesApi; watch: Watch } {
  const watch = new Watch(database, syncTeam);
  const api: SchedulesApi = {
    listSchedules: (workflowId) =>
      database.read(async (tx) => {
        const stored = (await readSchedules(tx)).filter(
          ({ latest }) => workflowId === undefined || latest.plan.workflowId === workflowId,
        );
        const schedules = await Promise.all(stored.map((schedule) => describeSchedule(tx, schedule)));
        return schedules
          .map((schedule) => {
            const cause = watch.faults.get(schedule.id);
            return { ...schedule, problem: schedule.problem ?? (cause && fact('schedule.notStarted', { cause })) };
          })
          .sort((a, b) => a.name.localeCompare(b.name));
      }),

    async saveSchedule(change) {
      requireId(change);
      checkPerson(change);
      return database.write((tx) => saveSchedule(tx, change));
    },

    listOccurrences: (query) => database.read((tx) => listOccurrences(tx, query)),
    listDue: ({ limit = 5, ...filter } = {}) => database.read((tx) => listDue(tx, filter, limit)),
    getOccurrence: (occurrence) => database.read((tx) => getOccurrence(tx, occurrence)),

    async startOccurrence(request, languages) {
      requireId(request);
      checkLimits(request);
      checkPerson(request);
      checkValues('inputs', request.inputs ?? {});
      await database.actions.ready;
      return commitChecked(database, (tx) => startOccurrence(tx, request, languages));
    },
  };
  return { api, watch };
}
