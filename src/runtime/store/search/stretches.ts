// Packs changed entries into the blocks of their stretches.
import { compareKeys } from '../keys.js';
import type { Range } from '../store.js';
import type { Transaction } from '../transaction.js';
import { type Entry, type EntryKey, packBlock, unpackBlock } from './block.js';
import type { Directory, EntryChange, ListName, Section, Stretch } from './rows.js';

/** A stretch with more entries is split. Chromium moves a row of over 64 kB to a file of its own, which is slow to read. */
const LARGEST = 640;

const EMPTY: Stretch = { from: [0, ''], blocks: {} };

/** A stretch's entries by section, and there by their keys as JSON. */
type Sections = Map<Section, Map<string, Entry>>;

/** The position of the stretch that a key belongs to. */
export function stretchOf({ stretches }: Directory, key: EntryKey): number {
  let [low, high] = [0, stretches.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (compareKeys(stretches[middle]?.from ?? key, key) <= 0) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where the changes to one stretch are stored. */
export function changesRange(list: ListName, { stretches }: Directory, at: number): Range {
  const from = at > 0 ? stretches[at]?.from : undefined;
  return { from: [list, 'change', ...(from ?? [])], below: [list, 'change', ...(stretches[at + 1]?.from ?? [[]])] };
}

async function takeBlocks(tx: Transaction, list: ListName, { blocks }: Stretch): Promise<Sections> {
  const { search } = tx.tables;
  const taken = Object.entries(blocks).map(async ([section, number]) => {
    const reading = search.get([list, 'block', number]);
    tx.send(search.delete([list, 'block', number]));
    const block = await reading;
    return [section as Section, block ? unpackBlock(block) : new Map<string, Entry>()] as const;
  });
  return new Map(await Promise.all(taken));
}

function put(sections: Sections, section: Section, key: string, entry: Entry): void {
  if (!sections.get(section)?.set(key, entry)) sections.set(section, new Map([[key, entry]]));
}

function apply(sections: Sections, changes: readonly EntryChange[]): void {
  for (const { key, entry } of changes) {
    const text = JSON.stringify(key);
    for (const entries of sections.values()) entries.delete(text);
    if (entry) put(sections, entry.section, text, entry);
  }
}

/** Cuts a stretch into equal pieces that are small enough. An empty one gives none. */
function split(from: EntryKey, sections: Sections): { from: EntryKey; sections: Sections }[] {
  const size = [...sections.values()].reduce((sum, entries) => sum + entries.size, 0);
  if (size <= LARGEST) return size > 0 ? [{ from, sections }] : [];
  const all = [...sections]
    .flatMap(([section, entries]) =>
      Array.from(entries, ([text, entry]) => ({ section, text, entry, key: JSON.parse(text) as EntryKey })),
    )
    .sort((a, b) => compareKeys(a.key, b.key));
  const count = Math.ceil(size / LARGEST);
  return Array.from({ length: count }, (_, n) => {
    const own = all.slice(Math.floor((n * size) / count), Math.floor(((n + 1) * size) / count));
    const piece: Sections = new Map();
    for (const { section, text, entry } of own) put(piece, section, text, entry);
    return { from: n === 0 ? from : (own[0]?.key ?? from), sections: piece };
  });
}

/** `changes` are by the position of their stretch. Of two changes to one key, the later counts. */
export async function repack(
  tx: Transaction,
  list: ListName,
  directory: Directory,
  changes: ReadonlyMap<number, readonly EntryChange[]>,
): Promise<void> {
  const { search } = tx.tables;
  let { lastBlock } = directory;

  function store({ from, sections }: { from: EntryKey; sections: Sections }): Stretch {
    const blocks: Partial<Record<Section, number>> = {};
    for (const [section, entries] of sections) {
      if (entries.size === 0) continue;
      blocks[section] = ++lastBlock;
      tx.send(search.put(packBlock(entries), [list, 'block', lastBlock]));
    }
    return { from, blocks };
  }

  const rewriting = [...changes].map(async ([at, own]) => {
    const stretch = directory.stretches[at] ?? EMPTY;
    const sections = await takeBlocks(tx, list, stretch);
    apply(sections, own);
    return [at, split(stretch.from, sections).map(store)] as const;
  });
  const rewritten = new Map(await Promise.all(rewriting));
  const before = directory.stretches.length > 0 ? directory.stretches : [EMPTY];
  const stretches = before.flatMap((stretch, at) => rewritten.get(at) ?? [stretch]);
  tx.send(search.put({ stretches, lastBlock }, [list, 'directory']));
}
