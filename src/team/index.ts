// `anabranch-flow/team`. Importing it has no effect: give it to `createRuntime` as `team`.
import type { Database } from '../runtime/store/database.js';
import type { TeamService } from '../runtime/team.js';
import { Service } from './service.js';

export function createTeam(database: Database): TeamService {
  return new Service(database);
}
