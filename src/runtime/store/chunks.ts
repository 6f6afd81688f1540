// Cuts one long list into chunks, of which as many as possible are those that are stored already.

/** No more than the bits of `gone`. */
const CHUNK = 32;
/** A record is large from about this many characters of JSON. It has a chunk to itself. */
const LARGE = 4000;

export type Records = readonly unknown[];

export interface Chunk {
  /** Its number in the store. A new chunk has none yet. */
  readonly n?: number;
  /** Those that are still in the list. */
  readonly records: Records;
  /** A bit for each stored record that has left the list, so that its leaving rewrites no chunk. */
  readonly gone: number;
}

export interface Cut {
  readonly chunks: readonly Chunk[];
  /** The records that follow the chunks. */
  readonly rest: Records;
}

/** How a list's records are recognised. */
export interface Identity {
  key(record: unknown): unknown;
  /** Whether these records are those of the list from `at` on. */
  standAt(records: Records, list: Records, at: number): boolean;
}

export const BY_REFERENCE: Identity = {
  key: (record) => record,
  standAt(records, list, at) {
    for (let i = 0; i < records.length; i++) if (records[i] !== list[at + i]) return false;
    return true;
  },
};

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

export const isLarge = (record: unknown): boolean => roomAfter(record, LARGE) < 0;

export const isGone = (gone: number, position: number): boolean => (gone & (1 << position)) !== 0;

/** The chunk without those of its records that do not follow each other in the list from `at` on. */
function trim(chunk: Chunk, list: Records, at: number): Chunk {
  const records: unknown[] = [];
  let { gone } = chunk;
  let position = 0;
  for (const record of chunk.records) {
    while (isGone(chunk.gone, position)) position++;
    if (record === list[at + records.length]) records.push(record);
    else gone |= 1 << position;
    position++;
  }
  return { ...chunk, records, gone };
}

/** The usual step takes a few records out of a list and adds a few at its end. Gives nothing for any other. */
function trimAll(before: readonly Chunk[], list: Records) {
  const chunks: Chunk[] = [];
  let at = 0;
  let missing = 0;
  for (const old of before) {
    const chunk = BY_REFERENCE.standAt(old.records, list, at) ? old : trim(old, list, at);
    missing += old.records.length - chunk.records.length;
    if (missing > CHUNK) return undefined;
    if (chunk.records.length > 0) chunks.push(chunk);
    at += chunk.records.length;
  }
  return { chunks, at };
}

/** A short list of small records is not cut. */
export function cutList(list: Records, before: readonly Chunk[], identity: Identity): Cut | undefined {
  if (list.length <= CHUNK && !list.some(isLarge)) return undefined;
  const trimmed = identity === BY_REFERENCE ? trimAll(before, list) : undefined;
  const byFirst = new Map(trimmed ? [] : before.map((chunk) => [identity.key(chunk.records[0]), chunk]));
  const chunks = trimmed?.chunks ?? [];
  const loose: unknown[] = [];
  let added = 0;
  const add = (records: Records) => {
    if (records.length === 0) return;
    chunks.push({ records, gone: 0 });
    added++;
  };

  for (let at = trimmed?.at ?? 0; at < list.length; ) {
    const old = byFirst.get(identity.key(list[at]));
    // A chunk that fits in with the loose records before it is absorbed, so that chunks do not dwindle.
    const absorbed = old && loose.length > 0 && loose.length + old.records.length <= CHUNK && !isLarge(old.records[0]);
    if (old && !absorbed && identity.standAt(old.records, list, at)) {
      add(loose.splice(0));
      chunks.push(old);
      at += old.records.length;
    } else if (isLarge(list[at])) {
      add(loose.splice(0));
      add([list[at++]]);
    } else if (loose.push(list[at++]) === CHUNK) {
      add(loose.splice(0));
    }
  }
  // Where many are written anyway, one more keeps the rest out of every later write.
  if (added > 2) add(loose.splice(0));
  return { chunks, rest: loose };
}
