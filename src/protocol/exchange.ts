// Files in and out: import with a preview, export, backup, and where an instance stands between devices.
import type { Actor } from '../engine/command.js';
import type { Audience } from '../engine/state.js';
import type { Message } from '../messages/message.js';
import type { Delivery, Exported, Home } from '../snapshot/delivery.js';
import type { Workflow } from '../workflow/format.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { ImportOptions, ImportReport } from './import.js';
import type { Work } from './work.js';

export interface ExchangeApi {
  /** Says what `importFiles` would do with the same arguments. It writes nothing. */
  previewImport(files: readonly File[], options?: ImportOptions, onProgress?: OnProgress): Promise<ImportReport>;
  /** Takes any mix of workflows, snapshots, Apitomy instances and backups. A refused file stops no other. */
  importFiles(files: readonly File[], options?: ImportOptions, onProgress?: OnProgress): Promise<ImportReport>;

  /** A published version or a design, as plain JSON. */
  exportWorkflow(workflow: Workflow, options?: ExportOptions): Promise<ExportedFile>;
  /** Shares instances out so that each group can go in a file of its own. */
  groupByHome(instanceIds: readonly string[]): Promise<HomeGroup[]>;
  /** The devices that are known to hold some of an instance's attachments. */
  listReceivers(instanceId: string): Promise<Receiver[]>;
  /** One snapshot of them all. Once it is whole, home notes that its open tasks are out. */
  exportInstances(
    instanceIds: readonly string[],
    options?: SnapshotOptions,
    onProgress?: OnProgress,
  ): Promise<ExportedFile>;
  /** Refused, with the reason, if the workflow uses something that Apitomy Flow lacks. */
  exportForApitomy(instanceId: string, options?: ExportOptions): Promise<ExportedFile>;
  /** Everything on this device. `importFiles` restores it. */
  exportBackup(options?: ExportOptions, onProgress?: OnProgress): Promise<ExportedFile>;
  /** Stores a file's `marks`. Call it once the file has been downloaded or shared. */
  exportFinished(marks: ExportedFile['marks']): Promise<void>;

  /** The little of `getExchangeStatus` that needs no read of the history. */
  getDelivery(instanceId: string): Promise<DeliverySummary | undefined>;
  getExchangeStatus(instanceId: string, languages?: Wanted): Promise<ExchangeStatus | undefined>;
  /** Makes this device home of a copy. `acceptOldHome` also applies its pending commands that are no answers. */
  takeOver(instanceId: string, options?: { readonly by?: Actor; readonly acceptOldHome?: boolean }): Promise<void>;
  /** Stops asking for a file that tells the copies of a take-over. */
  dismissTakeOvers(instanceIds: readonly string[]): Promise<void>;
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
  /**
   * The file leaves out the attachments that this receiver is known to have.
   * By default a copy with answers for home writes to home, and any other file is for anyone.
   */
  readonly to?: Pick<Receiver, 'device'> | 'anyone' | undefined;
}

export interface Receiver {
  readonly device: string;
  /** The person who wrote that device's latest file. */
  readonly name?: string | undefined;
}

export interface HomeGroup {
  readonly home: Home;
  readonly instances: readonly { readonly id: string; readonly title: string }[];
}

/** What becomes true when a file leaves the app. */
export interface ExportMarks {
  readonly instances?: readonly Exported[];
  readonly backupAt?: number;
}

export interface ExportedFile {
  /** What to name the file after. */
  readonly title: Message;
  /** JSON text, so it can be shared as `.txt`. */
  readonly blob: Blob;
  /** What the file shows, and what it leaves out. */
  readonly notes: readonly Message[];
  readonly marks?: ExportMarks | undefined;
}

export interface ExchangeStatus {
  readonly home: boolean;
  readonly epoch: number;
  /** The person who made the present home the home. */
  readonly keeper?: string | undefined;
  readonly place: Home['place'];
  /** This device took over, and has made no file since that would tell the copies. */
  readonly unannounced: boolean;
  /** On a copy: the last news from home, by home's clock. */
  readonly lastNews?: number | undefined;
  /** At home: the open tasks that a copy may answer. */
  readonly outstanding: readonly Outstanding[];
  /** At home, these wait for their task to open. */
  readonly pending: readonly PendingWork[];
  readonly setAside: readonly SetAsideWork[];
  /** The names of the attachments whose bytes are not on this device. */
  readonly missing: readonly string[];
  /** On a copy: the names of the attachments that are here, and that home's latest file says it lacks. */
  readonly missingAtHome: readonly string[];
  readonly signatures: Signatures;
  /** Why the instance cannot be exported in Apitomy's shape; empty if it can. */
  readonly beyondApitomy: readonly Message[];
}

export interface DeliverySummary extends Pick<ExchangeStatus, 'place' | 'keeper'> {
  /** Home has every pending command, and keeps them until their tasks open there. */
  readonly homeHasAll: boolean;
}

export interface Signatures {
  /** The ids of the commands that have no signature. */
  readonly unsigned: ReadonlySet<string>;
  /** The key that signed each person's command, by the command's id. Empty while all were given on this device. */
  readonly keys: ReadonlyMap<string, string>;
  /** The ids of the commands that were given on a team's device that several people work on. */
  readonly onSharedDevice: ReadonlySet<string>;
  /** A known name on a new key, or one key under several names. */
  readonly doubts: readonly Message[];
}

export interface Outstanding {
  readonly visit: string;
  readonly title: string;
  readonly assignee?: string | undefined;
  readonly audience?: Audience | undefined;
  /** The deadline that has passed and is held for this answer. */
  readonly held?: number | undefined;
}

export interface PendingWork extends Work {
  readonly delivery: Delivery;
  /** It was given on another device. */
  readonly carried: boolean;
}

export interface SetAsideWork extends Work {
  readonly inInbox: boolean;
  /** An open task of the same step, which its values can prefill. */
  readonly openVisit?: string | undefined;
}
