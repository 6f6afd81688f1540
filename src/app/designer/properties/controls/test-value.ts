// The value that a test compares an answer with. While it is missing or cannot be read, the test holds empty text,
// which the checks report, so that no earlier or half-typed value is published in its place.
import type { TemplateResult } from 'lit';
import type { Literal } from '../../../../workflow/source.js';
import { readNumber, writeNumber } from '../../../form/read-number.js';
import type { KnownAnswer } from '../vocabulary/vocabulary.js';
import type { Binding } from '../binding.js';
import {
  type Choice,
  type Codec,
  type Labelled,
  parsedField,
  readAmount,
  readDate,
  selectField,
  yesNo,
} from './basic.js';

function codecOf(read: Codec<Literal>['read']): Codec<Literal> {
  return {
    write: (value) => (typeof value === 'number' ? writeNumber(value) : String(value)),
    read: (text) => (text === '' ? { value: '' } : read(text)),
    unfinished: '',
  };
}

const WORDS = codecOf((value) => ({ value }));
const NUMBER = codecOf((text) => readAmount(text, { required: true }));
const DATE = codecOf(readDate);

/** A computed value has no declared kind, so what is typed decides: 10 must not sort before 9, and 007 stays text. */
const GUESSED = codecOf((text) => {
  if (text === 'true' || text === 'false') return { value: text === 'true' };
  const reading = readNumber(text);
  const isNumber = ('number' in reading || reading.readings) && !/^0\d/.test(text);
  return isNumber ? NUMBER.read(text) : { value: text };
});

export type ValueControl = (
  binding: Binding<Literal>,
  options: Labelled,
  answer: KnownAnswer | undefined,
) => TemplateResult;

export const textValue: ValueControl = (binding, options) => parsedField(binding, WORDS, options);
export const numberValue: ValueControl = (binding, options) => parsedField(binding, NUMBER, options);
export const timeValue: ValueControl = (binding, options) => parsedField(binding, WORDS, { ...options, type: 'time' });
export const guessedValue: ValueControl = (binding, options) => parsedField(binding, GUESSED, options);
export const yesNoValue: ValueControl = (binding, options) => selectField<Literal>(binding, yesNo(), options);

/** A value with a time of day stays text, since a date control would drop that. */
export const dateValue: ValueControl = (binding, options) =>
  String(binding.value).includes('T')
    ? parsedField(binding, WORDS, options)
    : parsedField(binding, DATE, { ...options, type: 'date' });

export const optionValue: ValueControl = (binding, options, answer) => {
  const choices = (answer?.options ?? []).map(({ value, label }): Choice<Literal> => [value, label]);
  return choices.length > 0 ? selectField(binding, choices, options) : parsedField(binding, GUESSED, options);
};
