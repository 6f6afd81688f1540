// What a device keeps about its team, in the one table `team`. None of it is ever exported.
import type { Bytes } from '../crypto/encoding.js';
import type { TeamRefusal, TeamStatus, TeamTrouble } from '../protocol/team.js';
import type { Message } from '../messages/message.js';
import type { Owed } from '../runtime/store/owed.js';
import { within } from '../runtime/store/ranges.js';
import type { Transaction } from '../runtime/store/transaction.js';
import type { Roster } from '../snapshot/roster-types.js';
import type { Standing } from './mailbox/accounts.js';
import type { Address } from './mailbox/couch.js';
import type { ChainLink } from './roster/chain.js';
import type { SealedEntry } from './roster/documents.js';
import type { JoinRequest } from './roster/entries.js';
import type { Keyring } from './roster/keyring.js';

export interface Membership {
  readonly team: string;
  readonly teamName: string;
  readonly address: Address;
  /** The device's account is derived from it. */
  readonly secret: Bytes;
  /** Present until the device is let in. */
  readonly invitation?:
    | { readonly secret: Bytes; readonly request: JoinRequest; readonly expiresAt: number }
    | undefined;
}

export interface StoredEntry {
  readonly link: ChainLink;
  /** Kept as it came, so that any device can put it back on a wiped server. */
  readonly sealed: SealedEntry;
  /** The documents that are known to hold it intact. */
  readonly ids: readonly string[];
}

/** One start of the office. The one with the later `at` goes on. */
export interface OfficeRun {
  readonly id: string;
  readonly at: number;
}

export interface Heard {
  readonly at: number;
  /** The highest sequence number among its commands. */
  readonly sequence: number;
}

/** How much of an instance's log the server has been given. */
export interface Posted {
  readonly length: number;
  readonly head: string;
  /** The history's length then, and the entries that were open and so could still change. */
  readonly entries: number;
  readonly open: readonly number[];
  readonly received: readonly string[];
}

export interface InstanceNotes {
  readonly posted?: Posted | undefined;
  /** At home: for each device, the latest held deadline that it has seen pass. */
  readonly passed?: ReadonlyMap<string, number> | undefined;
  /** On a copy: home has lost entries that this device has, so the whole record is to be posted. */
  readonly offers?: true | undefined;
  /** It finished under this epoch, and was then dropped from this device. */
  readonly dropped?: number | undefined;
  /** At home: the head of its log when it was last noted as finished. */
  readonly finished?: string | undefined;
}

/** A finished instance that the office has yet to hand on. */
export interface Finished {
  readonly id: string;
  /** Changes each time that it is noted, so that handing one state on never discharges the next. */
  readonly revision: string;
}

/** A kind that has one row has it under the empty id. */
interface Rows {
  membership: Membership;
  keyring: Keyring;
  /** By the entry's hash. */
  entry: StoredEntry;
  roster: Roster;
  /** The action types that the office last said it runs. */
  outward: readonly string[];
  status: {
    readonly state: TeamStatus['state'];
    readonly trouble?: { cause: TeamTrouble; message: Message } | undefined;
  };
  /** Where the feed goes on, and the ids of documents that a server which was not wiped or restored still has. */
  feed: { readonly since: string; readonly marks: readonly string[] };
  /** When the server was found to have lost documents, until this device has looked for its finished instances there. */
  lostAt: number;
  /** By device. */
  heard: ReadonlyMap<string, Heard>;
  refusals: readonly TeamRefusal[];
  /** What this device has made of each account. */
  accounts: ReadonlyMap<string, Standing>;
  /** The lock of the tab that syncs. */
  leader: string;
  run: OfficeRun;
  /** By workflow: the shared version that was last made current here. */
  installed: string;
  /** By instance. */
  instance: InstanceNotes;
  owed: Owed;
  finished: Finished;
  /** By hash: an attachment to fetch ahead. */
  lacks: string;
}

export function getRow<K extends keyof Rows>(tx: Transaction, kind: K, id = ''): Promise<Rows[K] | undefined> {
  return tx.tables.team.get([kind, id]) as Promise<Rows[K] | undefined>;
}

export function allRows<K extends keyof Rows>(tx: Transaction, kind: K): Promise<Rows[K][]> {
  return tx.tables.team.rows(within(kind)) as Promise<Rows[K][]>;
}

export function putRow<K extends keyof Rows>(tx: Transaction, kind: K, row: Rows[K], id = ''): void {
  tx.send(tx.tables.team.put(row, [kind, id]));
}

export function deleteRow(tx: Transaction, kind: keyof Rows, id = ''): void {
  tx.send(tx.tables.team.delete([kind, id]));
}

export async function changeNotes(tx: Transaction, id: string, change: InstanceNotes): Promise<void> {
  putRow(tx, 'instance', { ...(await getRow(tx, 'instance', id)), ...change }, id);
}
