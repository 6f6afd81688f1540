// What the runtime needs of a database: ordered tables with indexes, read and written in atomic transactions.
import type { KeyPair } from '../../crypto/keys.js';
import type { Change } from '../../protocol/change.js';

/** Numbers sort before texts, and texts before lists. Texts sort by UTF-16 code unit, and lists item by item. */
export type Key = number | string | readonly Key[];

/** The name of a row's member, or several names, whose values then make a list. */
export type KeyPath = string | readonly string[];

export interface IndexLayout {
  readonly path: KeyPath;
  /** The member is a list, and the row is indexed under each of its items. */
  readonly each?: true;
}

export interface TableLayout {
  /** Present if a row holds its own key. A store is given the key with every row, so it may ignore this. */
  readonly key?: KeyPath;
  readonly indexes?: Readonly<Record<string, IndexLayout>>;
}

/** A stretch of a table in the order of its keys, or of an index in the order of its keys and then the table's. */
export interface Range {
  readonly index?: string;
  /** At least this key. A range has `from` or `above`, never both. */
  readonly from?: Key;
  readonly above?: Key;
  /** At most this key. A range has `to` or `below`, never both. */
  readonly to?: Key;
  readonly below?: Key;
  readonly reverse?: boolean;
  readonly limit?: number;
}

/**
 * One table within one transaction. Requests take effect in the order in which they are made, even if the caller has
 * not awaited the earlier ones. A row is anything that `structuredClone` copies, and is stored and read as a copy.
 */
export interface StoreTable {
  get(key: Key): Promise<unknown>;
  /** Optional: the same as a `get` for each key, for a database that can do that more quickly. */
  getMany?(keys: readonly Key[]): Promise<unknown[]>;
  put(key: Key, row: unknown): Promise<unknown>;
  /** Like `put`, but it rejects with a `StoreError` of the kind `duplicate` if the key is taken. */
  add(key: Key, row: unknown): Promise<unknown>;
  delete(key: Key): Promise<unknown>;
  /** The range has no index, order or limit. */
  deleteRange(range: Range): Promise<unknown>;
  /** A row comes once for each of its index keys that is in the range. */
  rows(range: Range): Promise<unknown[]>;
  /** The table's own keys of those rows. */
  keys(range: Range): Promise<Key[]>;
  count(range: Range): Promise<number>;
}

export interface StoreTransaction {
  table(name: string): StoreTable;
}

/** What a runtime tells its store before the first transaction. */
export interface StoreClient {
  /** Rises whenever `tables` or the shape of their rows changes. */
  readonly version: number;
  readonly tables: Readonly<Record<string, TableLayout>>;
  /** A store that holds rows of an earlier version runs the work that this gives, once, in a transaction that may write. */
  loadUpgrade(storedVersion: number): Promise<(tx: StoreTransaction) => Promise<void>>;
  /** A store calls this if its data may have been erased or replaced from outside, so that screens load again. */
  displaced(): void;
}

/** How several runtimes on one store hear of each other's commits, and learn that one of them has ended. */
export interface Peers {
  /** A runtime may end between a commit and its announcement, so the others look for due timers every minute. */
  readonly mayMissChanges?: boolean;
  /** Tells every listener but the one that this runtime gave. */
  announce(change: Change, own: (change: Change) => void): void;
  /** Returns the way to stop listening. */
  listen(listener: (change: Change) => void): () => void;
  /** Takes a lock, which is let go when the returned function is called or the process ends. */
  hold(name: string): Promise<() => void>;
  isHeld(name: string): Promise<boolean>;
  /** Resolves once nobody holds the lock, and rejects if the signal aborts first. */
  whenReleased(name: string, signal?: AbortSignal): Promise<void>;
}

export interface StoreSpace {
  /** Bytes. */
  readonly usage: number | undefined;
  readonly quota: number | undefined;
  /** The data will not be evicted to make room. */
  readonly persisted: boolean;
}

export interface DeviceKeys {
  readonly signing: KeyPair;
  /** Opens what was sealed to this device. */
  readonly sealing: KeyPair;
}

export interface Store {
  /** Called before a runtime's first transaction, and again at its next one if this failed. */
  open?(client: StoreClient): Promise<void> | void;
  /**
   * Runs `work` as if no other transaction were running. If `work` resolves, this resolves once every write is durable.
   * If it rejects, so does this, and no write remains. `work` awaits nothing but its own requests, and may be run again.
   */
  transact<T>(mode: 'read' | 'write', work: (tx: StoreTransaction) => Promise<T>): Promise<T>;
  /** Called when a runtime closes, after its last transaction. */
  close?(): Promise<void> | void;
  /** Its rows can hold a `CryptoKey`, so the device's keys need not be exportable. */
  readonly holdsCryptoKeys?: boolean;
  /** Keeps the device's keys out of the rows. It must give the same ones for as long as it keeps those. */
  keys?(): Promise<DeviceKeys>;
  describe?(): Promise<StoreSpace>;
  /** A store without this serves one runtime at a time. */
  readonly peers?: Peers;
  /** Its indexes drop dead entries only when they are read in a transaction that may write, as Chromium's do. */
  readonly tidiesOnWrite?: boolean;
}

/** How a store says that a key is taken, that there is no room left, or that its database has failed. */
export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly kind: 'duplicate' | 'full' | 'failed',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
