import type { Key, Range } from './store.js';

/** The keys that are lists and begin with these items. Every text and number sorts before a list. */
export function within(...first: (string | number)[]): Range {
  return { from: first, below: [...first, []] };
}

export function only(key: Key): Range {
  return { from: key, to: key };
}

/** The keys that are texts and begin with this one. */
export function startingWith(text: string): Range {
  return { from: text, to: `${text}\uffff` };
}
