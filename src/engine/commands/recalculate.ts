// A correction changes some answers of a form. What that form calculated from them must follow.
import type { Scope } from '../../expression/index.js';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { type Field, isCalculated, keyOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';

/**
 * The calculated fields that come out differently once `corrections` replace their part of `stored`. All three are by
 * context key. A calculated value that the operator set is left as they set it.
 */
export function recalculated(
  fields: readonly Field[],
  stored: JsonObject,
  corrections: JsonObject,
  scope: Scope,
): JsonObject {
  const calculated = fields.filter((field) => isCalculated(field) && !Object.hasOwn(corrections, keyOf(field)));
  if (calculated.length === 0) return {};
  const workedOut = (values: JsonObject) => {
    const answer = Object.fromEntries(fields.map((field) => [field.name, getOwn(values, keyOf(field)) ?? null]));
    return checkAnswer(fields, answer, scope).values;
  };
  const [before, after] = [workedOut(stored), workedOut({ ...stored, ...corrections })];
  const changed = calculated.filter(({ name }) => !sameJson(getOwn(before, name) ?? null, getOwn(after, name) ?? null));
  return Object.fromEntries(changed.map((field) => [keyOf(field), getOwn(after, field.name) ?? null]));
}
