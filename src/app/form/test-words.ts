// The words for a condition's tests and values, on a drawing and in a form.
import { t, texts } from '../../messages/t.js';
import type { Joiner, Test } from '../../workflow/clauses.js';
import { language } from '../../messages/language.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { type Field, type FieldKind, optionsOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import type { Literal } from '../../workflow/source.js';
import { formatDate } from '../ui/format.js';

export const JOINER_WORDS: Readonly<Record<Joiner, string>> = texts({ '&&': 'and', '||': 'or' });

const TEST_WORDS: Readonly<Record<Test, string>> = texts({
  '==': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
  includes: 'includes',
  excludes: 'lacks',
  blank: 'is blank',
  filled: 'is filled in',
});
const DATE_WORDS: Partial<Record<Test, string>> = texts({
  '<': 'is before',
  '<=': 'is on or before',
  '>': 'is after',
  '>=': 'is on or after',
});

export function testWords(test: Test, kind: FieldKind | undefined): string {
  return (kind && FIELD_KINDS[kind].sort === 'date' ? DATE_WORDS[test] : undefined) ?? TEST_WORDS[test];
}

export function valueInWords(value: Literal, field?: Field): string {
  const option = field && optionsOf(field).find((each) => each.value === value);
  if (option) return `“${option.label}”`;
  if (typeof value === 'boolean') return value ? t('yes') : t('no');
  if (typeof value === 'number') {
    return `${value.toLocaleString(language.locale, { maximumFractionDigits: 20 })} ${field?.unit ?? ''}`.trim();
  }
  if (value === '') return '…';
  if (readMoment('date', value)) return formatDate(value);
  return readMoment('datetime', value) ? `${formatDate(value.slice(0, 10))} ${value.slice(11)}` : `“${value}”`;
}
