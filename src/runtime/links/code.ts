// How a link's bytes stand in an address, and how they are found again in whatever mail and chat have made of it.
//
//   https://example.org/app/#/reply/ab1 000xyz 1a2b3c4d DATA z      (without the spaces)
//
// `ab1` is the format, then come the length of DATA in base 36, its checksum, and DATA in base64url. The length says
// where a code ends, whatever follows it. The `z` keeps a chat from taking a last `-` or `_` for punctuation.
import { type Bytes, parseBase64Url, toBase64Url, utf8 } from '../../crypto/encoding.js';
import { sha256 } from '../../crypto/sha256.js';
import { fact } from '../../messages/fact.js';
import type { Written } from '../../protocol/links.js';
import { FileError } from '../../snapshot/file-error.js';
import { LINK_LIMITS } from './limits.js';

/** The path that a task's link opens, and a reply's. */
export type LinkKind = 'answer' | 'reply';

const FORMAT = '1';
const LENGTH_DIGITS = 6;
const CHECKSUM_DIGITS = 8;
const HEAD = LENGTH_DIGITS + CHECKSUM_DIGITS;

/** Tells a file that holds one long code from any other large file. */
export const FILE_HEADING = 'This file is for Anabranch. Open the app, and choose Import file:';

const checksumOf = async (data: string) => (await sha256(utf8(data))).slice(0, CHECKSUM_DIGITS);

export async function writeCode(kind: LinkKind, bytes: Bytes, base: string): Promise<Written> {
  const data = toBase64Url(bytes);
  const code = `#/${kind}/ab${FORMAT}${data.length.toString(36).padStart(LENGTH_DIGITS, '0')}${await checksumOf(data)}${data}z`;
  if (base.length + code.length <= LINK_LIMITS.characters) return { url: base + code };
  return { file: new Blob([`${FILE_HEADING}\n${base}\n\n`, code, '\n'], { type: 'text/plain' }) };
}

/** A code in a text. One that cannot be read has an `error` in place of its bytes. */
export type FoundCode = { readonly kind: LinkKind } & (
  | { readonly bytes: Bytes; readonly error?: undefined }
  | { readonly bytes?: undefined; readonly error: FileError }
);

/** Takes out what mail adds as it wraps and quotes: soft line ends, `>`, spaces, and the invisible places to break. */
const WRAPPING = /=\r?\n|&gt;|<w?br ?\/?>|%(?:0[AD]|20|3E)|[\s>\u00AD\u200B-\u200F\u2060]+/gi;

/** A mail filter that wraps a link in one of its own escapes the `#` and the slashes. */
const BEGINNING = /(?:#|%23)(?:\/|%2[Ff])(answer|reply)(?:\/|%2[Ff])ab([1-9])/g;

/**
 * Every different code in the text, in the order in which each first stands there. A chat often shows the beginning of
 * a link beside the whole of it, so a broken code is left out if the text has it whole too.
 */
export async function findCodes(text: string): Promise<FoundCode[]> {
  const plain = text.replaceAll(WRAPPING, '');
  const beginnings: RegExpExecArray[] = [];
  for (const beginning of plain.matchAll(BEGINNING)) {
    if (beginnings.push(beginning) > LINK_LIMITS.codesInText) {
      throw new FileError('TOO_LARGE', fact('link.tooMany', { limit: LINK_LIMITS.codesInText }));
    }
  }
  const byHead = new Map<string, FoundCode>();
  for (const [at, { 0: matched, 1: kind, 2: format, index }] of beginnings.entries()) {
    // No code reaches into the next, so the work is linear in the text whatever lengths it claims.
    const rest = plain.slice(index + matched.length, beginnings[at + 1]?.index);
    const head = /^[\da-z]*/.exec(rest.slice(0, HEAD))?.[0] ?? '';
    if (!byHead.get(head)?.bytes) byHead.set(head, await readCode(kind === 'reply' ? kind : 'answer', format, rest));
  }
  const whole = [...byHead].flatMap(([head, { bytes }]) => (bytes ? head : []));
  return [...byHead].flatMap(([head, code]) => (code.error && whole.some((each) => each.startsWith(head)) ? [] : code));
}

async function readCode(kind: LinkKind, format: string | undefined, rest: string): Promise<FoundCode> {
  if (format !== FORMAT) return { kind, error: new FileError('NEWER_VERSION', fact('link.newer')) };
  const length = Number.parseInt(rest.slice(0, LENGTH_DIGITS), 36);
  const data = rest.slice(HEAD, HEAD + length);
  const isWhole = length > 0 && data.length === length && !/[^\w-]/.test(data);
  if (!isWhole) return { kind, error: new FileError('TRUNCATED', fact('link.cutShort', { kind })) };
  const bytes = (await checksumOf(data)) === rest.slice(LENGTH_DIGITS, HEAD) ? parseBase64Url(data) : undefined;
  // The words after a code that was cut short can make up its length.
  return bytes ? { kind, bytes } : { kind, error: new FileError('CHECKSUM', fact('link.changed', { kind })) };
}
