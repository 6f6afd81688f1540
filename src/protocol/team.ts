import type { Message } from '../messages/message.js';
import type { Person } from '../snapshot/roster-types.js';

export type { Person, Role } from '../snapshot/roster-types.js';

/** Why a device is not in step. Its work is kept, and goes when the cause does. */
export type TeamTrouble =
  /** The device has no network. */
  | 'offline'
  /** The server does not answer. */
  | 'unreachable'
  /** The server answers, but does not let this app's origin read the answer. */
  | 'cors'
  | 'removed'
  /** The server does not know this device's account, as after it was wiped. */
  | 'no-account'
  | 'no-database'
  | 'server-full'
  | 'server-error'
  /** The team's key must be replaced before anything is sent, which an admin's device or the office does by itself. */
  | 'needs-key'
  /** Another copy of this office was started later, so this one has stopped deciding. */
  | 'other-office'
  /** This device could not store what came. */
  | 'storage'
  /** These three end an attempt to join. */
  | 'invitation-used'
  | 'invitation-expired'
  | 'invitation-revoked';

export interface TeamStatus {
  readonly teamName: string;
  /** `joining`: no admin's device or office has let this one in yet. `catching-up`: it has yet to read all that is there. */
  readonly state: 'joining' | 'catching-up' | 'in-step' | 'waiting' | 'trouble';
  /** Commands, and instances that were started here, which their home has yet to confirm. */
  readonly waiting: number;
  readonly trouble?: { readonly cause: TeamTrouble; readonly message: Message } | undefined;
  /** Who may work on this device. A command's `by` must have one of their names. */
  readonly people: readonly Person[];
  readonly isOffice: boolean;
}

export interface TeamDevice {
  readonly id: string;
  readonly label: string;
  /** The ids of the people who work on it. */
  readonly people: readonly string[];
  /** Its public signing key. */
  readonly key: string;
  readonly addedAt: number;
  readonly removedAt?: number | undefined;
  /** When it last sent something, by its own clock. Known on admins' devices and in the office. */
  readonly heardAt?: number | undefined;
}

export interface OpenInvitation {
  readonly id: string;
  readonly label: string;
  readonly people: readonly string[];
  readonly expiresAt: number;
}

/** Something that came from the server and was not taken. */
export interface TeamRefusal {
  readonly at: number;
  /** The device that it claims to be from. */
  readonly device?: string | undefined;
  readonly message: Message;
}

export interface Team {
  readonly id: string;
  readonly name: string;
  /** The address of the team's database. */
  readonly url: string;
  readonly thisDevice: string;
  readonly people: readonly Person[];
  /** Removed ones included. */
  readonly devices: readonly TeamDevice[];
  readonly invitations: readonly OpenInvitation[];
  /** The id of the device that is the office. */
  readonly office: string | undefined;
  /** The shared workflows, each with the hash of its current version. */
  readonly workflows: readonly { readonly id: string; readonly hash: string }[];
  /** The latest few, newest first. */
  readonly refusals: readonly TeamRefusal[];
}

/** What an admin can do to the roster. */
export type RosterEdit =
  /** Adds a person or, under a known id, changes one. */
  | { readonly type: 'person'; readonly person: Omit<Person, 'formerNames'> }
  /** Also removes the devices that nobody else works on. */
  | { readonly type: 'remove-person'; readonly id: string }
  | { readonly type: 'device'; readonly id: string; readonly label: string; readonly people: readonly string[] }
  | { readonly type: 'remove-device'; readonly id: string }
  | { readonly type: 'revoke-invitation'; readonly id: string }
  | { readonly type: 'office'; readonly device: string | null };

export interface InvitationRequest {
  /** The ids of the people who will work on the device. An office may have none. */
  readonly people: readonly string[];
  /** What the roster calls the device. Its people's names unless given. */
  readonly label?: string | undefined;
  /** The device becomes the office. */
  readonly office?: boolean | undefined;
  /** Milliseconds: three days unless given, and at most thirty. */
  readonly validFor?: number | undefined;
}

export interface Invitation {
  readonly id: string;
  /** A secret, fit for the part of a link after `#`. It is given only this once. */
  readonly code: string;
  readonly expiresAt: number;
}

/** What a code is for, so that a person can look before joining. */
export interface CodePreview {
  readonly kind: 'invitation' | 'recovery';
  readonly teamName: string;
  readonly url: string;
  /** The names of the people whom an invitation is for. */
  readonly people: readonly string[];
  readonly expiresAt?: number | undefined;
}

export interface JoinOptions {
  /** With a recovery key: the admin who works on this device, who is added unless the roster has that name. */
  readonly name?: string | undefined;
  readonly label?: string | undefined;
}

/** `anabranch team setup` makes a team and prints its recovery key, with which the first admin joins. */
export interface TeamApi {
  /** Undefined outside a team. It loads no code and makes no request. It changes with the topic `team`. */
  getTeamStatus(): Promise<TeamStatus | undefined>;
  /** Undefined until this device has been let in. */
  getTeam(): Promise<Team | undefined>;
  /** `text` is anything that holds an invitation's code or a recovery key, such as a link. It asks the server. */
  previewTeamCode(text: string): Promise<CodePreview>;
  /**
   * With an invitation, this resolves once the device has asked to be let in, and the status tells the rest. With the
   * recovery key, the device is an admin's at once; on one that is in the team, that restores every device's account.
   */
  joinTeam(text: string, options?: JoinOptions): Promise<void>;
  /** The device forgets the team and its keys. Its instances stay, as copies that files can carry. */
  leaveTeam(): Promise<void>;
  /** For admins. It needs the server. */
  inviteToTeam(request: InvitationRequest): Promise<Invitation>;
  /** For admins. It takes effect here at once, and elsewhere when the server can be reached. */
  editRoster(edit: RosterEdit): Promise<void>;
  /**
   * For operators and admins. The instances of a shared workflow are the team's, and all others stay on their device.
   * A version that an operator publishes later is shared by itself.
   */
  shareWorkflow(workflowId: string, shared?: boolean): Promise<void>;
  /** Checks everything against the server, and sends again what is unconfirmed. Trouble is in the status, not thrown. */
  syncTeam(): Promise<TeamStatus | undefined>;
}
