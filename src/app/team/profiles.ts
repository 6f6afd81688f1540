// In a team the roster says who works on a device, so their profiles follow it.
import { sameName } from '../../engine/audience.js';
import type { Person, TeamStatus } from '../../protocol/team.js';
import type { People, Profile } from '../people.js';
import { changePreferences, preferences } from '../preferences/preferences.js';

/** A person takes over the profile that has their name or, failing that, a guest's. So their drafts stay theirs. */
function profileFor(person: Person, free: readonly Profile[]): Profile | undefined {
  return (
    free.find(({ member }) => member?.id === person.id) ??
    free.find(({ name }) => sameName(name, person.name)) ??
    free.find(({ unnamed }) => unnamed)
  );
}

/** The device's other profiles stay, for work that is not the team's. */
export function withTeamPeople({ profiles, profileId }: People, people: readonly Person[], isOffice = false): People {
  const taken = new Map<string, Profile>();
  for (const person of people) {
    const before = profileFor(
      person,
      profiles.filter(({ id }) => !taken.has(id)),
    );
    const { name, groups, role } = person;
    const earlier = before ? [...(before.formerNames ?? []), before.name] : [];
    const formerNames = [...new Set([...earlier, ...(person.formerNames ?? [])])].filter(
      (each) => !sameName(each, name),
    );
    const id = before?.id ?? person.id;
    taken.set(id, { id, name, groups, formerNames, member: { id: person.id, role } });
  }
  const follow = ({ member: _member, atOffice: _atOffice, ...profile }: Profile): Profile =>
    taken.get(profile.id) ?? { ...profile, ...(isOffice && { atOffice: true }) };
  const [first, ...rest] = profiles;
  const added = [...taken.values()].filter(({ id }) => !profiles.some((profile) => profile.id === id));
  const wasMember = (id: string) => profiles.some((profile) => profile.id === id && profile.member);
  // Someone who has just joined, or whose name has left this device, goes on as one of the team.
  const switches = !taken.has(profileId) && (wasMember(profileId) || !profiles.some(({ member }) => member));
  const [firstMember = profileId] = taken.keys();
  return { profiles: [follow(first), ...rest.map(follow), ...added], profileId: switches ? firstMember : profileId };
}

/** With no status, the device has left its team. */
export async function followRoster(status: TeamStatus | undefined): Promise<void> {
  const follow = (current: People) => withTeamPeople(current, status?.people ?? [], status?.isOffice);
  const { profiles, profileId } = preferences.value;
  if (JSON.stringify(follow({ profiles, profileId })) !== JSON.stringify({ profiles, profileId }))
    await changePreferences(follow);
}
