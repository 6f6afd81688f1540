// What the designer knows of each kind of field: its settings, and how a condition can test its answer.
import { t } from '../../../messages/t.js';
import type { Test } from '../../../workflow/clauses.js';
import { optionsOf } from '../../../workflow/fields/declaration.js';
import { type Field, type FieldKind, kindOf } from '../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../workflow/fields/kinds.js';
import type { Literal } from '../../../workflow/source.js';
import { patched } from '../edits/members.js';
import type { Binding } from '../properties/binding.js';
import { textField, yesNo } from '../properties/controls/basic.js';
import {
  dateValue,
  guessedValue,
  numberValue,
  optionValue,
  textValue,
  timeValue,
  type ValueControl,
  yesNoValue,
} from '../properties/controls/test-value.js';
import {
  countLimits,
  dateLimits,
  dropDownSetting,
  fileLimits,
  jsonDefault,
  lengthLimits,
  numberDefault,
  numberLimits,
  oneOfDefault,
  optionChoices,
  severalOfDefault,
  textDefault,
} from '../properties/form-builder/kind-settings.js';
import { newField } from '../properties/form-builder/naming.js';
import type { KnownAnswer } from '../properties/vocabulary/vocabulary.js';

/** How a condition can test an answer. */
interface Testing {
  readonly tests: (answer: KnownAnswer | undefined) => readonly [Test, ...Test[]];
  /** The test that people most often mean, if that is not the first. */
  readonly likelyTest?: Test;
  /** The value that a new test begins with. No number or text is made up. */
  readonly likelyValue?: (answer: KnownAnswer) => Literal | undefined;
  readonly valueControl: ValueControl;
  /** Conditions and votes are mostly about such answers. Of two, the one with the lower number is offered first. */
  readonly decisionRank?: number;
}

interface FieldEditor extends Testing {
  readonly defaultControl?: (field: Binding<Field>) => unknown;
  readonly limitControls?: (field: Binding<Field>) => unknown;
  readonly requiredHelp?: string;
  /** What people read in place of each saved value. */
  readonly labels?: (field: Field) => readonly (readonly [value: Literal, label: string])[];
  /** The settings that survive a change to another kind that lists them too. */
  readonly portable?: readonly (keyof Field)[];
  /** Adds what a field needs when it is given this kind. */
  readonly complete?: (field: Field) => Field;
}

/** The settings that only some kinds have. */
const KIND_SETTINGS: readonly (keyof Field)[] = [
  'widget',
  'options',
  'defaultValue',
  'min',
  'max',
  'integer',
  'unit',
  'minLength',
  'maxLength',
  'minItems',
  'maxItems',
  'multiple',
  'keepOriginals',
  'fields',
  'itemLabel',
  'body',
  'list',
  'rows',
  'rowIf',
  'columns',
];

const CALCULATION_SETTINGS = ['calculate', 'hidden'] as const;
/** The settings that mean nothing in a section or a note. */
const ANSWER_SETTINGS = ['required', 'requiredIf', 'validIf', 'invalidMessage', 'defaultFrom'] as const;

const PRESENCE = ['filled', 'blank'] as const;
const EQUALITY = ['==', '!=', ...PRESENCE] as const;
const ORDER = ['==', '!=', '<', '<=', '>', '>=', ...PRESENCE] as const;

const ONLY_PRESENCE: Testing = { tests: () => PRESENCE, valueControl: guessedValue };
/** A computed value has no declared kind. */
const ANYTHING: Testing = { tests: () => [...ORDER, 'includes', 'excludes'], valueControl: guessedValue };

const TEXT: FieldEditor = {
  defaultControl: textDefault,
  limitControls: lengthLimits,
  portable: ['minLength', 'maxLength', 'defaultValue'],
  tests: () => ['==', '!=', 'includes', 'excludes', ...PRESENCE],
  valueControl: textValue,
};

const moment = (type: 'date' | 'datetime-local'): FieldEditor => ({
  defaultControl: (field) => textDefault(field, type),
  limitControls: (field) => dateLimits(field, type),
  tests: () => ORDER,
  valueControl: dateValue,
});

const attachments = (things: () => string): FieldEditor => ({
  ...ONLY_PRESENCE,
  limitControls: (field) => fileLimits(field, things()),
  portable: ['multiple', 'keepOriginals', 'minItems', 'maxItems'],
});

const firstOption = ({ options }: KnownAnswer) => options?.[0]?.value;

function withOptions(field: Field): Field {
  if (field.options?.length) return field;
  return { ...field, options: [t('Option 1'), t('Option 2')].map((label) => ({ label, value: label })) };
}

export const FIELD_EDITORS: Readonly<Record<FieldKind, FieldEditor>> = {
  text: TEXT,
  'long-text': TEXT,
  number: {
    defaultControl: numberDefault,
    limitControls: numberLimits,
    tests: () => ORDER,
    likelyTest: '>',
    valueControl: numberValue,
  },
  'yes-no': {
    defaultControl: (field) => oneOfDefault(field, yesNo()),
    get requiredHelp() {
      return t('“No” is an answer too.');
    },
    labels: () => [
      [true, t('Yes')],
      [false, t('No')],
    ],
    tests: () => EQUALITY,
    likelyValue: () => true,
    valueControl: yesNoValue,
    decisionRank: 1,
  },
  choice: {
    defaultControl: (field) => oneOfDefault(field, optionChoices(field)),
    limitControls: dropDownSetting,
    labels: (field) => optionsOf(field).map(({ value, label }) => [value, label]),
    portable: ['options'],
    complete: (field) =>
      field.options?.some(({ value }) => typeof value === 'number') ? { ...field, type: 'number' } : withOptions(field),
    tests: (answer) => (answer && typeof firstOption(answer) === 'number' ? ORDER : EQUALITY),
    likelyValue: firstOption,
    valueControl: optionValue,
    decisionRank: 2,
  },
  choices: {
    defaultControl: severalOfDefault,
    limitControls: (field) => countLimits(field, t('choices ## follows “Fewest”, “Most” and “Allow several”')),
    portable: ['options'],
    complete: withOptions,
    tests: () => ['includes', 'excludes', ...PRESENCE],
    likelyValue: firstOption,
    valueControl: optionValue,
  },
  lines: {
    limitControls: (field) => countLimits(field, t('lines ## follows “Fewest”, “Most” and “Allow several”')),
    tests: () => ['includes', 'excludes', ...PRESENCE],
    valueControl: textValue,
  },
  date: moment('date'),
  datetime: moment('datetime-local'),
  time: {
    defaultControl: (field) => textDefault(field, 'time'),
    limitControls: (field) => dateLimits(field, 'time'),
    tests: () => ORDER,
    valueControl: timeValue,
  },
  checklist: {
    ...ONLY_PRESENCE,
    portable: ['options'],
    complete: (field) => ({
      ...field,
      required: true,
      ...(field.options && { options: optionsOf(field).map(({ label, value }) => ({ label, value: String(value) })) }),
      fields: [
        { name: 'problem', label: t('What is wrong?'), ...FIELD_KINDS['long-text'].declared, required: true },
        { name: 'photos', label: t('Photos'), ...FIELD_KINDS.photo.declared, multiple: true },
      ],
    }),
  },
  picker: {
    ...ONLY_PRESENCE,
    limitControls: (field) =>
      field.value?.multiple
        ? countLimits(field, t('choices ## follows “Fewest”, “Most” and “Allow several”'))
        : undefined,
  },
  section: ONLY_PRESENCE,
  note: ONLY_PRESENCE,
  photo: attachments(() => t('photos ## follows “Fewest”, “Most” and “Allow several”')),
  file: attachments(() => t('files ## follows “Fewest”, “Most” and “Allow several”')),
  signature: ONLY_PRESENCE,
  location: ONLY_PRESENCE,
  repeat: {
    ...ONLY_PRESENCE,
    limitControls: (field) => [
      textField(field.at('itemLabel'), { label: t('One entry is called'), placeholder: t('Entry') }),
      countLimits(field, t('entries ## follows “Fewest”, “Most” and “Allow several”')),
    ],
    complete: (field) => ({ ...field, fields: [newField([])] }),
  },
  json: { ...ONLY_PRESENCE, defaultControl: jsonDefault },
};

export function testingOf(answer: KnownAnswer | undefined): Testing {
  return answer?.kind ? FIELD_EDITORS[answer.kind] : ANYTHING;
}

/** Changes a field's kind, and drops the settings that would be wrong for the new one. */
export function withKind(field: Field, kind: FieldKind): Field {
  const { portable, complete } = FIELD_EDITORS[kind];
  const kept = FIELD_EDITORS[kindOf(field)].portable?.filter((member) => portable?.includes(member)) ?? [];
  const { canBeCalculated, isLayout } = FIELD_KINDS[kind];
  const dropped = [
    ...KIND_SETTINGS.filter((member) => !kept.includes(member)),
    ...(canBeCalculated ? [] : CALCULATION_SETTINGS),
    ...(isLayout ? ANSWER_SETTINGS : []),
  ];
  const next = {
    ...patched(field, Object.fromEntries(dropped.map((member) => [member, undefined]))),
    ...FIELD_KINDS[kind].declared,
  };
  return complete?.(next) ?? next;
}
