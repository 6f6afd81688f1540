// A team's roster, as far as an instance needs it: whose commands count, and who may be home.

/** An operator may also act for others and share workflows. An admin may also change the roster. */
export type Role = 'admin' | 'operator' | 'member';

export interface Person {
  readonly id: string;
  readonly name: string;
  readonly groups: readonly string[];
  readonly role: Role;
  readonly formerNames?: readonly string[] | undefined;
}

export interface ListedDevice {
  readonly id: string;
  /** Its public signing key. */
  readonly key: string;
  readonly people: readonly Person[];
  /** It was removed, and its commands count up to this sequence number. */
  readonly removedAfter?: number | undefined;
  /** It is the office, or once was. */
  readonly wasOffice?: boolean | undefined;
}

export interface Roster {
  /** The team's id. */
  readonly team: string;
  readonly devices: readonly ListedDevice[];
  readonly office?: string | undefined;
  /** The ids of the workflows whose instances are the team's. */
  readonly workflows: readonly string[];
  /** The action types that the office runs. */
  readonly outward?: readonly string[] | undefined;
}
