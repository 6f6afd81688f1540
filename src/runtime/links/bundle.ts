// What a link or a reply holds: the length of its JSON in four bytes, that JSON, and the bytes of its attachments.
import { type Bytes, concatBytes, utf8 } from '../../crypto/encoding.js';
import { sha256 } from '../../crypto/sha256.js';
import type { Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { FileError } from '../../snapshot/file-error.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { copyJson, nestsDeeper } from '../../workflow/json.js';
import { HostError } from '../store/failure.js';
import { LINK_LIMITS } from './limits.js';

/** By hash. */
export type AttachmentBytes = ReadonlyMap<string, Bytes>;

export interface Bundle<T> {
  readonly content: T;
  readonly attachments: AttachmentBytes;
}

/** How the JSON's bytes are written, and read back. */
export interface Coding {
  encode(json: Bytes): Promise<Bytes>;
  decode(bytes: Bytes): Promise<Bytes>;
}

const LENGTH_BYTES = 4;
/** A stream is fed this much at a time, so that it cannot expand far before its output is counted. */
const SLICE = 1024;

export const malformed = () => new FileError('DAMAGED', fact('link.malformed'));
const tooLarge = () => new FileError('TOO_LARGE', fact('link.expandsTooFar', { bytes: LINK_LIMITS.jsonBytes }));

async function transform(bytes: Bytes, stream: CompressionStream | DecompressionStream, limit: number): Promise<Bytes> {
  let fed = 0;
  const source = new ReadableStream<Bytes>({
    pull: (queue) => (fed < bytes.length ? queue.enqueue(bytes.subarray(fed, (fed += SLICE))) : queue.close()),
  });
  const reader = (source.pipeThrough(stream) as ReadableStream<Bytes>).getReader();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read().catch(() => Promise.reject(malformed()));
    if (!value) return concatBytes(...chunks);
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw tooLarge();
}

export const DEFLATED: Coding = {
  encode: (json) => transform(json, new CompressionStream('deflate-raw'), Infinity),
  decode: (bytes) => transform(bytes, new DecompressionStream('deflate-raw'), LINK_LIMITS.jsonBytes),
};

/** Spaces fill it to a round size, so that the length of a sealed ballot does not tell "For" from "Against". */
export const PADDED: Coding = {
  async encode(json) {
    const padded = new Uint8Array(Math.max(512, Math.ceil(json.length / 256) * 256)).fill(' '.charCodeAt(0));
    padded.set(json);
    return padded;
  },
  decode: async (bytes) => (bytes.length > LINK_LIMITS.jsonBytes + 256 ? Promise.reject(tooLarge()) : bytes),
};

/** Refuses what `readBundle` would. */
export function checkFitsBundle(content: object): void {
  const attached = attachmentsIn(content as Json).reduce((sum, { size }) => sum + size, 0);
  const { jsonBytes, attachmentBytes, levels } = LINK_LIMITS;
  if (attached > attachmentBytes || nestsDeeper(content, levels) || utf8(JSON.stringify(content)).length > jsonBytes) {
    throw new HostError('TOO_LARGE', fact('link.tooLargeToSend', { jsonBytes, attachmentBytes }));
  }
}

export async function writeBundle({ content, attachments }: Bundle<object>, coding: Coding): Promise<Bytes> {
  checkFitsBundle(content);
  const json = await coding.encode(utf8(JSON.stringify(content)));
  const length = new Uint8Array(LENGTH_BYTES);
  new DataView(length.buffer).setUint32(0, json.length);
  const attached = attachmentsIn(copyJson(content) as Json).map(({ hash, name }) => {
    const bytes = attachments.get(hash);
    if (!bytes) throw new HostError('ATTACHMENT_MISSING', fact('runtime.attachmentMissing', { name }));
    return bytes;
  });
  return concatBytes(length, json, ...attached);
}

function parse(json: Bytes): Json {
  try {
    // A number too large for a double would be read as Infinity, which no stored value may hold.
    return copyJson(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(json)) as Json);
  } catch {
    throw malformed();
  }
}

/** Throws a `FileError`. The shape of the content is the caller's to check. */
export async function readBundle(bytes: Bytes, coding: Coding): Promise<Bundle<Json>> {
  if (bytes.length < LENGTH_BYTES) throw malformed();
  let at = LENGTH_BYTES + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
  if (at > bytes.length) throw malformed();
  const content = parse(await coding.decode(bytes.subarray(LENGTH_BYTES, at)));
  if (nestsDeeper(content, LINK_LIMITS.levels)) throw malformed();
  const attachments = new Map<string, Bytes>();
  for (const { hash, size } of attachmentsIn(content)) {
    const attached = bytes.slice(at, (at += size));
    // Bytes are stored under their hash, so wrong ones would stand in for the right ones for good.
    if (attached.length !== size || (await sha256(attached)) !== hash) throw malformed();
    attachments.set(hash, attached);
  }
  if (at !== bytes.length) throw malformed();
  return { content, attachments };
}
