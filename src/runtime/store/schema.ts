// The store's tables. An instance is its rows in heads, parts, history, log, pending and unsettled. Its rows in tasks,
// listings, search, effects, uses and counters are derived from those, in the same transaction.
import type { ExportedPair, KeyPair, KeyUse } from '../../crypto/keys.js';
import type { Effect } from '../../engine/command.js';
import type { HistoryEntry } from '../../engine/history.js';
import type { Message } from '../../messages/message.js';
import type { Notice } from '../../protocol/actions.js';
import type { SavedDraft } from '../../protocol/drafts.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { HandOver, LinkRef } from '../../protocol/links.js';
import type { TaskRef, TaskSummary } from '../../protocol/tasks.js';
import type { Definition, SavedDesign, WorkflowSummary, WorkflowVersion } from '../../protocol/workflows.js';
import type { EditionHead } from '../../snapshot/editions.js';
import type { OccurrenceRow, ScheduleGap } from '../../engine/schedule/occurrence.js';
import type { KnownName } from '../../snapshot/names.js';
import type { Custody, InstanceRecord, LogEntry, Pending } from '../../snapshot/record.js';
import type { IssuedLink } from '../../snapshot/schema/link.js';
import type { Translated } from '../../workflow/texts/languages.js';
import type { Reply, SentTask } from '../links/contents.js';
import type { SearchTable } from './search/rows.js';
import type { Shelved } from './shelves.js';
import type { TableLayout } from './store.js';
import type { Table } from './table.js';

export const SCHEMA_VERSION = 3;

const LIST_INDEXES = { order: { path: 'order', each: true } } as const;

export const TABLES: Readonly<Record<keyof Tables, TableLayout>> = {
  device: {},
  marks: {},
  team: {},
  definitions: { key: 'hash' },
  workflows: { key: 'id' },
  designs: { key: 'id' },
  editions: { key: ['kind', 'id', 'hash'] },
  editionTexts: {},
  heads: { key: 'id', indexes: { due: { path: 'due' } } },
  parts: {},
  history: {},
  log: {},
  pending: {},
  unsettled: { key: 'id' },
  tombstones: { key: 'id' },
  occurrences: { key: ['scheduleId', 'date', 'row', 'instanceId'] },
  signers: { indexes: { keys: { path: 'keys', each: true } } },
  tasks: { indexes: LIST_INDEXES },
  listings: { indexes: LIST_INDEXES },
  search: {},
  counters: { key: 'key' },
  effects: {
    key: ['instanceId', 'visit'],
    indexes: { queue: { path: ['origin', 'leasedUntil', 'queuedAt'] }, holder: { path: 'holder' } },
  },
  notices: { key: ['instanceId', 'visit'], indexes: { at: { path: 'at' } } },
  drafts: { key: 'key' },
  spentDrafts: {},
  links: { key: ['instanceId', 'key'], indexes: { sealedTo: { path: 'sealedTo' } } },
  linkTasks: { key: 'id', indexes: { stage: { path: 'stage' } } },
  attachments: { key: 'hash' },
  bytes: {},
  uses: { key: ['instanceId', 'form', 'hash'], indexes: { hash: { path: 'hash' } } },
};

export interface Tables {
  readonly device: Table<DeviceRow, 'this'> & Table<KeysRow, 'keys'>;
  /** `counted` is there while the counters are right. A full disk allows no write, so it is its absence that tells. */
  readonly marks: Table<true, 'counted'>;
  /** See `src/team/rows.ts`. */
  readonly team: Table<unknown, [kind: string, id: string]>;
  readonly definitions: Table<Definition, string>;
  readonly workflows: Table<WorkflowRow, string>;
  readonly designs: Table<SavedDesign, string>;
  readonly editions: Table<EditionHead, [kind: string, id: string, hash: string]>;
  /** Each whole edition as canonical JSON, by its hash. */
  readonly editionTexts: Table<string, string>;
  readonly heads: Table<Head, string>;
  /** The chunks of a large state's lists: see `packed-state.ts`. */
  readonly parts: Table<readonly unknown[], [instanceId: string, chunk: number]>;
  readonly history: Table<readonly HistoryEntry[], [instanceId: string, block: number]>;
  /** Its key is what lets a command apply only once. An entry's `n` gives the order. */
  readonly log: Table<LogEntry, [instanceId: string, commandId: string]>;
  readonly pending: Table<Pending, [instanceId: string, commandId: string]>;
  readonly unsettled: Table<Unsettled, string>;
  readonly tombstones: Table<Tombstone, string>;
  readonly occurrences: Table<OccurrenceRow, [scheduleId: string, date: string, row: string, instanceId: string]>;
  /** By the name as `foldName` gives it. */
  readonly signers: Table<KnownName, string>;
  readonly tasks: Table<TaskRow, [instanceNumber: number, visit: string]>;
  readonly listings: Table<Shelved & { readonly id: string }, number>;
  readonly search: SearchTable;
  readonly counters: Table<CounterRow, string>;
  readonly effects: Table<EffectRow, [instanceId: string, visit: string]>;
  readonly notices: Table<Notice, [instanceId: string, visit: string]>;
  readonly drafts: Table<DraftRow, DraftRow['key']>;
  /** The `savedAt` of each draft that another form went on with. */
  readonly spentDrafts: Table<number, DraftRow['key']>;
  readonly links: Table<IssuedLinkRow, [instanceId: string, key: string]>;
  readonly linkTasks: Table<LinkTaskRow, string>;
  readonly attachments: Table<{ readonly hash: string; readonly size: number }, string>;
  readonly bytes: Table<Uint8Array<ArrayBuffer>, string>;
  readonly uses: Table<Use, [string, string, string]>;
}

/** What belongs to this device alone, and is never exported. */
export interface DeviceRow {
  readonly id: string;
  readonly origins: readonly string[];
  readonly seeded?: true;
  readonly lastBackupAt?: number;
  readonly scheduleGaps?: readonly ScheduleGap[];
  /** The public half of its signing key, once that is made. */
  readonly signingKey?: string;
  /** The id of the team that it belongs to, which its signatures name. */
  readonly team?: string | undefined;
}

export type KeysRow = Readonly<Record<KeyUse, KeyPair | ExportedPair>>;

export type WorkflowRow = Omit<WorkflowSummary, 'instances' | 'running' | 'versions'> & {
  readonly versions: readonly WorkflowVersion[];
};

/** An instance's main row, which every command reads and rewrites. */
export interface Head {
  readonly id: string;
  /** A short number that only this instance has on this device. It stands for the id in the lists, whose every index entry repeats the row's key. */
  readonly number: number;
  /** Random, so that a cached state can never be taken for another's, even after an abort. */
  readonly revision: string;
  readonly summary: InstanceSummary;
  /** The text that a search finds it by, besides its title. */
  readonly keywords: string;
  readonly custody: Custody;
  /** How many commands in its log were set aside. */
  readonly setAside: number;
  /**
   * The `PackedState` that this device shows: on a copy, the view. The history table holds the same.
   * As JSON, since a browser copies one text far more quickly than many small objects.
   */
  readonly packed: string;
  readonly copy?: CopyMarks | undefined;
  /** When its next timer is due. */
  readonly due?: number | undefined;
  readonly fault?: Message | undefined;
}

/** How the view that a copy shows stands to what home has confirmed. */
export interface CopyMarks {
  /** How many entries of the history home has confirmed. */
  readonly confirmedEntries: number;
  /** Those of them that the view has changed, by `seq`. */
  readonly changedEntries: readonly number[];
  /** As the `View` has it. */
  readonly extensibleFrom?: number | undefined;
  /**
   * How many answers were laid over the view since the record was last written whole. They are the last of the pending
   * commands, and all unsent. The head's `custody.unsent` leaves them out, so that the head does not grow with them.
   */
  readonly appended: number;
}

/** What home has confirmed of a copy. */
export interface Unsettled {
  readonly id: string;
  readonly confirmed: Pick<InstanceRecord, 'state' | 'history'>;
}

export interface Tombstone {
  readonly id: string;
  readonly deletedAt: number;
}

export interface TaskRow extends Shelved {
  readonly summary: TaskSummary;
  readonly seq: number;
}

export interface CounterRow {
  readonly key: string;
  /** None is zero. */
  readonly counts: Map<string, number>;
  /** A workflow's name, which its instances need after it is deleted. */
  label?: string;
  translated?: Translated<{ readonly label: string }>;
}

export interface EffectRow extends Effect, TaskRef {
  /** Of this attempt, and so of the command that reports its result. */
  readonly id: string;
  readonly instanceTitle: string;
  readonly stepName: string;
  /** The names of the outputs that the step declares. */
  readonly outputs: readonly string[];
  /** Empty for an action that stays on the device. */
  readonly origin: string;
  readonly queuedAt: number;
  /** Zero while no worker holds it. */
  readonly leasedUntil: number;
  readonly holder?: string | undefined;
  /** The last try found no way to its origin. */
  readonly unreachable?: true;
}

/** An instance and a visit or, for a start form, an empty text and a workflow's id. */
export type DraftKey = [instanceId: string, form: string];

export interface DraftRow {
  readonly key: [...DraftKey, formId: string];
  readonly draft: SavedDraft;
}

/** Keeps an attachment: for a draft under its key, or for the instance itself with an empty `form`. */
export interface Use {
  readonly instanceId: string;
  readonly form: string;
  readonly hash: string;
}

/** The private keys of a link that this device issued. */
export interface IssuedLinkRow extends LinkRef {
  /** The id by which a reply names the key that opens it. */
  readonly sealedTo: string;
  readonly link: IssuedLink;
}

/** A task that came by link. It belongs to no instance on this device. */
export interface LinkTaskRow {
  readonly id: string;
  /** It waits until its reply has been handed over. */
  readonly stage: 'waiting' | 'sent';
  readonly receivedAt: number;
  readonly task: SentTask;
  readonly reply?: Reply | undefined;
  readonly sent?: HandOver | undefined;
}
