// An instance as a device keeps it: what home has confirmed, and what still awaits home's verdict.
import type { Actor, Command } from '../engine/command.js';
import type { HistoryEntry } from '../engine/history.js';
import type { RefusalCode } from '../engine/refusal.js';
import type { State } from '../engine/state.js';
import type { Message } from '../messages/message.js';
import type { LoggedCommand } from './commands.js';
import type { Roster } from './roster-types.js';

export interface InstanceRecord {
  readonly custody: Custody;
  /** The confirmed state and history. What a copy shows is worked out from them by `viewOf`. */
  readonly state: State;
  readonly history: readonly HistoryEntry[];
  readonly log: readonly LogEntry[];
  /** In the order of `byLamport`. */
  readonly pending: readonly Pending[];
}

/** Where an instance stands between devices. A command extends it without reading the log. */
export interface Custody {
  /** Only a start or a take-over on this device makes it home. No file does. */
  readonly role: 'home' | 'copy';
  /** The id of the team whose instance it is, as its start says. */
  readonly team?: string | undefined;
  /** One more than the take-overs in the log. */
  readonly epoch: number;
  /** The person who made the present home the home. */
  readonly keeper?: string | undefined;
  /** Home has given the instance up, and no device is known to have taken it. */
  readonly moving: boolean;
  /** The last log entry's hash, which covers all before it. */
  readonly head: string;
  /** The length of the log, and so the next entry's `n`. */
  readonly length: number;
  /** How many of the log's entries have a proof, if any do. */
  readonly signed?: number | undefined;
  /** On a copy: home's signature over the head, the state and the history. */
  readonly headProof?: HeadProof | undefined;
  /** The Lamport counter: the highest that this device has seen for the instance. */
  readonly clock: number;
  /** On a copy: when home last vouched for the confirmed state, by home's clock. */
  readonly news?: number | undefined;
  /** How many commands are pending. */
  readonly pending: number;
  /** On a copy: the ids of the pending commands that home lacks, and that no file has taken since the last news. */
  readonly unsent: readonly string[];
  /** On a copy: the ids of the pending commands that home said it has. They wait there for an earlier step. */
  readonly received?: readonly string[] | undefined;
  /** At home: this device took over, and has made no file since that would tell the copies. */
  readonly unannounced?: true | undefined;
  /** The devices whose files came here lately, with the attachments that each said it holds. */
  readonly senders?: readonly Sender[] | undefined;
  /** The ids of set-aside commands that the inbox shows until they are dismissed. */
  readonly notices: readonly string[];
}

/** What the device that wrote a snapshot says of itself. */
export interface Sender {
  readonly device: string;
  readonly name?: string | undefined;
  /** When it wrote the file, by its own clock. */
  readonly at: number;
  /** The instance's attachments whose bytes it has, each by the first 16 digits of its hash. */
  readonly holds: readonly string[];
}

export interface LogEntry {
  /** The entry's position in the log. */
  readonly n: number;
  readonly clock: number;
  /** Exactly as its author gave it. */
  readonly command: LoggedCommand;
  /** As the command had it while it was pending. */
  readonly way?: Way | undefined;
  /** A command that was given at home has none: its time is home's, and it is logged only if it applies. */
  readonly receipt?: HomeReceipt | undefined;
  /** Version 0.1 wrote this in place of a receipt. `setAsideOf` reads both. */
  readonly setAside?: SetAside | undefined;
  /** Covers the previous entry's hash and all of the above but `n`. */
  readonly hash: string;
  /** It is outside the hash, since signatures are random. A command from before signatures has none. */
  readonly proof?: Proof | undefined;
}

/** Who gave a command. On the device that gave it, it has no `key` or `sig`: they are added whenever it leaves. */
export interface Proof {
  /** Counts the starts, answers, results and operator's commands of one device, from 1 and over all instances. */
  readonly seq?: number | undefined;
  readonly key?: string | undefined;
  readonly sig?: string | undefined;
  /** The id of the team that the device belonged to when it signed. */
  readonly team?: string | undefined;
  /** It was given at a home that has since given way. Its `way` was worked out afterwards, and is not signed. */
  readonly traced?: true | undefined;
}

export interface HeadProof {
  readonly key: string;
  readonly sig: string;
}

/** What a command names, where that got another id when the instance moved to another version. */
export interface Aim {
  readonly visit?: string | undefined;
  /** A button's edge. */
  readonly edgeId?: string | undefined;
}

/** Home's final word on a command that was pending. */
export interface HomeReceipt extends Aim {
  /** When home decided, by its own clock. */
  readonly at: number;
  /** Why the command did not apply. Without this, it applied. */
  readonly setAside?: SetAside | undefined;
}

export type SetAsideCode =
  | RefusalCode
  | 'ANSWERED_ELSEWHERE'
  | 'WITHDRAWN'
  | 'TIMED_OUT'
  | 'EARLIER_SET_ASIDE'
  /** At home the workflow went another way, and the task never opened. */
  | 'NOT_REACHED'
  /** An earlier home's action result or operator command, to which nobody consented. */
  | 'NOT_ACCEPTED'
  /** The team's roster does not let its author give it. */
  | 'NOT_ALLOWED';

export interface SetAside {
  readonly code: SetAsideCode;
  /** Version 0.1 logged a sentence, which stays as it is, since the log is hashed. */
  readonly message: Message;
}

/** An answer or a press given on a copy, or any command from a log that no longer leads. */
export interface Pending {
  readonly clock: number;
  readonly command: Command;
  /** Present if the command is for a visit. */
  readonly way?: Way | undefined;
  readonly proof?: Proof | undefined;
}

/** How the token got to a command's visit, on the device where the command was given. */
export interface Way {
  /** These two name the step, since its visit may never open at home. */
  readonly nodeId: string;
  readonly title: string;
  /** The nearest answers and presses on the way, by command id. If one of them is set aside, so is the command. */
  readonly after: readonly string[];
  /** The waiting steps and joins since those answers, by visit id. It waits while one is open. */
  readonly behind: readonly string[];
  /** The positions of the items that the visit lies in, innermost first. */
  readonly items?: readonly number[] | undefined;
  /** For a press: the words on the button. */
  readonly button?: string | undefined;
  /** The hash of the workflow's version. Absent while the instance had never moved. */
  readonly version?: string | undefined;
}

/** The device that is acting, and its clock. */
export interface Device {
  readonly id: string;
  readonly now: number;
  /** The action types that this device runs as effects. */
  readonly outward: ReadonlySet<string>;
  /** That of its team, if it is in one. */
  readonly roster?: Roster | undefined;
  /** The IANA name of its time zone. */
  readonly timeZone?: string | undefined;
  readonly by?: Actor | undefined;
  /** Its public signing key, where that has been read. */
  readonly key?: string | undefined;
}
