// A device in its team: its keys, its way to the server, and its copy of the roster.
import * as v from 'valibot';
import type { KeyPair } from '../crypto/keys.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { Signer } from '../runtime/signing/commands.js';
import { deviceKeys } from '../runtime/signing/device-keys.js';
import type { Database } from '../runtime/store/database.js';
import { within } from '../runtime/store/ranges.js';
import type { DeviceKeys } from '../runtime/store/store.js';
import type { Transaction } from '../runtime/store/transaction.js';
import { hashJson, sameJson } from '../workflow/json.js';
import { accountOf } from './mailbox/accounts.js';
import { Couch } from './mailbox/couch.js';
import { type Document, Mailbox } from './mailbox/mailbox.js';
import { Chain } from './roster/chain.js';
import { documentOf, keysIn, openEntry, type SealedEntry, sealedEntrySchema, sealEntry } from './roster/documents.js';
import type { Change, Identity, SignedEntry } from './roster/entries.js';
import type { Keyring } from './roster/keyring.js';
import type { RosterState } from './roster/state.js';
import { summarise } from './roster/summary.js';
import { allRows, getRow, type Membership, putRow, type StoredEntry } from './rows.js';
import { notAllowed, Trouble } from './trouble.js';
import { Turns } from './turns.js';

const MOST_REFUSALS = 20;

interface EditOptions {
  /** Who signs, if not this device. */
  readonly author?: { readonly id: string; readonly signing: KeyPair };
  readonly code?: { readonly tag: string; readonly locker: string };
}

interface Opened {
  readonly id: string;
  readonly sealed: SealedEntry;
  readonly signed: SignedEntry;
}

export class Member {
  chain: Chain;
  keyring: Keyring = new Map();
  #entries = new Map<string, StoredEntry>();
  /** The documents that this runtime has read and has no use for. */
  readonly #useless = new Set<string>();
  readonly #turns = new Turns();

  private constructor(
    readonly database: Database,
    public membership: Membership,
    readonly identity: Identity,
    readonly keys: DeviceKeys,
    readonly mailbox: Mailbox,
  ) {
    this.chain = new Chain(membership.team);
  }

  static async open(database: Database, membership: Membership): Promise<Member> {
    const { address, secret } = membership;
    const [keys, account, { id }] = await Promise.all([
      deviceKeys(database),
      accountOf(address.database, secret),
      database.read((tx) => tx.readSettings()),
    ]);
    const identity = {
      id,
      signing: keys.signing.publicKey,
      sealing: keys.sealing.publicKey,
      account: account.verifier,
    };
    const member = new Member(
      database,
      membership,
      identity,
      keys,
      new Mailbox(new Couch(address, account, database.network)),
    );
    await member.refresh();
    return member;
  }

  get id(): string {
    return this.identity.id;
  }

  get team(): string {
    return this.membership.team;
  }

  get roster(): RosterState {
    return this.chain.state;
  }

  get isOffice(): boolean {
    return this.roster.office === this.id;
  }

  get signer(): Signer {
    return { pair: this.keys.signing, team: this.team };
  }

  /** A write that does nothing but fail once the device has left the team, perhaps in another tab. */
  write<T>(work: (tx: Transaction) => Promise<T>): Promise<T> {
    return this.database.write(async (tx) => {
      if ((await getRow(tx, 'membership'))?.team !== this.team) throw notAllowed(fact('team.notInTeam'));
      return work(tx);
    });
  }

  /** Catches up with what another tab has stored. */
  refresh(): Promise<void> {
    return this.#turns.take(() => this.#load());
  }

  /** Takes the entries that these documents hold, and says whether any was new. */
  takeEntries(documents: readonly Document[], sealing = this.keys.sealing): Promise<boolean> {
    return this.#change(async (changed) => {
      const before = this.chain.links.size;
      let waiting = await this.#openAll(documents, sealing);
      for (let ready = waiting; ready.length > 0; ) {
        ready = waiting.filter(({ signed }) => this.chain.knows(signed.entry.parents));
        waiting = waiting.filter((each) => !ready.includes(each));
        for (const each of ready) await this.#take(each, changed);
      }
      return this.chain.links.size > before;
    });
  }

  /** Fetches the entries that this device lacks, and posts those that the server lacks. Says whether any was new. */
  async exchangeEntries(): Promise<boolean> {
    const listed = new Set(await this.mailbox.ids(['roster:']));
    const known = new Set([...this.#entries.values()].flatMap(({ ids }) => ids));
    const unread = [...listed].filter((id) => !known.has(id) && !this.#useless.has(id));
    const isNew = await this.takeEntries(await this.mailbox.get(unread));
    const lacking = [...this.#entries.values()].filter(({ ids }) => !ids.some((id) => listed.has(id)));
    await this.mailbox.post(lacking.map(({ sealed }) => documentOf(sealed)));
    return isNew;
  }

  /** Signs and stores an entry. `exchangeEntries` posts it. */
  edit(change: Change, { author, code }: EditOptions = {}): Promise<boolean> {
    return this.#change(async (changed) => {
      const { id: by, signing } = author ?? { id: this.id, signing: this.keys.signing };
      const draft = { parents: [...this.chain.heads], by, at: this.database.now(), change };
      const why = this.roster.whyNot(draft);
      if (why) throw notAllowed(why);
      const key = change.type === 'remove' || change.type === 'new-key' ? undefined : this.sendingKey();
      if (key === undefined && !this.roster.isSteward(by)) throw new Trouble('needs-key');
      const recipients = [...(key === undefined ? this.#staying(change) : []), ...newcomersIn(change)];
      const made = await sealEntry({ ...draft, key, recipients }, signing, this.keyring, code && (async () => code));
      const { link, refusal } = await this.chain.add(made.signed);
      if (!link) throw notAllowed(refusal ?? fact('team.badSignature'));
      this.keyring = made.keyring;
      changed.set(link.hash, { link, sealed: made.sealed, ids: [] });
      return true;
    });
  }

  /** The id of the key to encrypt with, if there is one that no removed device has. */
  sendingKey(): string | undefined {
    const key = this.chain.currentKey();
    return key !== undefined && this.keyring.has(key) ? key : undefined;
  }

  /** Notes why something from the server was not taken. */
  async refuse(message: Message, device?: string): Promise<void> {
    await this.write(async (tx) => {
      const earlier = (await getRow(tx, 'refusals')) ?? [];
      const others = earlier.filter((each) => each.device !== device || !sameJson(each.message, message));
      putRow(tx, 'refusals', [{ at: tx.device.now, device, message }, ...others].slice(0, MOST_REFUSALS));
      tx.touch('team');
    });
  }

  /** Stores the roster as the runtime reads it. */
  async storeSummary(tx: Transaction): Promise<void> {
    if (!this.roster.devices.has(this.id)) return;
    const roster = summarise(this.team, this.roster, await getRow(tx, 'outward'));
    putRow(tx, 'roster', roster);
    this.database.roster = roster;
    tx.touch('team');
  }

  #staying(change: Change): Identity[] {
    const leaving = change.type === 'remove' ? change.devices.map(({ id }) => id) : [];
    return this.roster.liveDevices().filter(({ id }) => !leaving.includes(id));
  }

  async #load(): Promise<void> {
    const stored = await this.database.read(async (tx) => {
      this.database.roster = await getRow(tx, 'roster');
      if ((await tx.tables.team.count(within('entry'))) === this.chain.links.size) return undefined;
      return Promise.all([allRows(tx, 'entry'), getRow(tx, 'keyring')]);
    });
    if (!stored) return;
    const [entries, keyring = new Map()] = stored;
    this.#entries = new Map(entries.map((entry) => [entry.link.hash, entry]));
    this.chain = new Chain(
      this.team,
      entries.map(({ link }) => link),
    );
    this.keyring = keyring;
  }

  /** If the store fails, the chain here is ahead of it, and is read again. */
  #change(work: (changed: Map<string, StoredEntry>) => Promise<boolean>): Promise<boolean> {
    return this.#turns.take(async () => {
      await this.#load();
      const changed = new Map<string, StoredEntry>();
      try {
        const result = await work(changed);
        if (changed.size > 0) await this.write((tx) => this.#store(tx, changed));
        for (const [hash, entry] of changed) this.#entries.set(hash, entry);
        return result;
      } catch (error) {
        await this.#load();
        throw error;
      }
    });
  }

  async #store(tx: Transaction, changed: ReadonlyMap<string, StoredEntry>): Promise<void> {
    for (const [hash, entry] of changed) putRow(tx, 'entry', entry, hash);
    // A key that no entry names came from nobody in the team.
    const named = new Set([...this.chain.links.values()].map(({ entry }) => entry.newKey));
    const keys = [...((await getRow(tx, 'keyring')) ?? []), ...this.keyring];
    putRow(tx, 'keyring', new Map(keys.filter(([id]) => named.has(id))));
    await this.storeSummary(tx);
  }

  async #openAll(documents: readonly Document[], sealing: KeyPair): Promise<Opened[]> {
    const shaped = documents.flatMap(({ _id: id, ...rest }) => {
      const { success, output: sealed } = v.safeParse(sealedEntrySchema, rest);
      return success ? [{ id, sealed }] : [];
    });
    for (const { sealed } of shaped) this.keyring = new Map([...this.keyring, ...(await keysIn(sealed, sealing))]);
    const opened: Opened[] = [];
    for (const { id, sealed } of shaped) {
      const signed = await openEntry(sealed, this.keyring);
      if (signed) opened.push({ id, sealed, signed });
      else if (this.keyring.has(sealed.key)) await this.refuse(fact('team.altered'));
    }
    return opened;
  }

  async #take({ id, sealed, signed }: Opened, changed: Map<string, StoredEntry>): Promise<void> {
    const hash = hashJson(signed.entry);
    const known = changed.get(hash) ?? this.#entries.get(hash);
    if (known) {
      // A member could seal a true entry again without the keys that it wraps.
      if (!sameJson(known.sealed, sealed)) this.#useless.add(id);
      else if (!known.ids.includes(id)) changed.set(hash, { ...known, ids: [...known.ids, id] });
      return;
    }
    const { link, refusal } = await this.chain.add(signed);
    if (link) changed.set(hash, { link, sealed, ids: [id] });
    else this.#useless.add(id);
    // Two stewards that let the same device in have done nothing wrong.
    const isRepeat = link && newcomersIn(link.entry.change).some((device) => this.roster.rankOf(device.id) >= 0);
    if (refusal && !isRepeat) await this.refuse(refusal, signed.entry.by);
  }
}

export function newcomersIn(change: Change): Identity[] {
  if (change.type === 'admit') return [change.request.device];
  return change.type === 'recover' ? [change.device] : [];
}
