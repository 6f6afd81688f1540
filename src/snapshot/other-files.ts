// Tells a person what a file is, when it is of a kind that Anabranch does not import.
import type { OtherKind } from '../messages/en/files.js';
import { fact } from '../messages/fact.js';
import { FileError } from './file-error.js';

/** How many bytes from each end of a file tell its kind. */
export const SAMPLE = 8192;

type Kind = readonly [begins: RegExp, kind: OtherKind, holds?: RegExp];

/**
 * Each pattern reads the first bytes as one letter each, with a dot for a control character. Office files are
 * ZIP archives, which differ by the names inside them.
 */
const KINDS: readonly Kind[] = [
  [/^PK\.\./, 'xlsx', /xl\/(?:_rels\/)?work(?:book|sheets)/],
  [/^PK\.\./, 'docx', /word\/(?:_rels\/)?document/],
  [/^PK\.\./, 'pptx', /ppt\/(?:_rels\/)?(?:presentation|slide)/],
  [/^PK\.\./, 'ods', /opendocument\.spreadsheet/],
  [/^PK\.\./, 'openDocument', /vnd\.oasis\.opendocument/],
  [/^PK\.\./, 'zip'],
  [/^(?:\.\x8b\.|7z\xbc\xaf|Rar!\.)/, 'archive'],
  [/^\xd0\xcf\.\xe0/, 'oldOffice'],
  [/^%PDF-/, 'pdf'],
  [/^\{\\rtf/, 'rtf'],
  [/^(?:\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\.|MM\.\*|BM.{4}\.{4}|RIFF.{4}WEBP)/, 'image'],
  [/^.{4}ftyp(?:hei[cx]|mif1|avif)/, 'image'],
  [/^(?:.{4}ftyp|RIFF|OggS|ID3\.|\.E\xdf\xa3)/, 'recording'],
];

const UTF_16 = /^(?:\xff\xfe|\xfe\xff|\.[[{]\.)/;

function asLetters(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => (byte < 0x20 ? '.' : String.fromCharCode(byte))).join('');
}

export function kindByBytes(first: Uint8Array, last: Uint8Array): OtherKind | undefined {
  const beginning = asLetters(first);
  const sample = beginning + asLetters(last);
  return KINDS.find(([begins, , holds]) => begins.test(beginning) && (holds?.test(sample) ?? true))?.[1];
}

/** Throws a `FileError` that names the file's kind, unless it begins as JSON does or is blank. */
export function checkLooksLikeJson(first: Uint8Array, last: Uint8Array): void {
  if (/^\s*(?:\{(?!\\rtf)|\[|\/[/*]|$)/.test(new TextDecoder().decode(first))) {
    if (first[1] === 0) throw notUtf8();
    return;
  }
  const kind = kindByBytes(first, last);
  if (kind) throw new FileError('FOREIGN', fact('file.otherKind', { kind }));
  if (UTF_16.test(asLetters(first))) throw notUtf8();
  throw new FileError('FOREIGN', fact('file.notJson'));
}

export function notUtf8(): FileError {
  return new FileError('FOREIGN', fact('file.notUtf8'));
}
