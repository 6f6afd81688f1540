// A device remembers which key first used each name, over all the instances that have left it or come to it.
import { keyLabel } from '../../crypto/key-id.js';
import { foldName } from '../../engine/audience.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Signatures } from '../../protocol/exchange.js';
import {
  findNameDoubts,
  type KnownName,
  type NameDoubt,
  type NameUse,
  nameUses,
  withUses,
} from '../../snapshot/names.js';
import { signerOf } from '../../snapshot/proof.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import { only } from '../store/ranges.js';
import type { Transaction } from '../store/transaction.js';

export function describeDoubt(doubt: NameDoubt): Message {
  const key = keyLabel(doubt.key);
  return doubt.kind === 'new-key'
    ? fact('signer.newKey', { name: doubt.name, key })
    : fact('signer.manyNames', { names: doubt.names, key });
}

async function usesIn(tx: Transaction, record: InstanceRecord) {
  const { signingKey: ownKey = '', team } = await tx.readSettings();
  return { ownKey, uses: nameUses(record, ownKey, team).filter(({ key }) => key !== '') };
}

/** The instances of a batch have the same few names and keys. So a transaction reads each once, until it learns a name. */
const reads = new WeakMap<Transaction, Map<string, Promise<KnownName[]>>>();

function readOnce(tx: Transaction, what: string, read: () => Promise<KnownName[]>): Promise<KnownName[]> {
  const made = reads.get(tx) ?? new Map<string, Promise<KnownName[]>>();
  const reading = made.get(what) ?? read();
  reads.set(tx, made.set(what, reading));
  return reading;
}

async function rowsFor(tx: Transaction, names: readonly { readonly name: string }[]): Promise<KnownName[]> {
  const rowOf = (folded: string) =>
    readOnce(tx, `name ${folded}`, () => tx.tables.signers.get(folded).then((row) => (row ? [row] : [])));
  return (await Promise.all([...new Set(names.map(({ name }) => foldName(name)))].map(rowOf))).flat();
}

/** The doubts about `some` of an instance's uses, given `all` of them and what this device remembers. */
async function doubtsAbout(tx: Transaction, some: readonly NameUse[], all: readonly NameUse[]): Promise<Message[]> {
  if (some.length === 0) return [];
  const keys = [...new Set(some.map(({ key }) => key))];
  const rows = await Promise.all([
    rowsFor(tx, all),
    ...keys.map((key) => readOnce(tx, `key ${key}`, () => tx.tables.signers.rows({ index: 'keys', ...only(key) }))),
  ]);
  return findNameDoubts(some, withUses(rows.flat(), all)).map(describeDoubt);
}

/** For a preview: the doubts about the commands that are new to this device. */
export async function doubtsAboutNews(
  tx: Transaction,
  record: InstanceRecord,
  before: InstanceRecord | undefined,
): Promise<Message[]> {
  const { ownKey, uses } = await usesIn(tx, record);
  const known = new Set([...(before?.log ?? []), ...(before?.pending ?? [])].map(({ command }) => command.id));
  return doubtsAbout(
    tx,
    uses.filter(({ id, key }) => !known.has(id) && key !== ownKey),
    uses,
  );
}

/** For a report. An instance that only this device has worked on has nothing to show but what is unsigned. */
export async function describeSignatures(tx: Transaction, record: InstanceRecord): Promise<Signatures> {
  const { ownKey, uses } = await usesIn(tx, record);
  const held = [...record.log, ...record.pending];
  const unsigned = new Set(held.filter(({ proof }) => !proof).map(({ command }) => command.id));
  const onSharedDevice = new Set(
    held.filter(({ command }) => command.by?.sharedDevice).map(({ command }) => command.id),
  );
  const signers = held.flatMap((each) => {
    const key = signerOf(each, ownKey);
    return key && each.command.by ? { id: each.command.id, key } : [];
  });
  if (signers.every(({ key }) => key === ownKey)) return { unsigned, onSharedDevice, keys: new Map(), doubts: [] };
  const labels = new Map([...new Set(signers.map(({ key }) => key))].map((key) => [key, keyLabel(key)]));
  const keys = new Map(signers.map(({ id, key }) => [id, labels.get(key) ?? '']));
  return { unsigned, onSharedDevice, keys, doubts: await doubtsAbout(tx, uses, uses) };
}

export async function rememberNames(tx: Transaction, record: InstanceRecord): Promise<void> {
  const { uses } = await usesIn(tx, record);
  await learnNames(tx, [...withUses([], uses).values()]);
}

/** Instances are imported side by side in one transaction, and must not overwrite what another has just learnt. */
const learning = new WeakMap<Transaction, Map<string, KnownName>>();

export async function learnNames(tx: Transaction, names: readonly KnownName[]): Promise<void> {
  const learnt = learning.get(tx) ?? new Map<string, KnownName>();
  learning.set(tx, learnt);
  const stored = await rowsFor(tx, names);
  const known = [...stored, ...names.flatMap(({ name }) => learnt.get(foldName(name)) ?? [])];
  const unchanged = new Set(known);
  const uses = names.flatMap(({ name, keys }) => keys.map((key) => ({ name, key })));
  for (const [folded, row] of withUses(known, uses)) {
    if (unchanged.has(row)) continue;
    learnt.set(folded, row);
    reads.delete(tx);
    tx.send(tx.tables.signers.put(row, folded));
  }
}
