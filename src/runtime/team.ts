// Stands in for `src/team`, which loads only on a device that is in a team or is asked to join one.
import { fact } from '../messages/fact.js';
import type { Api } from '../protocol/api.js';
import type { Change } from '../protocol/change.js';
import type { TeamApi } from '../protocol/team.js';
import type { Database } from './store/database.js';
import { HostError } from './store/failure.js';

export interface TeamService {
  readonly api: TeamApi;
  /** Hears of every commit. */
  notice(change: Change, isPeers: boolean): void;
  /** The page is back in view, or the network is back. */
  wake(): void;
  /** Shares what has just been published, if it is the team's. */
  published(): Promise<void>;
  fetchAttachment(hash: string): Promise<Uint8Array<ArrayBuffer> | undefined>;
  close(): Promise<void>;
}

/** As in `() => import('anabranch-flow/team')`. */
export type LoadTeam = () => Promise<{ createTeam(database: Database): TeamService }>;

type Calls = TeamApi & Pick<Api, 'getAttachment' | 'publishWorkflow'>;

export function onDemandTeam(database: Database, loadTeam: LoadTeam | undefined) {
  let service: TeamService | undefined;
  let loading: Promise<TeamService> | undefined;
  let isClosed = false;

  function load(): Promise<TeamService> {
    if (!loadTeam) throw new HostError('NOT_ALLOWED', fact('team.notGiven'));
    loading ??= loadTeam().then((module) => {
      if (isClosed) throw new HostError('UNAVAILABLE', fact('runtime.closed'));
      return (service = module.createTeam(database));
    });
    loading.catch(() => (loading = undefined));
    return loading;
  }

  const ifInTeam = async () =>
    service ?? (loadTeam && (await database.read((tx) => tx.readSettings())).team !== undefined ? load() : undefined);
  const forward = <Name extends keyof TeamApi>(name: Name) =>
    (async (...args: unknown[]): Promise<unknown> =>
      Reflect.apply((await load()).api[name], undefined, args)) as TeamApi[Name];
  // If this fails, the next call about the team says why.
  const wake = () => (service ? service.wake() : void ifInTeam().catch(() => undefined));

  return {
    wake,
    notice(change: Change, isPeers: boolean) {
      if (service) service.notice(change, isPeers);
      else if (change.topics.includes('team')) wake();
    },
    calls: (own: Omit<Calls, keyof TeamApi>): Calls => ({
      getTeamStatus: async () => (await ifInTeam())?.api.getTeamStatus(),
      getTeam: async () => (await ifInTeam())?.api.getTeam(),
      syncTeam: async () => (await ifInTeam())?.api.syncTeam(),
      previewTeamCode: forward('previewTeamCode'),
      joinTeam: forward('joinTeam'),
      leaveTeam: forward('leaveTeam'),
      inviteToTeam: forward('inviteToTeam'),
      editRoster: forward('editRoster'),
      shareWorkflow: forward('shareWorkflow'),
      getAttachment: async (hash) =>
        (await own.getAttachment(hash)) ??
        (await (await ifInTeam())?.fetchAttachment(hash)) ??
        (service && own.getAttachment(hash)),
      async publishWorkflow(...args) {
        const definition = await own.publishWorkflow(...args);
        // It is published whatever happens here, and the team's next pass shares it.
        await service?.published().catch(() => undefined);
        return definition;
      },
    }),
    async close() {
      isClosed = true;
      await service?.close();
    },
  };
}
