// A date and time is stored as the wall clock that the person saw, with that place's offset.
import { readMoment } from '../../workflow/fields/dates.js';

const pad = (part: number) => String(part).padStart(2, '0');

function offsetText(minutes: number): string {
  const size = Math.round(Math.abs(minutes));
  return `${minutes < 0 ? '-' : '+'}${pad(Math.floor(size / 60))}:${pad(size % 60)}`;
}

/** `2027-01-05T14:30`, from any stored form of it. */
export function wallClock(stored: string): string {
  return stored.slice(0, 16);
}

/** Adds this device's offset at that time. */
export function withOffset(wall: string): string {
  return wall + offsetText(-new Date(wall).getTimezoneOffset());
}

/** An instant as this device's clock shows it, with its offset. */
export function localTime(instant: number): string {
  const offset = -new Date(instant).getTimezoneOffset();
  return wallClock(new Date(instant + offset * 60_000).toISOString()) + offsetText(offset);
}

/** `UTC+01:00`, if the time was written in another zone than this device's. */
export function foreignZone(stored: string): string | undefined {
  const moment = readMoment('datetime', stored);
  if (moment?.instant === undefined) return undefined;
  const offset = (moment.wall - moment.instant) / 60_000;
  return offset === -new Date(moment.instant).getTimezoneOffset() ? undefined : `UTC${offsetText(offset)}`;
}
