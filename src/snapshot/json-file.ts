// The one reader of a JSON file, for the app and the command line.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Json } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import { LIMITS } from '../workflow/limits.js';
import { excerpt, FileError } from './file-error.js';
import { checkLooksLikeJson, notUtf8, SAMPLE } from './other-files.js';

/** Input past these is refused at once. A snapshot or a backup may be of any size: they hold for each of its parts. */
export const FILE_LIMITS = {
  bytes: 256 * 2 ** 20,
  /** Leaves room for the file's own structure around the deepest value. */
  nesting: LIMITS.nesting + 64,
} as const;

/** Lets a caller refuse a file before loading it. */
export function checkFileSize(bytes: number): void {
  if (bytes > FILE_LIMITS.bytes) {
    throw new FileError('TOO_LARGE', fact('file.tooLarge', { megabytes: FILE_LIMITS.bytes / 2 ** 20 }));
  }
}

/** Returns the file's value, or throws a `FileError` that says where it is damaged. */
export function readJsonFile(bytes: Uint8Array): Json {
  checkLooksLikeJson(bytes.subarray(0, SAMPLE), bytes.subarray(-SAMPLE));
  checkFileSize(bytes.length);
  const text = decode(bytes);
  if (text.trim() === '') throw new FileError('EMPTY', fact('file.empty'));
  checkText(text);
  return JSON.parse(text) as Json;
}

function decode(bytes: Uint8Array): string {
  try {
    // With `stream`, a file that was cut inside a letter is found to be cut, and not to be in another encoding.
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes, { stream: true });
  } catch {
    throw notUtf8();
  }
}

/** `JSON.parse` names no place in some browsers, and silently drops repeated names and digits. */
function checkText(text: string): void {
  const open: Set<string>[] = [];
  const enter = () => {
    const levels = FILE_LIMITS.nesting;
    if (open.push(new Set()) > levels) throw new FileError('TOO_LARGE', fact('file.tooDeep', { levels }));
  };
  const leave = () => void open.pop();
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty(name, _offset, _length, line, column) {
        const names = open.at(-1);
        if (names?.has(name)) throw damaged(fact('file.repeatedName', placeOf(name, line, column)));
        names?.add(name);
      },
      onLiteralValue(value: unknown, offset, length, line, column) {
        if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
        const written = text.slice(offset, offset + length);
        if (Number.isFinite(value) && (!/^-?\d+$/.test(written) || written === String(value))) return;
        throw damaged(fact('file.inexactNumber', placeOf(written, line, column)));
      },
      onError(code, offset, length, line, column) {
        const fault = printParseErrorCode(code);
        const found = text.slice(offset, offset + length);
        const unclosed = open.length > 0 || fault.startsWith('Close');
        if (unclosed && found !== '}' && found !== ']' && text.slice(offset + length).trim() === '') {
          throw new FileError('TRUNCATED', fact('file.truncated', { line: line + 1 }));
        }
        throw damaged(fact('file.syntax', { ...placeOf(found, line, column), fault }));
      },
    },
    { disallowComments: true },
  );
}

const damaged = (cause: Message) => new FileError('DAMAGED', cause);

/** The parser counts lines and columns from 0, and people from 1. */
function placeOf(found: string, line: number, column: number) {
  return { line: line + 1, column: column + 1, found: excerpt(found) };
}
