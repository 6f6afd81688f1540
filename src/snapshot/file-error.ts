import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { Problem, Workflow } from '../workflow/format.js';

export type FileErrorCode =
  | 'EMPTY'
  | 'TOO_LARGE'
  | 'TRUNCATED'
  | 'DAMAGED'
  /** Not a file of a kind that Anabranch reads. */
  | 'FOREIGN'
  | 'NEWER_VERSION'
  | 'CHECKSUM'
  /** Something in it is not as it was signed. */
  | 'SIGNATURE'
  | 'INVALID_WORKFLOW'
  /** An instance's state, history or log is at odds with its workflow or with itself. */
  | 'DOES_NOT_FIT'
  /** A spreadsheet that can become a list, once a person has said how it is to be read. */
  | 'UNCLEAR_LIST'
  | 'MISSING_WORKFLOW'
  /** A reply to a link whose keys are not on this device. */
  | 'NOT_HERE'
  | 'NEEDS_PASSPHRASE'
  | 'WRONG_PASSPHRASE';

/** Why a file is refused. `fact` names the cause and the way out. */
export class FileError extends Error {
  override readonly name = 'FileError';
  readonly code: FileErrorCode;
  readonly fact: Message;
  readonly problems: readonly Problem[] | undefined;
  /** The file's workflow, if that has errors but the designer can open it. */
  draft: Workflow | undefined;

  constructor(code: FileErrorCode, cause: Message, problems?: readonly Problem[]) {
    super(code);
    this.fact = cause;
    this.code = code;
    this.problems = problems;
  }
}

export function truncated(): FileError {
  return new FileError('TRUNCATED', fact('file.truncated', {}));
}

/** As much of a text from a file as an error quotes. */
export function excerpt(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}
