import { createPair } from '../../crypto/keys.js';
import { fact } from '../../messages/fact.js';
import type { Database } from '../store/database.js';
import { HostError } from '../store/failure.js';
import type { DeviceKeys } from '../store/store.js';
import type { Transaction } from '../store/transaction.js';

/** This device's keys, which are made at their first use. Call it outside any transaction. */
export async function deviceKeys(database: Database): Promise<DeviceKeys> {
  const { store } = database;
  const [stored, { signingKey }] = await database.read((tx) =>
    Promise.all([tx.tables.device.get('keys'), tx.readSettings()]),
  );
  const found = (await store.keys?.()) ?? stored;
  if (signingKey === undefined) return keep(database, found ?? (await createKeys()));
  // With another key, the device would contradict every file that it has written.
  if (found?.signing.publicKey !== signingKey || found.signing.privateKey?.type !== 'private') {
    throw new HostError('UNAVAILABLE', fact('runtime.keysLost'));
  }
  return found;
}

async function createKeys(): Promise<DeviceKeys> {
  const [signing, sealing] = await Promise.all([createPair('signing'), createPair('sealing')]);
  return { signing, sealing };
}

/** Of two tabs that make keys at once, the first to commit decides. */
function keep(database: Database, made: DeviceKeys): Promise<DeviceKeys> {
  return database.write(async (tx) => {
    const { device } = tx.tables;
    const [first, settings] = await Promise.all([device.get('keys'), tx.readSettings()]);
    if (first) return first;
    if (!database.store.keys) tx.send(device.put(made, 'keys'));
    tx.send(device.put({ ...settings, signingKey: made.signing.publicKey }, 'this'));
    return made;
  });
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
