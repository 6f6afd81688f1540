// What a search did not try. A search that has any of this has shown nothing about the rest.

import type { Fact } from '../../messages/message.js';
import { sameJson } from '../../workflow/json.js';

export type UntriedKind =
  /** There are more situations than the search's bound. A longer search may get further. */
  | 'states'
  | 'depth'
  /** So much is open at once that only some orders were tried. */
  | 'orders'
  | 'combinations'
  | 'values'
  /** A step's rules accepted none of the answers that the search made up. */
  | 'answers'
  | 'paths';

export interface UntriedCase {
  readonly kind: UntriedKind;
  readonly message: Fact;
}

const MOST_OF_A_KIND = 5;

export class Untried {
  readonly cases: UntriedCase[] = [];
  /** Each once, by its JSON. */
  readonly limits = new Map<string, Fact>();

  /** Says where the search stopped with something that has no end, such as the length of a list. */
  limit(message: Fact): void {
    this.limits.set(JSON.stringify(message), message);
  }

  add(kind: UntriedKind, message: Fact): void {
    const ofKind = this.cases.filter((known) => known.kind === kind);
    if (ofKind.length < MOST_OF_A_KIND && !ofKind.some((known) => sameJson(known.message, message)))
      this.cases.push({ kind, message });
  }
}
