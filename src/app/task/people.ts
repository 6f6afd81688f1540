import type { Actor } from '../../engine/command.js';
import { preferences } from '../preferences/preferences.js';
import { actorOf } from '../preferences/profiles.js';

/** This device's profiles, as the calls on drafts take them. */
export function peopleWithFirst(profileId: string): Actor[] {
  const people = preferences.value.profiles.map(actorOf);
  return people.sort((a, b) => Number(b.id === profileId) - Number(a.id === profileId));
}
