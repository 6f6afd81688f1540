import type { Actor } from '../engine/command.js';
import type { Plan, Responsible, ScheduleState } from '../engine/schedule/revision.js';
import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { Authored, Receipt, Submission } from './commands.js';
import type { Page, Paging } from './paging.js';

export type { Plan, Responsible, ScheduleState } from '../engine/schedule/revision.js';
export type { Repeat, Timing } from '../engine/schedule/timing.js';

/** Times are epoch milliseconds. Dates are written `2027-03-28`, and are those of the schedule's time zone. */
export interface Schedule extends Plan {
  readonly id: string;
  readonly state: ScheduleState;
  /** When its next occurrences open, if any will. */
  readonly nextAt: number | undefined;
  /** For an automatic one: the device that starts its instances. */
  readonly starter: 'here' | 'office' | 'other' | undefined;
  /** It belongs to a workflow that the device's team shares. */
  readonly isTeams: boolean;
  /** What keeps its occurrences from being listed or started on this device. */
  readonly problem: Message | undefined;
  /** Oldest first. */
  readonly changes: readonly { readonly at: number; readonly by: string | undefined; readonly state: ScheduleState }[];
}

export interface ScheduleChange extends Authored {
  /** A new schedule takes the `id` of its first change. */
  readonly scheduleId?: string | undefined;
  /** A new one needs it. Otherwise it stays as it is unless given, and so does `state`. */
  readonly plan?: Plan | undefined;
  readonly state?: ScheduleState | undefined;
  /** What is due now and not done is no longer wanted. Otherwise it stays due until it is done or missed. */
  readonly callOff?: boolean | undefined;
  /** Outside a team: this device starts an automatic schedule's instances from now on, in place of another. */
  readonly startHere?: boolean | undefined;
}

export interface OccurrenceRef {
  readonly scheduleId: string;
  readonly date: string;
  /** The key of the list's row. */
  readonly row?: string | undefined;
}

export type OccurrenceStatus =
  | 'upcoming'
  | 'due'
  /** The first tasks of one of its instances were answered before it closed. */
  | 'done'
  /** They were answered after it had closed. */
  | 'late'
  | 'missed'
  | 'called-off'
  /** It closed before this device joined the team or got the schedule, and no instance for it is known here. */
  | 'unknown';

export type OccurrenceCounts = Readonly<Record<OccurrenceStatus, number>>;

export interface OccurrenceInstance {
  readonly id: string;
  /** Who started it. */
  readonly by: string | undefined;
  readonly startedAt: number;
  readonly doneAt: number | undefined;
  /** Its first tasks can still be answered. */
  readonly isOpen: boolean;
  /** False for one that was done, and has been deleted or is kept only on other devices of the team. */
  readonly isHere: boolean;
}

export interface Occurrence extends OccurrenceRef {
  readonly workflowId: string;
  readonly scheduleName: string;
  /** What the list calls its row. */
  readonly label: string | undefined;
  readonly opensAt: number;
  readonly closesAt: number;
  readonly timeZone: string;
  /** `named` is the person or group in the row's own column. With none of the three, it is for anyone. */
  readonly for: Omit<Responsible, 'column'> & { readonly named?: string | undefined };
  readonly automatic: boolean;
  readonly status: OccurrenceStatus;
  /** All that were started for it and not cancelled, oldest first. It counts once, however many there are. */
  readonly instances: readonly OccurrenceInstance[];
}

export interface OccurrenceFilter {
  readonly workflowId?: string | undefined;
  readonly scheduleId?: string | undefined;
  /** Only those that are for this person. */
  readonly actor?: Actor | undefined;
  /** Each word must begin a word of the row's cells or the schedule's name. */
  readonly search?: string | undefined;
}

export interface OccurrenceQuery extends OccurrenceFilter, Paging {
  /** The first and the last date, both included. */
  readonly from: string;
  readonly to: string;
  /** It narrows the items, and not the counts. */
  readonly status?: OccurrenceStatus | undefined;
}

/** One date of one schedule. */
export interface ScheduleDate
  extends Pick<Occurrence, 'scheduleId' | 'scheduleName' | 'date' | 'opensAt' | 'closesAt'> {
  readonly counts: OccurrenceCounts;
}

/** The items are in the order of their dates, and then of their lists. The rest covers all pages. */
export interface Occurrences extends Page<Occurrence> {
  readonly counts: OccurrenceCounts;
  readonly dates: readonly ScheduleDate[];
  /** Why the counts leave something out, such as a list that is not on this device. */
  readonly problems: readonly Message[];
}

export interface Due {
  /** The open dates that have something left to do, soonest to close first, each with its first few occurrences. */
  readonly dates: readonly (ScheduleDate & { readonly items: readonly Occurrence[] })[];
  /** For each schedule that has any: how many were missed in the last 35 days, and the dates that they span. */
  readonly missed: readonly {
    readonly scheduleId: string;
    readonly scheduleName: string;
    readonly count: number;
    readonly from: string;
    readonly to: string;
  }[];
  readonly problems: readonly Message[];
}

export interface OccurrenceDetail extends Occurrence {
  /** The start values that the schedule gives. */
  readonly inputs: JsonObject;
}

export interface StartOccurrenceRequest extends Submission, OccurrenceRef {
  /** The workflow's other start values. */
  readonly inputs?: JsonObject | undefined;
}

/** What these give changes with the topics `editions`, `instances` and, when one opens or closes, `occurrences`. */
export interface SchedulesApi {
  listSchedules(workflowId?: string): Promise<Schedule[]>;
  /** Makes a schedule, or changes one from now on. What has opened already stays as it was. */
  saveSchedule(change: ScheduleChange): Promise<Schedule>;
  listOccurrences(query: OccurrenceQuery): Promise<Occurrences>;
  /** What the inbox shows. `limit` is the number of occurrences given for each date: 5 unless given. */
  listDue(query?: OccurrenceFilter & { readonly limit?: number | undefined }): Promise<Due>;
  getOccurrence(occurrence: OccurrenceRef): Promise<OccurrenceDetail | undefined>;
  /** Starts an instance for one that has opened. If `by` has an open one for it already, it gives that. */
  startOccurrence(request: StartOccurrenceRequest, languages?: Wanted): Promise<Receipt>;
}
