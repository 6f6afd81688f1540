import type { Database } from '../store/database.js';
import type { Signer } from './commands.js';
import { deviceKeys } from './device-keys.js';

/** What this device signs with. Call it outside any transaction. */
export async function deviceSigner(database: Database): Promise<Signer> {
  const { signing } = await deviceKeys(database);
  const { team } = await database.read((tx) => tx.readSettings());
  return { pair: signing, team };
}
