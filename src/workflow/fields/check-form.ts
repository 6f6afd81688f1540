// Checks on the fields of one form, each alone and all together.
import { repeats } from '../collections.js';
import { clip, type Report } from '../report.js';
import { calculationOrder } from './calculations.js';
import { checkFieldRules } from './check-field.js';
import { type Field, holdsAnswer, labelOf } from './field.js';

const MOST_NAMED = 10;

export function checkForm(fields: readonly Field[], report: Report): void {
  for (const field of fields) checkFieldRules(field, report);
  const shared = new Set(repeats(fields.map(({ name }) => name)));
  const clash = fields.find((field) => !holdsAnswer(field) && shared.has(field.name));
  if (clash) report.error('INVALID_FIELD_MEMBER', 'declaration.nameTaken', { field: clip(labelOf(clash)) });
  const [field, ...others] = calculationOrder(fields)
    .circle.slice(0, MOST_NAMED)
    .map((each) => clip(labelOf(each)));
  if (field !== undefined) report.error('CALCULATION_CIRCLE', 'declaration.circle', { field, others });
}
