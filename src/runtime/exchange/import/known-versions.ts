import type { Graph } from '../../../workflow/graph/graph.js';
import type { Transaction } from '../../store/transaction.js';

/** What a device has of one workflow: the current version, and the hashes of all. */
export interface VersionsHere {
  readonly hash: string;
  readonly version: number;
  readonly hashes: readonly string[];
}

export function versionOf({ version }: { readonly version?: number | null | undefined }): number {
  return version ?? 1;
}

/** The device's workflows as an import has left them so far. A preview writes nothing, so it must remember that. */
export class KnownVersions {
  readonly #changed = new Map<string, VersionsHere>();

  async find(tx: Transaction, id: string): Promise<VersionsHere | undefined> {
    const changed = this.#changed.get(id);
    if (changed) return changed;
    const row = await tx.tables.workflows.get(id);
    return row && { hash: row.hash, version: versionOf(row), hashes: row.versions.map(({ hash }) => hash) };
  }

  async add(tx: Transaction, { hash, workflow }: Graph, current = true): Promise<void> {
    const here = await this.find(tx, workflow.id);
    const newest = here && !current ? here : { hash, version: versionOf(workflow) };
    this.#changed.set(workflow.id, { ...newest, hashes: [...(here?.hashes ?? []), hash] });
  }

  /** A transaction that may be run again works on a copy, so that its first run leaves no trace. */
  copy(): KnownVersions {
    const copy = new KnownVersions();
    for (const [id, here] of this.#changed) copy.#changed.set(id, here);
    return copy;
  }
}
