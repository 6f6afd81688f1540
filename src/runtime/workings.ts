// All that needs the engine, a compiled workflow or an expression. The inbox needs none, so this loads on first use.
import { actionsApi } from './api/actions.js';
import { commandsApi } from './api/commands.js';
import { draftsApi } from './api/drafts.js';
import { earlierApi } from './api/earlier.js';
import { instancesApi } from './api/instances.js';
import { migrationApi } from './api/migration.js';
import { tasksApi } from './api/tasks.js';
import { workflowsApi } from './api/workflows.js';
import { fireTimers } from './host/fire-timers.js';
import { Outbox } from './host/outbox.js';
import type { Database } from './store/database.js';

export function createWorkings(database: Database) {
  return {
    api: {
      ...workflowsApi(database),
      ...commandsApi(database),
      ...migrationApi(database),
      ...tasksApi(database),
      ...draftsApi(database),
      ...earlierApi(database),
      ...instancesApi(database),
      ...actionsApi(database),
    },
    outbox: new Outbox(database, database.lifeline),
    fireTimers: (instanceIds: readonly string[]) => fireTimers(database, instanceIds),
  };
}

export type Workings = ReturnType<typeof createWorkings>;
