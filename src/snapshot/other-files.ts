// Tells a person what a file is, when it is of a kind that Anabranch does not import.
import { FileError } from './file-error.js';

/** How many bytes from each end of a file tell its kind. */
export const SAMPLE = 8192;

const CHOOSE_ANOTHER = 'Choose a workflow, a snapshot or a backup.';
const UNPACK = 'Unpack it, and import the files that it holds.';
const ATTACH = 'To attach it to an answer, open the task and add it to a field there.';

type Kind = readonly [begins: RegExp, name: string, wayOut: string, holds?: RegExp];

/**
 * Each pattern reads the first bytes as one letter each, with a dot for a control character. Office files are
 * ZIP archives, which differ by the names inside them.
 */
const KINDS: readonly Kind[] = [
  [/^PK\.\./, 'an Excel workbook (.xlsx)', CHOOSE_ANOTHER, /xl\/(?:_rels\/)?work(?:book|sheets)/],
  [/^PK\.\./, 'a Word document (.docx)', ATTACH, /word\/(?:_rels\/)?document/],
  [/^PK\.\./, 'a PowerPoint presentation (.pptx)', ATTACH, /ppt\/(?:_rels\/)?(?:presentation|slide)/],
  [/^PK\.\./, 'an OpenDocument spreadsheet (.ods)', CHOOSE_ANOTHER, /opendocument\.spreadsheet/],
  [/^PK\.\./, 'an OpenDocument file', ATTACH, /vnd\.oasis\.opendocument/],
  [/^PK\.\./, 'a ZIP archive', UNPACK],
  [/^(?:\.\x8b\.|7z\xbc\xaf|Rar!\.)/, 'a compressed archive', UNPACK],
  [/^\xd0\xcf\.\xe0/, 'an older Excel or other Office file (.xls, .doc)', CHOOSE_ANOTHER],
  [/^%PDF-/, 'a PDF document', ATTACH],
  [/^\{\\rtf/, 'a rich text document (.rtf)', 'If it is a workflow, save it as plain text.'],
  [/^(?:\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\.|MM\.\*|BM.{4}\.{4}|RIFF.{4}WEBP)/, 'an image', ATTACH],
  [/^.{4}ftyp(?:hei[cx]|mif1|avif)/, 'an image', ATTACH],
  [/^(?:.{4}ftyp|RIFF|OggS|ID3\.|\.E\xdf\xa3)/, 'a video or a sound recording', ATTACH],
];

const UTF_16 = /^(?:\xff\xfe|\xfe\xff|\.[[{]\.)/;

function asLetters(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => (byte < 0x20 ? '.' : String.fromCharCode(byte))).join('');
}

/** Throws a `FileError` that names the file's kind, unless it begins as JSON does or is blank. */
export function checkLooksLikeJson(first: Uint8Array, last: Uint8Array): void {
  if (/^\s*(?:\{(?!\\rtf)|\[|\/[/*]|$)/.test(new TextDecoder().decode(first))) {
    if (first[1] === 0) throw notUtf8();
    return;
  }
  const beginning = asLetters(first);
  const sample = beginning + asLetters(last);
  const kind = KINDS.find(([begins, , , holds]) => begins.test(beginning) && (holds?.test(sample) ?? true));
  if (kind) throw new FileError('FOREIGN', `The file is ${kind[1]}, which Anabranch does not import. ${kind[2]}`);
  if (UTF_16.test(beginning)) throw notUtf8();
  throw new FileError('FOREIGN', 'The file is not JSON, so it is no workflow, snapshot or backup.');
}

export function notUtf8(): FileError {
  return new FileError(
    'FOREIGN',
    'The file is not UTF-8 text. If it is a workflow or a snapshot, save it as UTF-8 or have it sent again.',
  );
}
