import { t } from '../../messages/t.js';
import type { Person, Role, Team, TeamDevice, TeamStatus } from '../../protocol/team.js';
import { formatList } from '../ui/format.js';

export const roles = (): Record<Role, readonly [name: string, help: string]> => ({
  member: [t('Member'), t('Starts work, and answers their own tasks.')],
  operator: [t('Operator'), t('Also reassigns tasks, resolves incidents and shares workflows.')],
  admin: [t('Admin'), t('Also invites and removes people and devices.')],
});

/** Its invitation came to nothing, or it was removed. Only a new invitation helps. */
export function isTurnedAway({ trouble }: TeamStatus): boolean {
  return trouble !== undefined && (trouble.cause === 'removed' || trouble.cause.startsWith('invitation-'));
}

export function presentDevices({ devices }: Team): TeamDevice[] {
  return devices.filter(({ removedAt }) => removedAt === undefined);
}

export function devicesOf(team: Team, { id }: Person): TeamDevice[] {
  return presentDevices(team).filter(({ people }) => people.includes(id));
}

export function namesOf({ people }: Team, ids: readonly string[]): string {
  return formatList(people.filter(({ id }) => ids.includes(id)).map(({ name }) => name));
}
