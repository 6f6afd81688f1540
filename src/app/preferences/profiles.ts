import type { Actor } from '../../engine/command.js';
import { changePreferences, type Profile, preferences } from './preferences.js';

export function currentProfile(): Profile {
  const { profiles, profileId } = preferences.value;
  return profiles.find(({ id }) => id === profileId) ?? profiles[0];
}

/** The `by` of every command that this page sends. */
export function currentActor(): Actor {
  const { name, groups } = currentProfile();
  return { name, groups };
}

export function switchProfile(profileId: string): Promise<void> {
  return changePreferences(() => ({ profileId }));
}

/** Changes the profile with this id, or adds it. */
export function saveProfile(profile: Profile): Promise<void> {
  return changePreferences(({ profiles }) => {
    const next: [Profile, ...Profile[]] = [...profiles];
    const at = next.findIndex(({ id }) => id === profile.id);
    next[at < 0 ? next.length : at] = profile;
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
