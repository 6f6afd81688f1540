// Files in and out: import with a preview, export, backup, and where an instance stands between devices.
import type { Actor } from '../engine/command.js';
import type { Audience } from '../engine/state.js';
import type { JsonObject } from '../expression/json.js';
import type { FileErrorCode } from '../snapshot/file-error.js';
import type { SetAsideCode } from '../snapshot/record.js';
import type { Problem, Workflow } from '../workflow/format.js';

export interface ExchangeApi {
  /** Says what `importFiles` would do with the same arguments. It writes nothing. */
  previewImport(files: readonly File[], options?: ImportOptions, onProgress?: OnProgress): Promise<ImportReport>;
  /** Takes any mix of workflows, snapshots, Apitomy instances and backups. A refused file stops no other. */
  importFiles(files: readonly File[], options?: ImportOptions, onProgress?: OnProgress): Promise<ImportReport>;

  /** A published version or a design, as plain JSON. */
  exportWorkflow(workflow: Workflow, options?: ExportOptions): Promise<ExportedFile>;
  /** One snapshot of them all. At home it notes that copies are out; on a copy, that its answers were sent. */
  exportInstances(
    instanceIds: readonly string[],
    options?: SnapshotOptions,
    onProgress?: OnProgress,
  ): Promise<ExportedFile>;
  /** Refused, with the reason, if the workflow uses something that Apitomy Flow lacks. */
  exportForApitomy(instanceId: string, options?: ExportOptions): Promise<ExportedFile>;
  /** Everything on this device. `importFiles` restores it. */
  exportBackup(options?: ExportOptions, onProgress?: OnProgress): Promise<ExportedFile>;

  getExchangeStatus(instanceId: string): Promise<ExchangeStatus | undefined>;
  /** Makes this device home of a copy. `acceptOldHome` also applies its pending commands that are no answers. */
  takeOver(instanceId: string, options?: { readonly by?: Actor; readonly acceptOldHome?: boolean }): Promise<void>;
  /** Takes a set-aside command out of the inbox. It stays on the instance. */
  dismissSetAside(instanceId: string, commandId: string): Promise<void>;
}

/** Pass one to any call that may take long: each report renews the call's deadline. */
export type OnProgress = (progress: Progress) => void;

export interface Progress {
  readonly stage: 'unlocking' | 'checking' | 'importing' | 'exporting' | 'locking';
  /** From 0 to 1, within the stage. */
  readonly fraction: number;
}

export interface ExportOptions {
  /** Encrypts the file. */
  readonly passphrase?: string | undefined;
  readonly by?: Actor | undefined;
}

export interface SnapshotOptions extends ExportOptions {
  /** Gives up home, and takes drafts along. Refused while an action is in flight. It can be repeated. */
  readonly move?: boolean | undefined;
}

export interface ExportedFile {
  /** What to name the file after. */
  readonly title: string;
  /** JSON text, so it can be shared as `.txt`. */
  readonly blob: Blob;
  /** Sentences for the person: what the file shows, and what it leaves out. */
  readonly notes: readonly string[];
}

export type ImportChoice =
  /** Become home of an instance that its home gave up. */
  | 'become-home'
  | 'take-over'
  /** Refuse another device's take-over: keep this log, and take only the answers from that one. */
  | 'stay-home'
  /** Apply the action results and operator commands of an earlier home that went on. */
  | 'accept-old-home'
  /** Bring back what was deleted on this device. */
  | 'revive'
  /** Import under another id, beside what is here. */
  | 'keep-both'
  /** Make the file's workflow the current version. Earlier versions are kept. */
  | 'make-current';

export interface ImportOptions {
  readonly passphrase?: string | undefined;
  readonly by?: Actor | undefined;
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
  /** Why nothing is taken from it. `NEEDS_PASSPHRASE` and `WRONG_PASSPHRASE` ask for another try. */
  readonly error?: {
    readonly code: FileErrorCode;
    readonly message: string;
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
  /** It was deleted on this device, and stays so unless it is revived. */
  | 'deleted';

export interface ImportItem {
  readonly key: string;
  readonly kind: 'workflow' | 'instance' | 'backup';
  /** The workflow's or instance's id on this device, for a link after the import. */
  readonly id?: string | undefined;
  readonly title: string;
  readonly outcome: ImportOutcome;
  /** Whether the import writes anything for it, with the present choices. */
  readonly changes: boolean;
  /** What happens, in plain words. The first is the headline. */
  readonly sentences: readonly string[];
  readonly offers: readonly ImportOffer[];
  /** The answers and other commands whose standing the import changes. */
  readonly work: readonly Work[];
}

export interface ImportOffer {
  readonly choice: ImportChoice;
  readonly label: string;
  readonly detail: string;
  /** Tick it to begin with. */
  readonly suggested: boolean;
  readonly taken: boolean;
}

/** An answer, or an earlier home's action result or operator command, and where it stands. */
export interface Work {
  /** The command's id. */
  readonly id: string;
  readonly kind: 'answer' | 'result' | 'operator';
  readonly standing: 'applied' | 'pending' | 'set-aside';
  /** The task's title, or what the command does. */
  readonly title: string;
  readonly nodeId?: string | undefined;
  readonly by?: string | undefined;
  readonly onBehalfOf?: string | undefined;
  /** By the clock of the device where it was given. */
  readonly at: number;
  /** Keyed by field name, attachments included, as a form takes them for prefilling. */
  readonly values?: JsonObject | undefined;
  /** Why it was set aside or, while it is pending, why it is likely to be. */
  readonly reason?: { readonly code: SetAsideCode; readonly message: string } | undefined;
}

export interface ExchangeStatus {
  readonly home: boolean;
  readonly epoch: number;
  /** The person who made the present home the home. */
  readonly keeper?: string | undefined;
  /** Home gave the instance up, and no device is known to have taken it. */
  readonly moving: boolean;
  /** On a copy: the last news from home, by home's clock. */
  readonly lastNews?: number | undefined;
  /** At home: the open tasks that went out in a file. */
  readonly outstanding: readonly Outstanding[];
  /** At home, these wait for their task to open. */
  readonly pending: readonly (Work & { readonly sent: boolean })[];
  readonly setAside: readonly SetAsideWork[];
  /** Why the instance cannot be exported in Apitomy's shape; empty if it can. */
  readonly beyondApitomy: readonly string[];
}

export interface Outstanding {
  readonly visit: string;
  readonly title: string;
  readonly assignee?: string | undefined;
  readonly audience?: Audience | undefined;
  /** The deadline that has passed and is held for this answer. */
  readonly held?: number | undefined;
}

export interface SetAsideWork extends Work {
  readonly inInbox: boolean;
  /** An open task of the same step, which its values can prefill. */
  readonly openVisit?: string | undefined;
}
