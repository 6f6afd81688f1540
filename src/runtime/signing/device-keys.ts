import { createExportedPair, createPair, importPair } from '../../crypto/keys.js';
import type { Database } from '../store/database.js';
import type { KeysRow } from '../store/schema.js';
import type { DeviceKeys } from '../store/store.js';
import type { Transaction } from '../store/transaction.js';

/**
 * This device's keys, which are made at their first use. Call it outside any transaction.
 * Keys that can no longer be read are replaced, since without any the device could not even write a backup.
 */
export async function deviceKeys(database: Database): Promise<DeviceKeys> {
  const { store } = database;
  const [row, known] = await database.read((tx) => Promise.all([tx.tables.device.get('keys'), ownKeyIn(tx)]));
  const found = await (store.keys ? store.keys() : row && usable(row));
  if (found && found.signing.publicKey === known) return found;

  const made = found ? undefined : await createRow(store.holdsCryptoKeys === true);
  const signingKey = (found ?? made)?.signing.publicKey ?? '';
  const isFirst = await database.write(async (tx) => {
    const settings = await tx.readSettings();
    if (settings.signingKey !== known) return false;
    if (made) tx.send(tx.tables.device.put(made, 'keys'));
    tx.send(tx.tables.device.put({ ...settings, signingKey }, 'this'));
    return true;
  });
  // Of two tabs that make keys at once, the first to commit decides.
  return (isFirst && (found ?? (made && (await usable(made))))) || deviceKeys(database);
}

async function createRow(asCryptoKeys: boolean): Promise<KeysRow> {
  const create = asCryptoKeys ? createPair : createExportedPair;
  const [signing, sealing] = await Promise.all([create('signing'), create('sealing')]);
  return { signing, sealing };
}

async function usable(row: KeysRow): Promise<DeviceKeys | undefined> {
  const [signing, sealing] = await Promise.all(
    (['signing', 'sealing'] as const).map(async (use) => {
      const pair = row[use];
      if ('secret' in pair) return importPair(use, pair);
      return pair.privateKey?.type === 'private' ? pair : undefined;
    }),
  );
  return signing && sealing && { signing, sealing };
}

const prepared = new WeakMap<Database, Promise<unknown>>();

/** Makes the keys while there is room, so that a backup can be signed on a full disk. A failure stops no command. */
export function prepareKeys(database: Database): Promise<unknown> {
  const preparing = prepared.get(database) ?? deviceKeys(database).catch(() => prepared.delete(database));
  prepared.set(database, preparing);
  return preparing;
}

/** The public half of the signing key, if that has been made. */
export async function ownKeyIn(tx: Transaction): Promise<string | undefined> {
  return (await tx.readSettings()).signingKey;
}
