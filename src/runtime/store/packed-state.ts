// A state's long lists are stored in chunks, so that a command rewrites only those that it changed.
// A large record or value, such as the list of a for-each step, has a chunk to itself. A small state is one row.
import type { State } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import { unexpected } from './failure.js';

const CHUNK = 32;
/** A record is large from about this many characters of JSON. */
const LARGE = 4000;

type ListName = 'context' | { [K in keyof State]-?: NonNullable<State[K]> extends Chunk ? K : never }[keyof State];
type Chunk = readonly unknown[];
type Member = readonly [key: string, value: unknown];

export type Chunks = ReadonlyMap<number, Chunk>;

export interface PackedState {
  /** The state with each list cut down to what follows its chunks. */
  readonly tail: State;
  readonly chunks: Partial<Record<ListName, readonly number[]>>;
  /** No chunk has had this number, or a higher one. */
  readonly serial: number;
}

export interface Packing {
  readonly packed: PackedState;
  readonly chunks: Chunks;
}

function listsOf(state: State): ListName[] {
  return (Object.keys(state) as (keyof State)[]).filter(
    (name): name is ListName => name === 'context' || Array.isArray(state[name]),
  );
}

/** What is left of `room` once the value is written. It stops counting when nothing is, so its cost is bounded. */
function roomAfter(value: unknown, room: number): number {
  if (typeof value === 'string') return room - value.length - 3;
  if (typeof value !== 'object' || value === null) return room - 4;
  let left = room - 2;
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (left < 0) break;
    left = roomAfter(member, left);
  }
  return left;
}

const isLarge = (item: unknown) => roomAfter(item, LARGE) < 0;

function itemsOf(state: State, name: ListName): Chunk {
  return name === 'context' ? Object.entries(state.context) : (state[name] ?? []);
}

function withItems(state: State, name: ListName, items: Chunk): State {
  return { ...state, [name]: name === 'context' ? Object.fromEntries(items as Member[]) : items };
}

/** Records are known by identity, which a step keeps; the context's members by key and value. */
const RECORDS = {
  key: (item: unknown) => item,
  standsAt: (chunk: Chunk, items: Chunk, at: number): boolean => {
    for (let i = 0; i < chunk.length; i++) if (chunk[i] !== items[at + i]) return false;
    return true;
  },
};
const MEMBERS = {
  key: (item: unknown) => (item as Member)[0],
  standsAt: (chunk: Chunk, items: Chunk, at: number) =>
    chunk.every((member, i) =>
      (member as Member).every((half, j) => half === (items[at + i] as Member | undefined)?.[j]),
    ),
};

/** A list's chunks in order, each with its number if it is stored already, and the records that follow them. */
interface Cut {
  readonly chunks: readonly { readonly n?: number; readonly chunk: Chunk }[];
  readonly rest: Chunk;
}

/** Keeps every chunk of `before` whose records are still there, in a row. */
function cutList(name: ListName, items: Chunk, before: Packing | undefined): Cut {
  const { key, standsAt } = name === 'context' ? MEMBERS : RECORDS;
  const byFirst = new Map<unknown, Cut['chunks'][number]>();
  for (const n of before?.packed.chunks[name] ?? []) {
    const chunk = before?.chunks.get(n);
    if (chunk) byFirst.set(key(chunk[0]), { n, chunk });
  }
  const chunks: Cut['chunks'][number][] = [];
  const loose: unknown[] = [];
  const sealLoose = () => loose.length > 0 && chunks.push({ chunk: loose.splice(0) });

  for (let at = 0; at < items.length; ) {
    const old = byFirst.get(key(items[at]));
    // A chunk that fits in with the loose records before it is absorbed, so that chunks do not dwindle.
    const absorbed = old && loose.length > 0 && loose.length + old.chunk.length <= CHUNK && !isLarge(old.chunk[0]);
    if (old && !absorbed && standsAt(old.chunk, items, at)) {
      sealLoose();
      chunks.push(old);
      at += old.chunk.length;
    } else if (isLarge(items[at])) {
      sealLoose();
      chunks.push({ chunk: [items[at++]] });
    } else if (loose.push(items[at++]) === CHUNK) {
      sealLoose();
    }
  }
  return { chunks, rest: loose };
}

/** A packing, with what must be written and deleted to store it over the one before. */
export interface Repacking extends Packing {
  readonly written: Chunks;
  readonly dropped: readonly number[];
}

export function packState(state: State, before?: Packing): Repacking {
  const chunks = new Map<number, Chunk>();
  const cuts = new Map<ListName, Cut>();
  for (const name of listsOf(state)) {
    const items = itemsOf(state, name);
    if (items.length <= CHUNK && !items.some(isLarge)) continue;
    const cut = cutList(name, items, before);
    cuts.set(name, cut);
    for (const { n, chunk } of cut.chunks) if (n !== undefined) chunks.set(n, chunk);
  }

  // A new chunk takes the number of one that goes, since one write costs less than a write and a delete.
  const dropped = Object.values(before?.packed.chunks ?? {}).flatMap((list) => list.filter((n) => !chunks.has(n)));
  const written = new Map<number, Chunk>();
  let serial = before?.packed.serial ?? 0;
  const add = (chunk: Chunk) => {
    const n = dropped.pop() ?? serial++;
    chunks.set(n, chunk);
    written.set(n, chunk);
    return n;
  };
  const numbers: PackedState['chunks'] = {};
  let tail = state;
  for (const [name, cut] of cuts) {
    numbers[name] = cut.chunks.map(({ n, chunk }) => n ?? add(chunk));
    tail = withItems(tail, name, cut.rest);
  }
  return { packed: { tail, chunks: numbers, serial }, chunks, written, dropped };
}

export function chunkNumbers(packed: PackedState): number[] {
  return Object.values(packed.chunks).flat();
}

export function unpackState({ packed, chunks }: Packing): State {
  let state = packed.tail;
  for (const name of Object.keys(packed.chunks) as ListName[]) {
    const sealed = packed.chunks[name]?.flatMap((n) => {
      const chunk = chunks.get(n);
      if (!chunk) throw unexpected(fact('store.stateMissing'));
      return chunk;
    });
    if (sealed) state = withItems(state, name, [...sealed, ...itemsOf(state, name)]);
  }
  return state;
}
