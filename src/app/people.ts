import { sameName } from '../engine/audience.js';
import type { Actor } from '../engine/command.js';

/** One of the people who share this device. */
export interface Profile {
  /** Random, so that no two devices have the same one. */
  readonly id: string;
  readonly name: string;
  readonly groups: readonly string[];
  /** Its earlier names, except those that another profile has taken since. */
  readonly formerNames?: readonly string[] | undefined;
  /** The name was made up on the first run. */
  readonly unnamed?: boolean;
}

export interface People {
  readonly profiles: readonly [Profile, ...Profile[]];
  /** The id of the profile that is at work. */
  readonly profileId: string;
}

export function profileAtWork({ profiles, profileId }: People): Profile {
  return profiles.find(({ id }) => id === profileId) ?? profiles[0];
}

export function actorOf({ id, name, groups, formerNames = [] }: Profile): Actor {
  return { id, name, groups, ...(formerNames.length > 0 && { formerNames }) };
}

/** The profile that went by this name before it took another. */
export function formerHolder({ profiles }: People, name: string): Profile | undefined {
  return profiles.find(({ formerNames }) => formerNames?.some((former) => sameName(former, name)));
}

/** Every profile, with this one first, as the calls on drafts take them. */
export function peopleWithFirst({ profiles }: People, profileId: string): Actor[] {
  return profiles.map(actorOf).sort((a, b) => Number(b.id === profileId) - Number(a.id === profileId));
}
