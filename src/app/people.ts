import { sameName } from '../engine/audience.js';
import type { Actor } from '../engine/command.js';
import type { Person } from '../protocol/team.js';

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
  /** Who this is in the team's roster, which then decides the name and the groups. */
  readonly member?: Pick<Person, 'id' | 'role'>;
  /** The device is a team's office, and so in the team even if nobody of the team works on it. */
  readonly atOffice?: true;
}

export interface People {
  /** Whether this device shows designing and operating, once somebody has chosen. See `isCrew`. */
  readonly showsTools?: boolean | undefined;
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

/** A crew's phone shows only the person's tasks and what they can start. That is how a team's member begins. */
export function isCrew(people: People): boolean {
  return !(people.showsTools ?? profileAtWork(people).member?.role !== 'member');
}

export function operatesTeam({ member }: Profile): boolean {
  return member !== undefined && member.role !== 'member';
}

export function isInTeam({ profiles }: People): boolean {
  return profiles.some(({ member, atOffice }) => member ?? atOffice);
}

/** An instance, or one of its tasks. */
export interface MaybeTeams {
  readonly team?: true | undefined;
}

/** Whether it moves between devices with no file. It no longer does once the device has left the team. */
export function travelsByTeam(people: People, { team }: MaybeTeams): boolean {
  return team === true && isInTeam(people);
}

/** A task is claimed at home or, in a team, by any of its people on their own device. */
export function mayClaim(people: People, task: MaybeTeams & { readonly home: boolean }): boolean {
  return travelsByTeam(people, task) ? profileAtWork(people).member !== undefined : task.home;
}

/** Decisions are taken at home or, in a team, by its operators on any device. */
export function mayOperate(people: People, subject: MaybeTeams & { readonly home: boolean }): boolean {
  return travelsByTeam(people, subject) ? operatesTeam(profileAtWork(people)) : subject.home;
}

/** The profile that went by this name before it took another. */
export function formerHolder({ profiles }: People, name: string): Profile | undefined {
  return profiles.find(({ formerNames }) => formerNames?.some((former) => sameName(former, name)));
}

/** Every profile, with this one first, as the calls on drafts take them. */
export function peopleWithFirst({ profiles }: People, profileId: string): Actor[] {
  return profiles.map(actorOf).sort((a, b) => Number(b.id === profileId) - Number(a.id === profileId));
}
