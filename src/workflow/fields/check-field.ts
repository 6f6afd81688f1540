// Whether a well-shaped field can be answered at all.
import { findSyntaxError } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { hasText } from '../optional.js';
import { clip, type Finding, type Report } from '../report.js';
import { faultOf, isAnswer } from './check-value.js';
import { FAILURE_MEMBERS } from './checklist.js';
import { isBefore, isTimeOfDay, readMoment } from './dates.js';
import { rewriteRules } from './declaration.js';
import { type Field, isCalculated, kindOf, labelOf, optionsOf } from './field.js';
import { FIELD_KINDS } from './kinds.js';

/** A repeating group's fields are checked too. */
export function checkFieldRules(declared: Field, report: Report): void {
  const field = clip(labelOf(declared));
  const kind = kindOf(declared);
  const { hasOptions, hasItems, hasEntries } = FIELD_KINDS[kind];
  rewriteRules(declared, ({ place }, text) => {
    const cause = findSyntaxError(text)?.message;
    if (cause) report.error('INVALID_FIELD_EXPRESSION', 'declaration.syntax', { field, place, cause });
    return text;
  });
  const limits = limitFault(declared, field);
  if (limits) report.error('INVALID_FIELD_LIMIT', ...limits);

  if (hasText(declared.calculate) && !isCalculated(declared)) {
    report.error('INVALID_CALCULATION', 'declaration.cannotCalculate', { field });
  }
  if (declared.calculate?.trim() === '') report.error('INVALID_CALCULATION', 'declaration.noCalculation', { field });
  if (declared.hidden && declared.calculate == null) {
    report.warning('INVALID_CALCULATION', 'declaration.idleHidden', { field });
  }
  if (kind === 'note' && hasText(declared.body) && !readTemplate(declared.body)) {
    report.error('INVALID_FIELD_EXPRESSION', 'declaration.openHole', { field });
  }
  if (kind === 'picker' && !hasText(declared.list) && !declared.rows) {
    report.error('FIELD_MISSING_OPTIONS', 'declaration.noList', { field });
  }
  if (kind === 'checklist') checkChecklist(declared, field, report);

  const takesSeveral = hasOptions && hasItems;
  if (
    (takesSeveral || declared.widget === 'radio') &&
    optionsOf(declared).length < Math.max(1, declared.minItems ?? 0)
  ) {
    report.add(takesSeveral ? 'error' : 'warning', 'FIELD_MISSING_OPTIONS', 'declaration.fewOptions', { field });
  }
  const { defaultValue } = declared;
  const cause = isAnswer(kind, defaultValue) && hasDeclaredType(declared) && faultOf(declared, kind, defaultValue);
  if (cause) report.warning('FIELD_DEFAULT_UNUSED', 'declaration.unusedDefault', { field, cause });
  if (!hasEntries) return;

  const inner = declared.fields ?? [];
  const names = new Set(inner.map((each) => each.name).filter(hasText));
  if (names.size === 0 || names.size < inner.length) {
    report.error('INVALID_FIELD_GROUP', 'declaration.groupFields', { field });
  }
  for (const each of inner) checkFieldRules(each, report);
}

function checkChecklist(declared: Field, field: string, report: Report): void {
  if (optionsOf(declared).length === 0) report.error('FIELD_MISSING_OPTIONS', 'declaration.noItems', { field });
  const followUps = declared.fields ?? [];
  const names = new Set([...FAILURE_MEMBERS, ...followUps.map(({ name }) => name).filter(hasText)]);
  if (names.size < FAILURE_MEMBERS.length + followUps.length) {
    report.error('INVALID_FIELD_GROUP', 'declaration.followUpNames', { field });
  }
  for (const each of followUps) checkFieldRules(each, report);
}

/** A default of the wrong JSON type has its own code, and so does not get a second warning here. */
function hasDeclaredType(field: Field): boolean {
  return kindOf(field) !== 'choice' && typeof field.defaultValue === (field.type ?? 'string');
}

function limitFault(declared: Field, field: string): Finding | undefined {
  const kind = kindOf(declared);
  const { min, max, minLength, maxLength, minItems, maxItems } = declared;
  const given = [min, max].filter((bound) => bound !== null && bound !== undefined);
  if (kind === 'date' || kind === 'datetime') {
    const [earliest, latest] = given.map((bound) => readMoment(kind, bound));
    if (!given.every((bound) => readMoment(kind, bound))) return ['declaration.boundsNotDates', { field, kind }];
    if (earliest && latest && isBefore(latest, earliest)) return ['declaration.datesCrossed', { field }];
  } else if (kind === 'time') {
    if (!given.every(isTimeOfDay)) return ['declaration.boundsNotTimes', { field }];
    if ((min ?? '00:00') > (max ?? '23:59')) return ['declaration.timesCrossed', { field }];
  } else if (declared.type === 'number') {
    if (given.some((bound) => typeof bound === 'string')) return ['declaration.boundsNotNumbers', { field }];
    if (Number(min ?? -Infinity) > Number(max ?? Infinity)) return ['declaration.numbersCrossed', { field }];
  } else if (given.length > 0) {
    return ['declaration.idleBounds', { field }];
  }
  if ((minLength ?? 0) > (maxLength ?? Infinity)) return ['declaration.lengthsCrossed', { field }];
  if ((minItems ?? 0) > (maxItems ?? Infinity)) return ['declaration.countsCrossed', { field }];
  return undefined;
}
