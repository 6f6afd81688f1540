import { sameName } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import { actorOf, type Profile, profileAtWork } from '../people.js';
import { changePreferences, preferences } from './preferences.js';

export function currentProfile(): Profile {
  return profileAtWork(preferences.value);
}

/** The `by` of every command that this page sends. */
export function currentActor(): Actor {
  return actorOf(currentProfile());
}

export function switchProfile(profileId: string): Promise<void> {
  return changePreferences(() => ({ profileId }));
}

/** Changes the profile with this id, or adds it. It keeps its earlier name, and the new one is its alone. */
export function saveProfile(profile: Profile): Promise<void> {
  const withoutNewName = (names: readonly string[] = []) => names.filter((name) => !sameName(name, profile.name));
  const leaveName = (other: Profile): Profile => ({ ...other, formerNames: withoutNewName(other.formerNames) });
  return changePreferences(({ profiles: [first, ...rest] }) => {
    const next: [Profile, ...Profile[]] = [leaveName(first), ...rest.map(leaveName)];
    const at = next.findIndex(({ id }) => id === profile.id);
    const before = next[at];
    const formerNames = before ? withoutNewName([...(before.formerNames ?? []), before.name]) : [];
    next[before ? at : next.length] = { ...profile, formerNames };
    return { profiles: next };
  });
}

/** The last profile stays: every answer needs an author. */
export function removeProfile(profileId: string): Promise<void> {
  return changePreferences(({ profiles }) => {
    const [first, ...rest] = profiles.filter(({ id }) => id !== profileId);
    return first ? { profiles: [first, ...rest] } : {};
  });
}
