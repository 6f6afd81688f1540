// Deadlines and the times of answers follow the device's clock, which no server is there to correct. All that the app
// can hold it against is the day of its own build, and the latest time at which it was used here.
import { get, set } from 'idb-keyval';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;
/** A clock that is set back by less has only been adjusted. */
const SET_BACK = 30 * MINUTE;
/** A longer time out of use is as likely to be a clock that has leapt. */
const LEAP = 180 * DAY;

const KEY = 'clock';

interface LastUse {
  readonly at: number;
  /** The build that recorded it. The person may have vouched for a time before that build's date. */
  readonly builtAt: number;
}

export interface ClockDoubt {
  readonly kind: 'before-build' | 'set-back' | 'leapt';
  readonly now: number;
  /** The time of the build, or of the last use. */
  readonly known: number;
}

const builtAt = () => Number(document.querySelector<HTMLMetaElement>('meta[name="built"]')?.content ?? 0);

function doubtOf(now: number, last: LastUse | undefined): ClockDoubt | undefined {
  const built = builtAt();
  const vouchedFor = last?.builtAt === built && last.at < built - DAY;
  if (now < built - DAY && !vouchedFor) return { kind: 'before-build', now, known: built };
  if (last && now < last.at - SET_BACK) return { kind: 'set-back', now, known: last.at };
  const recent = Math.max(last?.at ?? now, built);
  return last && now > recent + LEAP ? { kind: 'leapt', now, known: last.at } : undefined;
}

/** Takes the present time as right, whatever was recorded before. */
export function trustClock(): Promise<void> {
  return set(KEY, { at: Date.now(), builtAt: builtAt() } satisfies LastUse);
}

/** Why the clock looks wrong, if it does. A time in doubt is not recorded, so the doubt ends when the clock is corrected. */
export async function checkClock(): Promise<ClockDoubt | undefined> {
  const last = await get<LastUse>(KEY);
  const now = Date.now();
  const doubt = doubtOf(now, last);
  // With storage full the next check only has an older time to go by.
  if (!doubt && now > (last?.at ?? 0) + MINUTE) await trustClock().catch(() => undefined);
  return doubt;
}
