import { getOwn } from '../../../expression/json.js';
import type { OnProgress } from '../../../protocol/exchange.js';
import type { ImportChoice, ImportOptions } from '../../../protocol/import.js';
import type { Graphs } from '../../../snapshot/pack.js';
import type { Database } from '../../store/database.js';
import type { Transaction } from '../../store/transaction.js';

/** One import. A preview runs the same code with `writes` off, so that the two cannot disagree. */
export interface Importing {
  readonly database: Database;
  readonly options: ImportOptions;
  readonly onProgress: OnProgress;
  readonly writes: boolean;
  readonly graphs: Graphs;
}

/**
 * The instances that an import has taken so far, which a preview would not find in the store. With each id goes the
 * hash of the file that it was adopted from, or `STARTED_HERE`.
 */
export type Taken = Map<string, string>;

export const STARTED_HERE = 'started in Anabranch';

export function transact<T>({ database, writes }: Importing, work: (tx: Transaction) => Promise<T>): Promise<T> {
  return writes ? database.write(work) : database.read(work);
}

export function choicesFor({ options }: Importing, key: string): readonly ImportChoice[] {
  return getOwn(options.choices ?? {}, key) ?? [];
}
