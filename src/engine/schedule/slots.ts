// A slot is one date of a schedule: the time in which that date's occurrences, one for each row, are due.
import { dateOf, dayAt, dayOf, instantOn } from './days.js';
import type { Plan, Responsible, Revision } from './revision.js';
import { daysFrom, longestGap, type Timing } from './timing.js';

export interface Slot {
  readonly date: string;
  readonly opensAt: number;
  readonly closesAt: number;
  /** The plan that it opened under. */
  readonly plan: Plan;
  /** Its rows are the list's at this time: when it opened or, if later, when the schedule was made. */
  readonly rowsAt: number;
  /** Who it is for. That follows the schedule for as long as the slot is open, so work can be handed over. */
  readonly for: Responsible | undefined;
  readonly calledOffAt: number | undefined;
  /** The device that was to start automatic occurrences when it opened. */
  readonly device: string | undefined;
}

interface Window {
  readonly day: number;
  readonly opensAt: number;
  readonly closesAt: number;
}

/** The timing's windows that open on the days from `first` to `last`. */
export function* windowsOf(timing: Timing, first: number, last = Infinity): Generator<Window, void> {
  const { timeZone, time, until, withinDays = Infinity } = timing;
  const end = Math.min(last, until === undefined ? Infinity : dayOf(until));
  const days = daysFrom(timing, first);
  for (let day = days.next().value; day <= end; ) {
    const next = days.next().value;
    const opensAt = instantOn(timeZone, day, time);
    const closesAt = instantOn(timeZone, Math.min(next, day + withinDays), time);
    // A zone that crosses the date line skips a whole day.
    if (closesAt > opensAt) yield { day, opensAt, closesAt };
    day = next;
  }
}

/**
 * The slots on the days from `first` to `last`, in order. `revisions` are one schedule's, oldest first. A date has one
 * slot at most, so a schedule whose time is moved after it has opened does not fall twice on that day.
 */
export function slotsOf(revisions: readonly Revision[], first: number, last: number): Slot[] {
  const slots = new Map<number, Slot>();
  for (const [index, { at, state, plan, device }] of revisions.entries()) {
    if (state !== 'active') continue;
    const { timing } = plan;
    const endsAt = revisions[index + 1]?.at ?? Infinity;
    const earliest = Math.max(first, dayAt(timing.timeZone, at) - (index === 0 ? longestGap(timing) : 1));
    for (const { day, opensAt, closesAt } of windowsOf(timing, earliest, last)) {
      if (opensAt >= endsAt) break;
      // A new schedule has the slot that is open already. Nothing is missed before a schedule was made.
      if (slots.has(day) || (index === 0 ? closesAt <= at : opensAt < at)) continue;
      const meanwhile = revisions.slice(index + 1).filter((later) => later.at < closesAt);
      const latest = meanwhile.findLast((later) => isSameWork(later.plan, plan))?.plan ?? plan;
      slots.set(day, {
        date: dateOf(day),
        opensAt,
        closesAt,
        plan,
        device,
        rowsAt: Math.max(opensAt, at),
        for: latest.for,
        calledOffAt: meanwhile.find(({ callsOff }) => callsOff)?.at,
      });
    }
  }
  return [...slots].sort(([a], [b]) => a - b).map(([, slot]) => slot);
}

const isSameWork = (a: Plan, b: Plan) => a.listId === b.listId && a.automatic === b.automatic;

/** The slots that are open at `now`, or closed after `since`. */
export function recentSlots(revisions: readonly Revision[], now: number, since = now): Slot[] {
  const gap = revisions.reduce((longest, { plan }) => Math.max(longest, longestGap(plan.timing)), 0);
  return slotsOf(revisions, dayAt('UTC', since) - gap - 1, dayAt('UTC', now) + 1).filter(
    ({ opensAt, closesAt }) => opensAt <= now && closesAt > since,
  );
}

/** The first slot that opens after `now`, if there is one. */
export function nextSlot(revisions: readonly Revision[], now: number): Slot | undefined {
  const latest = revisions.at(-1);
  if (!latest) return undefined;
  const { timing } = latest.plan;
  const today = dayAt('UTC', now);
  const begins = Math.max(today, dayAt('UTC', latest.at), dayOf(timing.from));
  return slotsOf(revisions, today - 1, begins + 2 * longestGap(timing)).find(({ opensAt }) => opensAt > now);
}
