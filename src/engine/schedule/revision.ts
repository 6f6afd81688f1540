// A schedule is the set of its revisions. None is ever changed or removed, so devices merge them by union, and each
// governs only what opens between its own time and the next one's.
import * as v from 'valibot';
import { flag, maybe, type Members, text } from '../schema-parts.js';
import { isDate, isTimeZone } from './days.js';
import type { Timing } from './timing.js';

/** Whoever is this person, is in one of these groups, or is named by the row. With none of them, anyone. */
export interface Responsible {
  readonly person?: string | undefined;
  readonly groups?: readonly string[] | undefined;
  /** The list's column that names a person or a group for each row. */
  readonly column?: string | undefined;
}

export interface Plan {
  readonly workflowId: string;
  readonly name: string;
  readonly timing: Timing;
  /** There is an occurrence for each row of this list. */
  readonly listId?: string | undefined;
  readonly for?: Responsible | undefined;
  /** It starts by itself, with no person. */
  readonly automatic?: true | undefined;
}

export const STATES = ['active', 'paused', 'ended'] as const;

export type ScheduleState = (typeof STATES)[number];

export interface Revision {
  /** The id of the request that made it, which applies once. */
  readonly changeId: string;
  /** When it took effect, in epoch milliseconds. */
  readonly at: number;
  readonly by?: string | undefined;
  readonly state: ScheduleState;
  readonly plan: Plan;
  /** Outside a team, the device that starts an automatic schedule's instances. */
  readonly device?: string | undefined;
  /** What was due at `at` is no longer wanted, and is not missed. */
  readonly callsOff?: true | undefined;
}

const whole = (least: number, most: number) => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const name = v.pipe(text, v.regex(/\S/), v.maxLength(200));
const date = v.pipe(text, v.check(isDate));
const every = whole(1, 365);
const weekday = whole(1, 7);

const timing = v.object({
  repeat: v.union([
    v.object({ unit: v.literal('day'), every }),
    v.object({ unit: v.literal('week'), every, weekdays: v.pipe(v.array(weekday), v.nonEmpty(), v.maxLength(7)) }),
    v.object({ unit: v.literal('month'), every, day: whole(1, 31) }),
    v.object({ unit: v.literal('month'), every, nth: v.picklist([1, 2, 3, 4, -1]), weekday }),
  ]),
  time: v.pipe(text, v.regex(/^([01]\d|2[0-3]):[0-5]\d$/)),
  timeZone: v.pipe(name, v.check(isTimeZone)),
  from: date,
  until: maybe(date),
  withinDays: maybe(whole(1, 3650)),
} satisfies Members<Timing>);

export const planSchema = v.object({
  workflowId: text,
  name,
  timing,
  listId: maybe(text),
  for: maybe(
    v.object({
      person: maybe(name),
      groups: maybe(v.pipe(v.array(name), v.maxLength(100))),
      column: maybe(text),
    } satisfies Members<Responsible>),
  ),
  automatic: flag,
} satisfies Members<Plan>);

/** As an edition holds it, which has the time. */
export const revisionSchema = v.object({
  changeId: text,
  by: maybe(text),
  state: v.picklist(STATES),
  plan: planSchema,
  device: maybe(text),
  callsOff: flag,
} satisfies Members<Omit<Revision, 'at'>>);
