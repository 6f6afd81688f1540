// A team's roster, as far as an instance needs it. `src/team` makes this from the signed one.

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
  /** Everybody in the team, with a device or without. */
  readonly people?: readonly Person[] | undefined;
  readonly office?: string | undefined;
  /** The workflows whose instances are the team's, with the hashes of their shared versions. */
  readonly workflows: readonly { readonly id: string; readonly versions: readonly string[] }[];
  /** The ids of the lists that were shared with them. */
  readonly lists?: readonly string[] | undefined;
  /** The action types that the office runs. */
  readonly outward?: readonly string[] | undefined;
}
