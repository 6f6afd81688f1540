// A part of a file may hold anything, such as a very long history. One that is large or deeply nested is written
// in pieces, so that no text in a file is past what a reader accepts:
//
//   { "instances": [{ "history": [1, 2, 3] }] }   may be written as
//   { "instances": [], "more": true }
//   { "at": ["instances"], "add": [{}], "more": true }
//   { "at": ["instances", 0], "add": { "history": [] }, "more": true }
//   { "at": ["instances", 0, "history"], "add": [1, 2], "more": true }
//   { "at": ["instances", 0, "history"], "add": [3] }
import { getOwn, isList, isObject, type Json, type JsonObject, setOwn } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import { FileError } from './file-error.js';
import { checkShape } from './schema/basics.js';
import { pieceSchema } from './schema/files.js';

/** About how many characters a piece has at most. A text that is longer is a piece of its own. */
export const PIECE_SIZE = 2 ** 20;
/** Leaves room, within the nesting that a reader accepts, for the piece around the value. */
const PIECE_NESTING = 100;
/** Stands for a number, or for the quotes and commas around another value. */
const SMALL = 8;

type Path = readonly (string | number)[];
type Member = readonly [key: string | number, value: unknown];

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** About the length of a value as JSON. It stops counting past the size of a piece, and is infinite past its nesting. */
function weigh(value: unknown, levels = PIECE_NESTING): number {
  if (!isNested(value)) return SMALL + (typeof value === 'string' ? value.length : 0);
  if (levels === 0) return Infinity;
  let weight = SMALL;
  for (const [key, member] of membersOf(value)) {
    weight += weigh(key) + weigh(member, levels - 1);
    if (weight > PIECE_SIZE) break;
  }
  return weight;
}

function membersOf(value: object): Iterable<Member> {
  return isList(value) ? value.entries() : Object.entries(value);
}

/** A list or an object, as `model` is, with these members. */
function like(model: object, members: readonly Member[]): object {
  return isList(model) ? members.map(([, member]) => member) : Object.fromEntries(members);
}

function* additionsTo(value: object, at: Path): Generator<{ readonly at: Path; readonly add: object }> {
  let members: Member[] = [];
  let size = 0;
  const flush = () => {
    const add = like(value, members);
    members = [];
    size = 0;
    return { at, add };
  };
  for (const [key, member] of membersOf(value)) {
    const weight = weigh(member);
    if (weight > PIECE_SIZE && isNested(member)) {
      members.push([key, like(member, [])]);
      yield flush();
      yield* additionsTo(member, [...at, key]);
    } else {
      if (size > 0 && size + weight > PIECE_SIZE) yield flush();
      members.push([key, member]);
      size += weigh(key) + weight;
    }
  }
  if (members.length > 0) yield flush();
}

/** What to write for a part: the part itself if it is small, and otherwise its pieces. */
export function* piecesOf(part: object): Generator<object> {
  let held: object | undefined;
  for (const addition of additionsTo(part, [])) {
    if (held) yield { ...held, more: true };
    held = held ? addition : addition.add;
  }
  yield held ?? part;
}

/** Puts parts together again. It takes over the values that it is given. */
export class PieceJoiner {
  #unfinished: JsonObject | undefined;

  /** Gives the part that this piece completes, if it does. */
  add(piece: Json): JsonObject | undefined {
    const { checksum: _, more, ...content }: JsonObject = isObject(piece) ? piece : {};
    if (this.#unfinished) extend(this.#unfinished, content);
    const part = this.#unfinished ?? content;
    this.#unfinished = more ? part : undefined;
    return more ? undefined : part;
  }
}

function extend(part: JsonObject, piece: unknown): void {
  checkShape(pieceSchema, piece);
  const { at, add } = piece;
  const target = at.reduce<unknown>((value, key) => {
    if (typeof key === 'number') return isList(value) ? value[key] : undefined;
    return isObject(value) ? getOwn(value, key) : undefined;
  }, part);
  if (Array.isArray(target) && isList(add)) {
    for (const item of add) target.push(item);
  } else if (isObject(target) && isObject(add)) {
    for (const [key, member] of Object.entries(add)) setOwn(target, key, member);
  } else {
    throw new FileError('DAMAGED', fact('file.strayPiece'));
  }
}
