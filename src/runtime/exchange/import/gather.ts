// Brings together all that the files of one import say of each instance, whatever their kinds and their order.
import type { Message } from '../../../messages/message.js';
import type { BackedUp } from '../../../snapshot/backup.js';
import type { Parcel } from '../../../snapshot/pack.js';
import { append } from '../../../workflow/collections.js';
import { Recent } from '../../store/recent.js';
import { inBatches } from '../stored.js';
import type { InstancePage, OpenedBackup } from './open-backup.js';

/** One instance, as each file has it. At least one does. */
export interface Gathered {
  readonly id: string;
  readonly fromSnapshots: readonly Parcel[];
  readonly fromBackups: readonly BackedUp[];
  /** A backup knows that it was deleted, and no later backup holds it. */
  readonly deletedInBackup: boolean;
}

interface Page extends InstancePage {
  readonly key: string;
  readonly exportedAt: number;
}

/**
 * Gives each instance once, in batches, with the fraction that went before. Adds to `faults` why some of the
 * backups' instances are left out.
 */
export async function* gather(
  parcels: readonly Parcel[],
  backups: readonly OpenedBackup[],
  faults: Message[],
): AsyncGenerator<readonly [batch: Gathered[], fraction: number]> {
  const pages = backups.flatMap((backup, number) =>
    backup.pages.map(
      (page, at): Page => ({ ...page, key: `${number}:${at}`, exportedAt: Date.parse(backup.exportedOn) }),
    ),
  );
  const inSnapshots = new Map<string, Parcel[]>();
  for (const parcel of parcels) append(inSnapshots, parcel.record.state.id, parcel);
  const inPages = new Map<string, Page[]>();
  for (const page of pages) for (const id of new Set(page.ids)) append(inPages, id, page);
  const deletedAt = new Map(backups.flatMap(({ tombstones }) => tombstones.map((each) => [each.id, each.deletedAt])));
  const reader = new PageReader(backups.length, faults);

  // Every backup is in the order of its ids, so in that order each page is read only once.
  const ids = [...[...inPages.keys()].sort(), ...[...inSnapshots.keys()].filter((id) => !inPages.has(id))];
  for (const [some, fraction] of inBatches(ids)) {
    const batch: Gathered[] = [];
    for (const id of some) {
      const holding = inPages.get(id) ?? [];
      const fromSnapshots = inSnapshots.get(id) ?? [];
      const fromBackups: BackedUp[] = [];
      for (const page of holding) {
        const saved = (await reader.read(page)).get(id);
        if (saved) fromBackups.push(saved);
      }
      const deleted = deletedAt.get(id);
      const deletedInBackup = deleted !== undefined && holding.every(({ exportedAt }) => exportedAt <= deleted);
      if (fromSnapshots.length + fromBackups.length > 0)
        batch.push({ id, fromSnapshots, fromBackups, deletedInBackup });
    }
    yield [batch, fraction];
  }
  // A page whose instances are all too unsound to have an id has faults to tell as well.
  for (const page of pages) if (page.ids.length === 0) await reader.read(page);
}

/** Keeps the pages that were read last, and notes the faults of each page once. */
class PageReader {
  readonly #recent: Recent<ReadonlyMap<string, BackedUp>>;
  readonly #seen = new Set<string>();
  readonly #faults: Message[];

  constructor(backups: number, faults: Message[]) {
    this.#recent = new Recent(2 * backups);
    this.#faults = faults;
  }

  async read(page: Page): Promise<ReadonlyMap<string, BackedUp>> {
    const known = this.#recent.get(page.key);
    if (known) return known;
    const { instances, faults } = await page.read();
    if (!this.#seen.has(page.key)) this.#faults.push(...faults);
    this.#seen.add(page.key);
    return this.#recent.set(page.key, instances);
  }
}
