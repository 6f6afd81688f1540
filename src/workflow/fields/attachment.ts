import { isList, isObject, type Json } from '../../expression/json.js';

/** Stands in an answer for bytes that are stored once, under their hash. */
export type Attachment = {
  /** SHA-256 of the bytes, in lower-case hex. */
  readonly hash: string;
  readonly name: string;
  /** The media type that the sender claims. Never trust it when showing the bytes. */
  readonly type: string;
  readonly size: number;
};

const SHA_256 = /^[0-9a-f]{64}$/;

export function isAttachment(value: unknown): value is Attachment {
  if (!isObject(value)) return false;
  const { hash, name, type, size } = value;
  return (
    typeof hash === 'string' &&
    typeof name === 'string' &&
    typeof type === 'string' &&
    typeof size === 'number' &&
    Number.isSafeInteger(size) &&
    size >= 0 &&
    SHA_256.test(hash) &&
    Object.keys(value).length === 4
  );
}

/** Every attachment that a value refers to, at any depth, once for each hash. */
export function attachmentsIn(value: Json): Attachment[] {
  const found = new Map<string, Attachment>();
  const queue = [value];
  for (const next of queue) {
    if (typeof next !== 'object' || next === null) continue;
    if (isAttachment(next)) found.set(next.hash, next);
    else for (const child of isList(next) ? next : Object.values(next)) queue.push(child);
  }
  return [...found.values()];
}
