// What lies inside what in a history: items in their for-each step, and steps in their subflow.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { append } from '../../workflow/collections.js';

/** It takes any stretch of a history, together with the visits that its entries lie inside. */
export class Nesting {
  readonly #visits = new Map<number | undefined, Visit>();
  readonly #children = new Map<number | undefined, HistoryEntry[]>();

  constructor(entries: readonly HistoryEntry[]) {
    for (const entry of entries) {
      if (isVisit(entry)) this.#visits.set(entry.seq, entry);
      append(this.#children, this.parentOf(entry)?.seq, entry);
    }
  }

  /** A note stands beside the visit that it concerns. An added item is told among the items. */
  parentOf(entry: HistoryEntry): Visit | undefined {
    if (isVisit(entry)) return this.#visits.get(entry.within);
    const about = this.#visits.get(entry.visit);
    return entry.note === 'item-added' ? about : about && this.parentOf(about);
  }

  /** Without a visit, the entries that lie inside none. */
  inside(visit?: Visit): readonly HistoryEntry[] {
    return this.#children.get(visit?.seq) ?? [];
  }

  /** Whether it is the visit of one item, and not that of a step inside the item. */
  isItem(visit: Visit): boolean {
    return this.parentOf(visit)?.items !== undefined;
  }

  /** The visits of the items that the entry belongs to, outermost first. */
  itemsAround(entry: HistoryEntry): Visit[] {
    const items: Visit[] = [];
    for (let at = isVisit(entry) ? entry : this.#visits.get(entry.visit); at; at = this.parentOf(at)) {
      if (this.isItem(at)) items.unshift(at);
    }
    return items;
  }

  /** Every entry, each followed by what lies inside it. */
  inOrder(visit?: Visit, depth = 0): { readonly entry: HistoryEntry; readonly depth: number }[] {
    return this.inside(visit).flatMap((entry) => [
      { entry, depth },
      ...(isVisit(entry) ? this.inOrder(entry, depth + 1) : []),
    ]);
  }
}
