// What a form says of an answer that breaks its field's rule, where the author gave no message.
import { syntaxOf } from '../../expression/index.js';
import { type Clause, readRule, spellRule, type Test } from '../../workflow/clauses.js';
import { type Field, kindOf, labelOf } from '../../workflow/fields/field.js';
import { partsOfPath } from '../../workflow/source.js';
import { JOINER_WORDS, testWords, valueInWords } from './test-words.js';

/** The fields that a rule reads through `form`, and through `item` in an entry of a group. */
export type FieldsAround = Readonly<Record<'form' | 'item', readonly Field[]>>;

const DEMANDS: Partial<Record<Test, string>> = { '!=': 'not be', includes: 'include', excludes: 'not include' };

function fieldAt(path: string, around: FieldsAround): Field | undefined {
  const [root, key, ...deeper] = partsOfPath(syntaxOf(path)) ?? [];
  const fields = (root === 'form' || root === 'item') && deeper.length === 0 ? around[root] : [];
  return fields.find(({ name }) => name === key);
}

/** An earlier step's answer is not quoted, since the author may have hidden it from this person. */
function otherInWords(path: string, around: FieldsAround): string | undefined {
  const field = fieldAt(path, around);
  if (field) return labelOf(field);
  return /^(?:context|branch)\b/.test(path) ? 'the answer given earlier' : undefined;
}

function demandOf({ path, test, value, other }: Clause, around: FieldsAround): string | undefined {
  const field = fieldAt(path, around);
  if (!field) return undefined;
  const demand = `${labelOf(field)} must ${DEMANDS[test] ?? testWords(test, kindOf(field)).replace('is', 'be')}`;
  if (test === 'blank' || test === 'filled') return demand;
  if (other === undefined) return value === '' ? undefined : `${demand} ${valueInWords(value, field)}`;
  const compared = otherInWords(other, around);
  return compared && `${demand} ${test === '==' || test === '!=' ? 'the same as ' : ''}${compared}`;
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
