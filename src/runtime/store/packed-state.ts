// A state's long lists and large values are stored in chunks, so that a command writes only those that it changed.
// A small state has none, and is one row.
import type { State } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import { BY_REFERENCE, type Chunk, type Cut, cutList, type Identity, isGone, type Records } from './chunks.js';
import { unexpected } from './failure.js';

type ListName = 'context' | { [K in keyof State]-?: NonNullable<State[K]> extends Records ? K : never }[keyof State];
type ByList<T> = Partial<Record<ListName, T>>;
type Member = readonly [key: string, value: unknown];

export interface PackedState {
  /** The state with each list cut down to what follows its chunks. */
  readonly tail: State;
  readonly chunks: ByList<readonly number[]>;
  /** Each of those chunks' `gone`, for the lists that have lost a record. */
  readonly gone?: ByList<readonly number[]>;
  /** No chunk has had this number, or a higher one. */
  readonly serial: number;
}

export interface Packing {
  readonly packed: PackedState;
  /** A list that is left out here is written anew. */
  readonly chunks: ByList<readonly Chunk[]>;
}

/** A packing, with what must be written and deleted to store it over the one before. */
export interface Repacking extends Packing {
  readonly written: ReadonlyMap<number, Records>;
  readonly dropped: readonly number[];
}

const namesIn = (lists: ByList<unknown>) => Object.keys(lists) as ListName[];

function recordsOf(state: State, name: ListName): Records {
  return name === 'context' ? Object.entries(state.context) : (state[name] ?? []);
}

function withRecords(state: State, name: ListName, records: Records): State {
  return { ...state, [name]: name === 'context' ? Object.fromEntries(records as Member[]) : records };
}

/** A step keeps the records that it does not change, but copies the context. Its members are known by key and value. */
const BY_MEMBER: Identity = {
  key: (member) => (member as Member)[0],
  standAt: (members, list, at) =>
    members.every((member, i) =>
      (member as Member).every((half, j) => half === (list[at + i] as Member | undefined)?.[j]),
    ),
};

/** The numbers that a list's chunks no longer have. */
function freedBy(before: readonly number[], chunks: readonly Chunk[]): readonly number[] {
  if (before.every((n, at) => chunks[at]?.n === n)) return [];
  const kept = new Set(chunks.map(({ n }) => n));
  return before.filter((n) => !kept.has(n));
}

export function packState(state: State, before?: Packing): Repacking {
  const cuts = new Map<ListName, Cut>();
  for (const name of namesIn(state)) {
    if (name !== 'context' && !Array.isArray(state[name])) continue;
    const identity = name === 'context' ? BY_MEMBER : BY_REFERENCE;
    const cut = cutList(recordsOf(state, name), before?.chunks[name] ?? [], identity);
    if (cut) cuts.set(name, cut);
  }

  const earlier = before?.packed.chunks ?? {};
  const dropped = namesIn(earlier).flatMap((name) => freedBy(earlier[name] ?? [], cuts.get(name)?.chunks ?? []));
  const written = new Map<number, Records>();
  let serial = before?.packed.serial ?? 0;
  const numbered = (chunk: Chunk) => {
    if (chunk.n !== undefined) return chunk as Required<Chunk>;
    // It takes the number of one that goes, since a write costs less than a write and a delete.
    const n = dropped.pop() ?? serial++;
    written.set(n, chunk.records);
    return { ...chunk, n };
  };

  const chunks: ByList<Chunk[]> = {};
  const numbers: ByList<number[]> = {};
  let gone: PackedState['gone'];
  let tail = state;
  for (const [name, cut] of cuts) {
    const list = cut.chunks.map(numbered);
    chunks[name] = list;
    numbers[name] = list.map(({ n }) => n);
    if (list.some((chunk) => chunk.gone !== 0)) gone = { ...gone, [name]: list.map((chunk) => chunk.gone) };
    tail = withRecords(tail, name, cut.rest);
  }
  return { packed: { tail, chunks: numbers, ...(gone && { gone }), serial }, chunks, written, dropped };
}

export function chunkNumbers(packed: PackedState): number[] {
  return Object.values(packed.chunks).flat();
}

/** `stored` has what was written under each of the chunks' numbers. */
export function unpackState(
  packed: PackedState,
  stored: ReadonlyMap<number, Records | undefined>,
): Packing & { readonly state: State } {
  const chunks: ByList<Chunk[]> = {};
  let state = packed.tail;
  for (const name of namesIn(packed.chunks)) {
    const list = (packed.chunks[name] ?? []).map((n, at) => {
      const [records, gone = 0] = [stored.get(n), packed.gone?.[name]?.[at]];
      if (!records) throw unexpected(fact('store.stateMissing'));
      return { n, gone, records: records.filter((_, position) => !isGone(gone, position)) };
    });
    chunks[name] = list;
    state = withRecords(state, name, [...list.flatMap(({ records }) => records), ...recordsOf(state, name)]);
  }
  return { packed, chunks, state };
}
