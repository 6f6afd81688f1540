// What an import is asked, and what it reports, in its preview and afterwards.
import type { Actor } from '../engine/command.js';
import type { Message } from '../messages/message.js';
import type { EditionKind } from '../snapshot/editions.js';
import type { FileErrorCode } from '../snapshot/file-error.js';
import type { Problem, Workflow } from '../workflow/format.js';
import type { Work } from './work.js';

/** The type of a file that holds pasted text, which is only searched for links. */
export const PASTED_TEXT = 'text/x-anabranch-pasted';

export type ImportChoice =
  /** Become home of an instance that its home gave up. */
  | 'become-home'
  | 'take-over'
  /** Refuse another device's take-over: keep this log, and take only the answers from that one. */
  | 'stay-home'
  /** Apply the action results and operator commands of an earlier home that went on. */
  | 'accept-old-home'
  /** Take the commands whose signer needs consent, such as unsigned ones. */
  | 'accept-doubted'
  /** Bring back what was deleted on this device. */
  | 'revive'
  /** Import under another id, beside what is here. */
  | 'keep-both'
  /** Make the file's workflow the current version. Earlier versions are kept. */
  | 'make-current';

export interface ImportOptions {
  /** Tried on every encrypted file. */
  readonly passphrase?: string | undefined;
  /** Passphrases that have opened some of the files already. They are tried too. */
  readonly earlierPassphrases?: readonly string[] | undefined;
  readonly by?: Actor | undefined;
  /** The reader's languages, best first, for the workflows' texts that the report quotes. */
  readonly languages?: readonly string[] | undefined;
  /** The offers taken, by item key. Preview again when they change. None is taken unless it is named here. */
  readonly choices?: Readonly<Record<string, readonly ImportChoice[]>> | undefined;
}

export interface ImportReport {
  /** One for each file given, in the same order. */
  readonly files: readonly FileReport[];
  /** One for each workflow, instance and backup. Several files of one instance make one item. */
  readonly items: readonly ImportItem[];
}

export interface FileReport {
  readonly name: string;
  /** Of a text with several links, why some are left out. The others are taken. */
  readonly skipped?: readonly Message[] | undefined;
  /** Why nothing is taken from it. `NEEDS_PASSPHRASE` and `WRONG_PASSPHRASE` ask for another try. */
  readonly error?: {
    readonly code: FileErrorCode;
    readonly message: Message;
    readonly problems?: readonly Problem[] | undefined;
    /** A workflow that has errors, but that the designer can open. */
    readonly draft?: Workflow | undefined;
  };
}

export type ImportOutcome =
  | 'new'
  | 'nothing-new'
  | 'updated'
  /** Another device took over, and this one stops being home. */
  | 'taken-over'
  /** The file and this device went different ways. The sentences say which stands. */
  | 'conflict'
  /** All that the file brings is left out on account of its signatures. */
  | 'refused'
  /** It was deleted on this device, and stays so unless it is revived. */
  | 'deleted';

export interface ImportItem {
  readonly key: string;
  /** A `task` came by link. */
  readonly kind: 'workflow' | 'instance' | 'backup' | 'task' | EditionKind;
  /** The workflow's or instance's id on this device, for a link after the import. */
  readonly id?: string | undefined;
  readonly title: Message;
  readonly outcome: ImportOutcome;
  /** Whether the import writes anything for it, with the present choices. */
  readonly changes: boolean;
  /** What happens. The first is the headline. */
  readonly sentences: readonly Message[];
  /** What the signatures give reason to look into. */
  readonly doubts?: readonly Message[] | undefined;
  readonly offers: readonly ImportOffer[];
  /** The answers and other commands whose standing the import changes. */
  readonly work: readonly Work[];
}

export interface ImportOffer {
  readonly choice: ImportChoice;
  readonly label: Message;
  readonly detail: Message;
  /** Tick it to begin with. */
  readonly suggested: boolean;
  readonly taken: boolean;
}
