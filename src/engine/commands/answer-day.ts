// Gives a form's expressions their `today`. Home may be in another zone than the person, and may hear of it days later.
import type { Scope } from '../../expression/index.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { readMoment } from '../../workflow/fields/dates.js';
import type { Field } from '../../workflow/fields/field.js';
import { ANSWER_DAY, readsToday } from '../../workflow/fields/reads.js';
import type { Run } from '../run/run.js';
import { dayIn } from '../time/local-time.js';

const HOUR = 3_600_000;
/** The world's clocks are up to 12 hours behind UTC and 14 ahead. The hour more is for an answer sent at midnight. */
const [BEHIND, AHEAD] = [13 * HOUR, 14 * HOUR];

/** The day that the answer names is believed if it was that day somewhere. Otherwise it is the day in this device's zone. */
export function withToday(
  run: Run,
  fields: readonly Field[],
  scope: Scope,
  given: JsonObject,
  answeredAt = run.stamp.at,
): Scope {
  if (!readsToday(fields)) return scope;
  const named = getOwn(given, ANSWER_DAY);
  const start = readMoment('date', named)?.wall;
  const isPossible = start !== undefined && start <= answeredAt + AHEAD && start + 24 * HOUR > answeredAt - BEHIND;
  return { ...scope, today: isPossible ? named : dayIn(run.host.timeZone, answeredAt) };
}
