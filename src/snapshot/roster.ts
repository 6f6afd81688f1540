// In a team, the roster decides whose commands count, and who may be home.
import { goesBy, represented, sameName } from '../engine/audience.js';
import type { Actor, Command } from '../engine/command.js';
import type { State } from '../engine/state.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { handoverOf, isGivenBy } from './commands.js';
import { homeSince } from './log.js';
import { awaitsSignature, type Held, linkKeyOf } from './proof.js';
import type { Custody, Device, InstanceRecord, LogEntry } from './record.js';
import type { ListedDevice, Person, Role, Roster } from './roster-types.js';
import type { Ruling } from './signers.js';

export const RANKS: Readonly<Record<Role, number>> = { member: 0, operator: 1, admin: 2 };

/** The roster that governs an instance: that of the device's team, if the instance is that team's. */
export function rosterFor({ roster }: Device, { team }: Pick<Custody, 'team'>): Roster | undefined {
  return team !== undefined && roster?.team === team ? roster : undefined;
}

export function findListed({ devices }: Roster, id: string | undefined): ListedDevice | undefined {
  return devices.find((device) => device.id === id);
}

const hasRole = (device: ListedDevice | undefined, role: Role) =>
  device?.people.some((person) => RANKS[person.role] >= RANKS[role]) === true;

export const isOperator = (device: ListedDevice | undefined): boolean => hasRole(device, 'operator');

/** The listed device that signed a command, or that is this one and has yet to. */
function signerIn(roster: Roster, held: Held): ListedDevice | undefined {
  const device = findListed(roster, held.command.device);
  return awaitsSignature(held) || held.proof?.key === device?.key ? device : undefined;
}

/** Whether a command is taken at all. One that is, and that its author may not give, is set aside with the cause. */
export function ruleOnSigner(roster: Roster, held: Held): Ruling {
  const { command, proof } = held;
  if (linkKeyOf(command) !== undefined) return { admit: 'yes' };
  const device = signerIn(roster, held);
  if (!device || (proof?.team ?? roster.team) !== roster.team) return { admit: 'no', why: fact('team.unlistedDevice') };
  // Home's own bookkeeping has no number.
  const isAfterRemoval =
    (proof?.seq ?? (isGivenBy(command, 'host') ? 0 : Infinity)) > (device.removedAfter ?? Infinity);
  return isAfterRemoval ? { admit: 'with-consent', why: fact('team.afterRemoval') } : { admit: 'yes' };
}

export function personFor(roster: Roster, { device, by }: Pick<Command, 'device' | 'by'>): Person | undefined {
  return findListed(roster, device)?.people.find((person) => goesBy(person, by?.name));
}

/** Why the roster does not let a command's author give it. `state` is the one that it would apply to. */
export function whyNotPermitted(roster: Roster, command: Command, state: State | undefined): Message | undefined {
  if (linkKeyOf(command) !== undefined) return undefined;
  const device = findListed(roster, command.device);
  const { by } = command;
  // A program gives these: an office, or one that an operator runs.
  if (!by) return device?.wasOffice || isOperator(device) ? undefined : fact('team.needsAuthor');
  const person = personFor(roster, command);
  if (!person) return fact('team.notTheirDevice', { name: by.name });
  if (person.role !== 'member') return undefined;
  const needsOperator =
    command.type === 'answer'
      ? represented(by, command.onBehalfOf) !== undefined
      : !isGivenBy(command, 'starter', 'presser') && !isOwnClaim(command, person, state);
  return needsOperator ? fact('team.needsOperator', { name: by.name }) : undefined;
}

/** A member may take a task, and give it back. */
function isOwnClaim(command: Command, person: Person, state: State | undefined): boolean {
  if (command.type !== 'assign' || command.reassign) return false;
  const holder = command.to ?? state?.activeBranches.find(({ id }) => id === command.visit)?.task?.assignee;
  return holder === undefined || goesBy(person, holder);
}

/** The command as the engine is given it: of the groups and names that its author claims, only those that are listed. */
export function asListed(roster: Roster, command: Command): Command {
  const person = personFor(roster, command);
  const { by } = command;
  if (!by || !person) return command;
  const groups = by.groups?.filter((group) => person.groups.some((listed) => sameName(listed, group)));
  const formerNames = by.formerNames?.filter((name) => goesBy(person, name));
  return { ...command, by: { name: by.name, id: person.id, groups, formerNames } satisfies Actor };
}

/** Naming the office is an admin's signature too. */
export function mayTakeOver(roster: Roster, id: string | undefined): boolean {
  const device = findListed(roster, id);
  return (
    device !== undefined && device.removedAfter === undefined && (id === roster.office || hasRole(device, 'admin'))
  );
}

/** Whether the home of a log that came from elsewhere has the right to be that. */
export function mayFollow(device: Device, local: InstanceRecord | undefined, file: InstanceRecord): boolean {
  const roster = rosterFor(device, file.custody);
  if (!roster) return true;
  const isKnown = ({ n, hash }: LogEntry) => local?.log[n]?.hash === hash;
  const presentHome = local && homeSince(local.log)?.command.device;
  const isNoLater = file.custody.epoch <= (local?.custody.epoch ?? Infinity);
  let home: ListedDevice | undefined;
  for (const entry of file.log.filter(({ n, command }) => n === 0 || handoverOf(command).beginsEpoch)) {
    const taker = signerIn(roster, entry);
    const before = file.log[entry.n - 1];
    const isNamed =
      before?.command.type === 'release' && before.command.to === taker?.id && signerIn(roster, before) === home;
    // A release only ever names the office. Otherwise any earlier home could fork its log and raise the epoch at will.
    const succeeds = home !== undefined && (taker === home ? home.id === presentHome : isNamed && taker?.wasOffice);
    const hasRight =
      entry.n === 0 || isKnown(entry) || succeeds || mayTakeOver(roster, taker?.id) || (taker?.wasOffice && isNoLater);
    home = hasRight ? taker : undefined;
  }
  if (!home) return false;
  // The log of an office that was removed has everyone's answers, and its successor goes on from it.
  const { id, removedAfter = Infinity, wasOffice } = home;
  return (
    wasOffice === true ||
    file.log.every((entry) => entry.command.device !== id || isKnown(entry) || (entry.proof?.seq ?? 0) <= removedAfter)
  );
}
