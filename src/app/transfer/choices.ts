import type { ImportChoice, ImportItem } from '../../protocol/import.js';

const RIVALS: Partial<Record<ImportChoice, ImportChoice>> = {
  'keep-both': 'make-current',
  'make-current': 'keep-both',
};

/** Which of a preview's offers are ticked. */
export class Choices {
  readonly #items = new Map<string, Map<ImportChoice, boolean>>();

  has(key: string, choice: ImportChoice): boolean {
    return this.#items.get(key)?.get(choice) ?? false;
  }

  set(key: string, choice: ImportChoice, ticked: boolean): void {
    const item = this.#items.get(key) ?? new Map<ImportChoice, boolean>();
    this.#items.set(key, item.set(choice, ticked));
    const rival = RIVALS[choice];
    if (ticked && rival) item.set(rival, false);
  }

  /**
   * Ticks what is suggested for the first time, and unticks what is no longer offered, so that no choice acts unseen.
   * Returns whether that changed any, which calls for another preview.
   */
  follow(items: readonly ImportItem[]): boolean {
    const before = JSON.stringify(this.taken);
    for (const { key, offers } of items) {
      for (const choice of this.#items.get(key)?.keys() ?? []) {
        if (!offers.some((offer) => offer.choice === choice)) this.set(key, choice, false);
      }
      for (const { choice, suggested } of offers) {
        if (suggested && !this.#items.get(key)?.has(choice)) this.set(key, choice, true);
      }
    }
    return JSON.stringify(this.taken) !== before;
  }

  get taken(): Record<string, ImportChoice[]> {
    return Object.fromEntries(
      [...this.#items].map(([key, item]) => [key, [...item.keys()].filter((choice) => item.get(choice))]),
    );
  }
}
