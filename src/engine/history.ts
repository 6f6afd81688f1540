import type { Hole } from '../expression/index.js';
import type { Json, JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';

/** How a visit ended, where it did not simply finish. */
export type Outcome = 'cancelled' | 'timed-out' | 'failed' | 'skipped' | 'interrupted';

/** A title and a body in one language, with their values. For a `notify`, its title and its message. */
export type Filled = Pick<Visit, 'title' | 'body' | 'holes'>;

/** One token's stay at one node, in Apitomy's shape. Times are ISO-8601. */
export interface Visit {
  /** The entry's position in the history. */
  readonly seq: number;
  readonly id: string;
  readonly nodeId: string;
  readonly nodeName: string;
  readonly branchId: string;
  readonly edgeId?: string;
  readonly edgeCondition?: string;
  /** The entries that the token came from: one, or every arrival for a join; then the last ones inside those. */
  readonly from?: readonly number[];
  readonly enteredOn: string;
  /** When the timer that brought the token here was due; `enteredOn` is when it fired. */
  readonly dueOn?: string;
  readonly completedOn?: string;
  /** When the timer that closed the visit was due. */
  readonly closeDueOn?: string;
  readonly input?: JsonObject;
  readonly title?: string;
  readonly body?: string;
  /** Where values were put into `body`, which a screen shows as they are. */
  readonly holes?: readonly Hole[];
  /** By language tag, where these hold values and have a translation. */
  readonly translated?: Readonly<Record<string, Filled>>;
  /** The language that its form was answered in, if the workflow has several. */
  readonly language?: string;
  /** Only in entries of version 0.1: the body with Markdown escaped in its holes. */
  readonly safeBody?: string;
  /** Keyed by context key. */
  readonly output?: JsonObject;
  readonly attempt?: number;
  readonly retryAt?: string | null;
  readonly outcome?: Outcome;
  /** The outcome's cause. */
  readonly reason?: Message;
  /** The command that answered the visit, and its author. */
  readonly commandId?: string;
  readonly by?: string;
  readonly onBehalfOf?: string;
  /** For an answer given on a copy: when, by that device's clock. */
  readonly answeredOn?: string;
  /** For an answer that came by link: whom that link was for. */
  readonly link?: { readonly to?: string };
  readonly join?: Firing;
  /** The entry of the nearest visit that it lies inside: a for-each step's, or a subflow's. */
  readonly within?: number;
  /** The innermost item that it belongs to. Only the item's own visit has the `value`. */
  readonly item?: { readonly index: number; readonly count: number; readonly value?: Json };
  /** For a for-each step as a whole: how many items it has, and how their join fired. */
  readonly items?: number;
  readonly tally?: Firing;
  /** For a for-each step or subflow that was closed early: the entries that the work inside it had come to. */
  readonly reached?: readonly number[];
  /** The press that sent the token here. */
  readonly pressId?: string;
  /** The version that it is read under, if it was open when the instance was moved. Its `edgeId` is the old one. */
  readonly version?: string;
  readonly note?: undefined;
}

/** How a waiting join fired. */
export interface Firing {
  readonly pass: string;
  readonly cause: 'complete' | 'early' | 'timeout' | 'operator';
  readonly result: 'reached' | 'not_reached';
  /** Different branches that had arrived. */
  readonly arrived: number;
  /** For a quorum: branches that met the condition. */
  readonly votes?: number;
  readonly needed?: number;
  /** The edges by which tokens arrived. */
  readonly edgeIds: readonly string[];
  /** What the join wrote: its result key and what it collected. */
  readonly output?: JsonObject;
}

export const NOTE_KINDS = [
  'reminder',
  'incident',
  /** An operator dealt with an incident, fired a join or closed a deadline. See `did` and `changes`. */
  'resolved',
  'assigned',
  'deadline-held',
  'link-revoked',
  'join-closed',
  'dropped',
  'cancelled',
  /** An attempt of an action failed and another follows. See `attempt` and `error`. */
  'attempt-failed',
  /** An operator began an action's next attempt ahead of its time. */
  'retried',
  /** An event came that no step was waiting for. See `event` and `kept`. */
  'event',
  /** An action was withdrawn after its request had left the device. */
  'request-gone',
  /** An operator moved a deadline or a wait. See `moved`. */
  'rescheduled',
  /** Answers of an earlier round no longer count. See `changes`. */
  'cleared',
  /** A button was pressed, in time or too late. See `edgeId` and `output`. */
  'pressed',
  'late-press',
  /** Someone has seen a late press. `visit` is that press's note. */
  'acknowledged',
  /** A catch edge took an event or an error. See `edgeId`, and `event` or `error`. */
  'caught',
  /** An operator added to a for-each step. See `item`. */
  'item-added',
  /** The instance was moved to another version. See `version`. */
  'migrated',
] as const;

export type NoteKind = (typeof NOTE_KINDS)[number];

/** One value of the context, before and after. */
export interface ValueChange {
  readonly key: string;
  /** Absent if there was no value. */
  readonly from?: Json;
  /** Absent if the value was cleared. */
  readonly to?: Json;
  /** The step whose answer it is, where that is known. */
  readonly nodeId?: string;
}

/** What a note knows besides its message. */
export interface NoteFacts {
  readonly by?: string;
  /** The `seq` of the visit that it concerns. */
  readonly visit?: number;
  /** `correct`: the step had been answered, and only its way on was tried again. */
  readonly did?: 'retry' | 'skip' | 'correct' | 'fire' | 'close';
  readonly changes?: readonly ValueChange[];
  readonly attempt?: number;
  readonly error?: Message;
  readonly event?: JsonObject;
  /** The event was kept for a step that opens later. */
  readonly kept?: true;
  readonly moved?: { readonly kind: 'timeout' | 'wait' | 'due'; readonly from: string; readonly to: string };
  readonly edgeId?: string;
  /** A button's answers, by field name. */
  readonly output?: JsonObject;
  readonly commandId?: string;
  /** For a press on a copy: when, by that device's clock. */
  readonly answeredOn?: string;
  /** For a press: as a visit's. */
  readonly language?: string;
  readonly item?: Json;
  /** The hashes of the two versions. */
  readonly version?: { readonly from: string; readonly to: string; readonly nodeMap: Readonly<Record<string, string>> };
}

/** Something that happened and is no visit. It has no `nodeId`, so that visits stay easy to count. */
export interface Note extends NoteFacts {
  readonly seq: number;
  readonly note: NoteKind;
  /** The node that it concerns. */
  readonly about?: string;
  readonly on: string;
  readonly dueOn?: string;
  readonly message: Message;
  readonly nodeId?: undefined;
}

export type HistoryEntry = Visit | Note;

/** Members to lay over a visit that an earlier step opened. */
export type VisitUpdate = Partial<Visit> & { readonly seq: number };

/** What one step did to the history. */
export interface HistoryChanges {
  readonly added: readonly HistoryEntry[];
  readonly updated: readonly VisitUpdate[];
}

export function isVisit(entry: HistoryEntry): entry is Visit {
  return entry.note === undefined;
}

/** Brings a history up to date in place. Entries are replaced, never changed. */
export function applyHistory(history: HistoryEntry[], changes: HistoryChanges): void {
  for (const entry of changes.added) history[entry.seq] = entry;
  for (const update of changes.updated) {
    const entry = history[update.seq];
    if (entry && isVisit(entry)) history[update.seq] = Object.assign({ ...entry }, update);
  }
}
