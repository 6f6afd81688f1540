// What a roster's entries add up to, and who may make which.
import { sameName } from '../../engine/audience.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Person, Role } from '../../snapshot/roster-types.js';
import { RANKS } from '../../snapshot/roster.js';
import { type Change, type Entry, type Identity, type InvitationTerms, RECOVERY } from './entries.js';

export interface Device extends Identity {
  label: string;
  people: readonly string[];
  readonly addedAt: number;
  removed?: { readonly at: number; readonly after: number };
  wasOffice?: true;
}

export interface Invitation extends InvitationTerms {
  /** The device that made it, and so knows its code. */
  readonly by: string;
  usedBy?: Identity;
  revoked?: true;
}

const MOST_DEVICES = 250;
const MAY_TAKE_A_ROLE: readonly Change['type'][] = ['person', 'device', 'remove', 'recover'];

export class RosterState {
  name = '';
  office: string | undefined;
  /** Removed people stay, since their answers do. */
  readonly people = new Map<string, Person>();
  readonly removedPeople = new Set<string>();
  readonly devices = new Map<string, Device>();
  readonly invitations = new Map<string, Invitation>();
  /** Every version that was shared, by workflow, the current one last. */
  readonly versions = new Map<string, string[]>();
  readonly shared = new Set<string>();
  /** Every version of a list or a schedule that was shared, and by which device, by its hash. */
  readonly editions = new Map<string, Extract<Change, { type: 'edition' }> & { readonly by: string }>();
  /** The ids of the team's keys, oldest first. */
  readonly keys: string[] = [];

  liveDevices(): Device[] {
    return [...this.devices.values()].filter(({ removed }) => !removed);
  }

  livePeople(): Person[] {
    return [...this.people.values()].filter(({ id }) => !this.removedPeople.has(id));
  }

  peopleOf({ people }: { readonly people: readonly string[] }): Person[] {
    return people.flatMap((id) => this.people.get(id) ?? []);
  }

  /** A device has the highest role among its people. One that is removed or unknown has none. */
  rankOf(id: string): number {
    const device = this.devices.get(id);
    if (!device || device.removed) return -1;
    return id === RECOVERY ? RANKS.admin : Math.max(0, ...this.peopleOf(device).map(({ role }) => RANKS[role]));
  }

  has(id: string, role: Role): boolean {
    return this.rankOf(id) >= RANKS[role];
  }

  /** A steward lets devices in, manages their accounts and replaces the team's key. */
  isSteward(id: string): boolean {
    return id === this.office || this.has(id, 'admin');
  }

  /** Why an entry cannot follow this state. Signatures are checked elsewhere. */
  whyNot({ by, at, change }: Pick<Entry, 'by' | 'at' | 'change'>): Message | undefined {
    if (change.type === 'found') return this.devices.size > 0 ? fact('team.notAdmin') : undefined;
    if (change.type === 'share' || change.type === 'edition')
      return this.has(by, 'operator') ? undefined : fact('team.notOperator');
    const forStewards = change.type === 'admit' || change.type === 'new-key';
    if (!(forStewards ? this.isSteward(by) : this.has(by, 'admin'))) return fact('team.notAdmin');
    switch (change.type) {
      case 'person':
        return this.#whyNotPerson(change.person);
      case 'device':
        return this.#whyNotDevices([change.id]) ?? this.#whyNotPeople(change.people);
      case 'remove':
        return (
          this.#whyNotDevices(change.devices.map(({ id }) => id)) ?? this.#whyNotPeople([change.person ?? []].flat())
        );
      case 'invite':
        return this.invitations.has(change.invitation.id)
          ? fact('team.notListed')
          : this.#whyNotPeople(change.invitation.people);
      case 'revoke':
        return this.invitations.has(change.id) ? undefined : fact('team.notListed');
      case 'admit':
        return this.#whyNotRedeem(change.request.invitation, at) ?? this.#whyNotAdd(change.request.device);
      case 'recover':
        return this.#whyNotPerson(change.person) ?? this.#whyNotAdd(change.device);
      case 'office':
        return this.#whyNotDevices([change.device ?? []].flat());
      case 'new-key':
        return undefined;
    }
  }

  apply(entry: Entry): void {
    this.#change(entry);
    if (!MAY_TAKE_A_ROLE.includes(entry.change.type)) return;
    // Someone who is no longer an admin could otherwise come back by a code that they had kept.
    for (const invitation of this.invitations.values())
      if (!invitation.usedBy && !this.has(invitation.by, 'admin')) invitation.revoked = true;
  }

  #change({ by, change, at, newKey }: Entry): void {
    if (newKey !== undefined) this.keys.push(newKey);
    switch (change.type) {
      case 'found':
        this.name = change.name;
        return this.#add({ ...change.recovery, id: RECOVERY }, RECOVERY, [], at);
      case 'person':
        return this.#putPerson(change.person);
      case 'device':
        return void Object.assign(this.devices.get(change.id) ?? {}, { label: change.label, people: change.people });
      case 'remove':
        return this.#remove(change, at);
      case 'invite':
        return void this.invitations.set(change.invitation.id, { ...change.invitation, by });
      case 'revoke':
        return void Object.assign(this.invitations.get(change.id) ?? {}, { revoked: true });
      case 'admit':
        return this.#admit(change.request.invitation, change.request.device, at);
      case 'recover':
        this.#putPerson(change.person);
        return this.#add(change.device, change.label, [change.person.id], at);
      case 'office':
        return this.#nameOffice(change.device ?? undefined);
      case 'share':
        return this.#share(change.workflow, change.hash);
      case 'edition':
        return void this.editions.set(change.hash, { ...change, by });
      case 'new-key':
    }
  }

  #whyNotPerson({ id, name }: Person): Message | undefined {
    if (this.removedPeople.has(id)) return fact('team.notListed');
    const isTaken = this.livePeople().some((other) => other.id !== id && sameName(other.name, name));
    return isTaken ? fact('team.nameTaken', { name }) : undefined;
  }

  #whyNotPeople(ids: readonly string[]): Message | undefined {
    return ids.every((id) => this.people.has(id) && !this.removedPeople.has(id)) ? undefined : fact('team.notListed');
  }

  #whyNotDevices(ids: readonly string[]): Message | undefined {
    return ids.every((id) => id !== RECOVERY && this.rankOf(id) >= 0) ? undefined : fact('team.notListed');
  }

  #whyNotRedeem(id: string, at: number): Message | undefined {
    const invitation = this.invitations.get(id);
    if (invitation?.usedBy) return fact('team.trouble', { cause: 'invitation-used' });
    if (!invitation || invitation.revoked) return fact('team.trouble', { cause: 'invitation-revoked' });
    if (at >= invitation.expiresAt) return fact('team.trouble', { cause: 'invitation-expired' });
    return this.#whyNotPeople(invitation.people);
  }

  #whyNotAdd({ id, signing, account }: Identity): Message | undefined {
    const live = this.liveDevices();
    if (live.length > MOST_DEVICES) return fact('team.tooManyDevices', { most: MOST_DEVICES });
    // A removed device may come back, but no other may take its id, its key or its account.
    const clashes = (other: Device) =>
      (other.id === id) !== (other.signing === signing) || other.account.hash === account.hash;
    return this.rankOf(id) >= 0 || [...this.devices.values()].some(clashes) ? fact('team.alreadyListed') : undefined;
  }

  #putPerson({ id, name, groups, role }: Person): void {
    const before = this.people.get(id);
    const names = before ? [...(before.formerNames ?? []), before.name] : [];
    const formerNames = names.filter((former) => !sameName(former, name));
    this.people.set(id, { id, name, groups, role, ...(formerNames.length > 0 && { formerNames }) });
    // A name that has gone to someone else no longer stands for its former bearer.
    for (const other of this.people.values()) {
      const left = other.formerNames?.filter((former) => !sameName(former, name));
      if (left) this.people.set(other.id, { ...other, formerNames: left });
    }
  }

  #add({ id, signing, sealing, account }: Identity, label: string, people: readonly string[], at: number): void {
    this.devices.set(id, { id, signing, sealing, account, label, people, addedAt: at });
  }

  #admit(id: string, device: Identity, at: number): void {
    const invitation = this.invitations.get(id);
    if (!invitation) return;
    invitation.usedBy = device;
    this.#add(device, invitation.label, invitation.people, at);
    if (invitation.office) this.#nameOffice(device.id);
  }

  #nameOffice(id: string | undefined): void {
    this.office = id;
    Object.assign(this.devices.get(id ?? '') ?? {}, { wasOffice: true });
  }

  #remove({ person, devices }: Extract<Change, { type: 'remove' }>, at: number): void {
    const remove = (device: Device, after: number) => {
      device.removed = { at, after: Math.min(after, device.removed?.after ?? Infinity) };
      if (this.office === device.id) this.office = undefined;
    };
    for (const { id, after } of devices) {
      const device = this.devices.get(id);
      if (device) remove(device, after);
    }
    if (person === undefined) return;
    this.removedPeople.add(person);
    for (const invitation of this.invitations.values())
      if (invitation.people.includes(person)) invitation.revoked = true;
    for (const device of this.liveDevices().filter(({ people }) => people.includes(person))) {
      // One that was let in at the same time is not among `devices`.
      if (device.people.length === 1) remove(device, 0);
      else device.people = device.people.filter((id) => id !== person);
    }
  }

  #share(workflow: string, hash: string | null): void {
    if (hash === null) return void this.shared.delete(workflow);
    this.shared.add(workflow);
    this.versions.set(workflow, [...(this.versions.get(workflow) ?? []).filter((other) => other !== hash), hash]);
  }
}
