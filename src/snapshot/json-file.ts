// The one reader of a JSON file, for the app and the command line.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Json } from '../expression/json.js';
import { LIMITS } from '../workflow/limits.js';
import { FileError } from './file-error.js';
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
    const limit = `${FILE_LIMITS.bytes / 2 ** 20} MB`;
    throw new FileError('TOO_LARGE', `The file is larger than ${limit}, which only a snapshot or a backup may be.`);
  }
}

/** Returns the file's value, or throws a `FileError` that says where it is damaged. */
export function readJsonFile(bytes: Uint8Array): Json {
  checkLooksLikeJson(bytes.subarray(0, SAMPLE), bytes.subarray(-SAMPLE));
  checkFileSize(bytes.length);
  const text = decode(bytes);
  if (text.trim() === '') throw new FileError('EMPTY', 'The file is empty. Save or send it again.');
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

const FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: 'a name in double quotes is missing, or the comma before is one too many',
  ValueExpected: 'a value is missing, or the comma before is one too many',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'more text follows the end of the JSON',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a text has no closing quote on its line',
  InvalidEscapeCharacter: 'a backslash in a text must be doubled',
  InvalidCharacter: 'a text holds a tab or another control character',
};

/** `JSON.parse` names no place in some browsers, and silently drops repeated names and digits. */
function checkText(text: string): void {
  const open: Set<string>[] = [];
  const damaged = (fault: string, line: number, column: number) =>
    new FileError('DAMAGED', `The file is damaged at line ${line + 1}, column ${column + 1}: ${fault}.`);
  const enter = () => {
    if (open.push(new Set()) > FILE_LIMITS.nesting) {
      throw new FileError(
        'TOO_LARGE',
        `The file nests lists and objects more than ${FILE_LIMITS.nesting} levels deep.`,
      );
    }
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
        if (names?.has(name)) throw damaged(`${quote(name)} is given twice; keep one`, line, column);
        names?.add(name);
      },
      onLiteralValue(value: unknown, offset, length, line, column) {
        if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return;
        const written = text.slice(offset, offset + length);
        if (Number.isFinite(value) && (!/^-?\d+$/.test(written) || written === String(value))) return;
        throw damaged(`the number ${quote(written)} is too large to keep exactly; put it in quotes`, line, column);
      },
      onError(code, offset, length, line, column) {
        const fault = printParseErrorCode(code);
        const found = text.slice(offset, offset + length);
        const unclosed = open.length > 0 || fault.startsWith('Close');
        if (unclosed && found !== '}' && found !== ']' && text.slice(offset + length).trim() === '') {
          throw new FileError('TRUNCATED', `The file breaks off at line ${line + 1}. Have the whole file sent again.`);
        }
        throw damaged(FAULTS[fault] ?? `${quote(found)} is not JSON`, line, column);
      },
    },
    { disallowComments: true },
  );
}

function quote(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}
