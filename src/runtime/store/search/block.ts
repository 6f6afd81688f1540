// A block holds what a search needs of several hundred rows, as four texts and a list of numbers. A database hands
// those over far more quickly than as many rows or index keys, and they are searched without being taken apart.

/** A task's key, or an instance's number and an empty text. */
export type EntryKey = [instanceNumber: number, visit: string];

/** What a search knows of one row. */
export interface Entry {
  /** From `shelfLabel`. */
  readonly shelves: readonly string[];
  /** From `storedWordsOf`. */
  readonly words: readonly string[];
  /** Every sort's rank is made of these numbers. All entries of a block have equally many. */
  readonly rank: readonly number[];
}

export interface Block {
  /** A line for each entry: its key, as JSON. */
  readonly keys: string;
  /** A line for each shelf: its label, a tab, and a character for each entry that stands on it. */
  readonly shelves: string;
  /** The same for each word. */
  readonly words: string;
  /** The entries' ranks, end to end, with a character for each number: its position in `numbers`. */
  readonly ranks: string;
  /** Each once. The tasks of an instance share most of theirs, and numbers are the slowest part to read. */
  readonly numbers: readonly number[];
}

/** The character for the first entry or number of a block. It comes after the tab and the line break. */
const FIRST = 32;

export const shelfLabel = (name: string, workflowId: string) => JSON.stringify([name, workflowId]);

/** Turns the terms of each entry into the entries of each term. */
function invert(entries: readonly Entry[], member: 'shelves' | 'words'): string {
  const holders = new Map<string, number[]>();
  entries.forEach((entry, at) => {
    for (const term of entry[member]) {
      if (!holders.get(term)?.push(FIRST + at)) holders.set(term, [FIRST + at]);
    }
  });
  return `${Array.from(holders, ([term, codes]) => `\n${term}\t${String.fromCharCode(...codes)}`).join('')}\n`;
}

/** Takes entries by their keys as JSON, and no more than some thousands. */
export function packBlock(byKey: ReadonlyMap<string, Entry>): Block {
  const entries = [...byKey.values()];
  const codes = new Map<number, number>();
  const codeOf = (number: number) => {
    if (!codes.has(number)) codes.set(number, FIRST + codes.size);
    return codes.get(number) ?? FIRST;
  };
  const ranks = entries.map(({ rank }) => String.fromCharCode(...rank.map(codeOf))).join('');
  const keys = [...byKey.keys()].join('\n');
  return {
    keys,
    shelves: invert(entries, 'shelves'),
    words: invert(entries, 'words'),
    ranks,
    numbers: [...codes.keys()],
  };
}

/** The number at a position of the block's ranks. */
export function rankNumber({ ranks, numbers }: Block, at: number): number {
  return numbers[ranks.charCodeAt(at) - FIRST] ?? 0;
}

export function unpackBlock(block: Block): Map<string, Entry> {
  const keys = block.keys.split('\n');
  const width = block.ranks.length / keys.length;
  const columns = Array.from({ length: width }, (_, column) => column);
  const entries = keys.map((_, at) => ({
    shelves: new Array<string>(),
    words: new Array<string>(),
    rank: columns.map((column) => rankNumber(block, at * width + column)),
  }));
  for (const member of ['shelves', 'words'] as const) {
    for (const line of block[member].split('\n').slice(1, -1)) {
      const tab = line.indexOf('\t');
      const term = line.slice(0, tab);
      for (let at = tab + 1; at < line.length; at++) entries[line.charCodeAt(at) - FIRST]?.[member].push(term);
    }
  }
  return new Map(entries.map((entry, at) => [keys[at] ?? '', entry]));
}

/** Visits the entries of each term that begins with `prefix`. */
function eachHolder(lines: string, prefix: string, visit: (entry: number) => void): void {
  const start = `\n${prefix}`;
  for (let at = lines.indexOf(start); at >= 0; at = lines.indexOf(start, at)) {
    at = lines.indexOf('\t', at) + 1;
    for (const end = lines.indexOf('\n', at); at < end; at++) visit(lines.charCodeAt(at) - FIRST);
  }
}

/** The positions of the entries that stand on one of the shelves and have, for each word, one that begins with it. */
export function matchesIn(block: Block, shelves: readonly string[], words: readonly string[]): number[] {
  // Each entry has several numbers in `ranks`, so this is long enough.
  const wordsFound = new Uint16Array(block.ranks.length);
  for (const [before, word] of words.entries()) {
    let isAnyLeft = false;
    eachHolder(block.words, word, (entry) => {
      if (wordsFound[entry] !== before) return;
      wordsFound[entry] = before + 1;
      isAnyLeft = true;
    });
    if (!isAnyLeft) return [];
  }
  const matches: number[] = [];
  for (const shelf of shelves) {
    eachHolder(block.shelves, shelf, (entry) => {
      if (wordsFound[entry] === words.length) matches.push(entry);
    });
  }
  return matches;
}
