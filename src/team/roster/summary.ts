import type { Team, TeamRefusal } from '../../protocol/team.js';
import type { Roster } from '../../snapshot/roster-types.js';
import type { Heard } from '../rows.js';
import { RECOVERY } from './entries.js';
import type { RosterState } from './state.js';

const devicesOf = (state: RosterState) => [...state.devices.values()].filter(({ id }) => id !== RECOVERY);

/** The roster as the merge reads it. */
export function summarise(team: string, state: RosterState, outward: readonly string[] | undefined): Roster {
  return {
    team,
    lists: [...new Set([...state.editions.values()].flatMap(({ kind, id }) => (kind === 'list' ? id : [])))],
    people: state.livePeople(),
    office: state.office,
    outward: state.office === undefined ? undefined : outward,
    workflows: [...state.shared].map((id) => ({ id, versions: state.versions.get(id) ?? [] })),
    devices: devicesOf(state).map((device) => ({
      id: device.id,
      key: device.signing,
      people: state.peopleOf(device),
      removedAfter: device.removed?.after,
      wasOffice: device.wasOffice,
    })),
  };
}

/** The roster as a screen reads it. */
export function describeRoster(
  state: RosterState,
  now: number,
  heard: ReadonlyMap<string, Heard> | undefined,
  refusals: readonly TeamRefusal[] = [],
): Omit<Team, 'id' | 'url' | 'thisDevice'> {
  const open = [...state.invitations.values()].filter((each) => !each.usedBy && !each.revoked && each.expiresAt > now);
  return {
    name: state.name,
    office: state.office,
    people: state.livePeople(),
    devices: devicesOf(state).map(({ id, label, people, signing: key, addedAt, removed }) => {
      return { id, label, people, key, addedAt, removedAt: removed?.at, heardAt: heard?.get(id)?.at };
    }),
    invitations: open.map(({ id, label, people, expiresAt }) => ({ id, label, people, expiresAt })),
    workflows: [...state.shared].map((id) => ({ id, hash: state.versions.get(id)?.at(-1) ?? '' })),
    refusals,
  };
}
