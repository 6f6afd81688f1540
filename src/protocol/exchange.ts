// Files in and out: import with a preview, export, backup, and where an instance stands between devices.
import type { Actor } from '../engine/command.js';
import type { Audience } from '../engine/state.js';
import type { JsonObject } from '../expression/json.js';
import type { SetAsideCode } from '../snapshot/record.js';
import type { Workflow } from '../workflow/format.js';
import type { ImportOptions, ImportReport } from './import.js';

export type * from './import.js';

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

/** An answer, or an earlier home's action result or operator command, and where it stands. */
export interface Work {
  /** The command's id. */
  readonly id: string;
  readonly kind: 'answer' | 'result' | 'operator';
  readonly standing: 'applied' | 'pending' | 'set-aside';
  /** The task's title, or what the command does. */
  readonly title: string;
  readonly nodeId?: string | undefined;
  /** The visit that it is aimed at, which may never have opened on this device. */
  readonly visit?: string | undefined;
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
