// What a form says of an answer that breaks its field's rule, where the author gave no message.
import { syntaxOf } from '../../expression/index.js';
import { t } from '../../messages/t.js';
import { type Clause, readRule, spellRule, type Test } from '../../workflow/clauses.js';
import { type Field, kindOf, labelOf } from '../../workflow/fields/field.js';
import { partsOfPath } from '../../workflow/source.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import { JOINER_WORDS, valueInWords } from './test-words.js';

/** The fields that a rule reads through `form`, and through `item` in an entry of a group. */
export type FieldsAround = Readonly<Record<'form' | 'item', readonly Field[]>>;

/** `value` is what the answer is compared with. It is another answer if `isOther`. */
function demandWords(label: string, test: Test, isDate: boolean, value = '', isOther = false): string {
  const values = { label, value, isDate, isOther };
  switch (test) {
    case '==':
      return t('{label} must be {isOther, select, true {the same as {value}} other {{value}}}', values);
    case '!=':
      return t('{label} must not be {isOther, select, true {the same as {value}} other {{value}}}', values);
    case '<':
      return t('{label} must be {isDate, select, true {before} other {below}} {value}', values);
    case '<=':
      return t('{label} must be {isDate, select, true {on or before} other {at most}} {value}', values);
    case '>':
      return t('{label} must be {isDate, select, true {after} other {above}} {value}', values);
    case '>=':
      return t('{label} must be {isDate, select, true {on or after} other {at least}} {value}', values);
    case 'includes':
      return t('{label} must include {value}', values);
    case 'excludes':
      return t('{label} must not include {value}', values);
    case 'blank':
      return t('{label} must be blank', values);
    case 'filled':
      return t('{label} must be filled in', values);
  }
}

function fieldAt(path: string, around: FieldsAround): Field | undefined {
  const [root, key, ...deeper] = partsOfPath(syntaxOf(path)) ?? [];
  const fields = (root === 'form' || root === 'item') && deeper.length === 0 ? around[root] : [];
  return fields.find(({ name }) => name === key);
}

/** An earlier step's answer is not quoted, since the author may have hidden it from this person. */
function otherInWords(path: string, around: FieldsAround): string | undefined {
  const field = fieldAt(path, around);
  if (field) return labelOf(field);
  return /^(?:context|branch)\b/.test(path) ? t('the answer given earlier') : undefined;
}

function demandOf({ path, test, value, other }: Clause, around: FieldsAround): string | undefined {
  const field = fieldAt(path, around);
  if (!field) return undefined;
  const demand = (compared?: string) =>
    demandWords(labelOf(field), test, FIELD_KINDS[kindOf(field)].sort === 'date', compared, other !== undefined);
  if (test === 'blank' || test === 'filled') return demand();
  if (other === undefined) return value === '' ? undefined : demand(valueInWords(value, field));
  const compared = otherInWords(other, around);
  return compared && demand(compared);
}

/** "To must be on or after From." Nothing for a rule that does more than test the form's own answers. */
export function ruleInWords(condition: string, around: FieldsAround): string | undefined {
  const rule = readRule(condition);
  const demands = rule?.clauses.map((clause) => demandOf(clause, around)) ?? [];
  if (!rule || demands.length === 0 || demands.includes(undefined)) return undefined;
  return `${spellRule(
    rule,
    (_, index) => demands[index] ?? '',
    (joiner) => JOINER_WORDS[joiner],
  )}.`;
}
