// What the form knows of each kind of field: its control, how to read what was typed, and how to show an answer.
import type { TemplateResult } from 'lit';
import { toText } from '../../expression/index.js';
import { isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { readMoment } from '../../workflow/fields/dates.js';
import { type Field, type FieldKind, kindOf } from '../../workflow/fields/field.js';
import { isLocation } from '../../workflow/fields/location.js';
import { rowsIn } from '../../workflow/fields/picker.js';
import { formatDate } from '../ui/format.js';
import { checklistText } from './checklist-text.js';
import { checklistControl, withFailureEntries } from './controls/checklist.js';
import { choiceControl, choicesControl, yesNoControl } from './controls/choice.js';
import { dateControl } from './controls/date.js';
import { filesControl } from './controls/files.js';
import type { FieldView } from './controls/frame.js';
import { locationControl } from './controls/location.js';
import { numberControl } from './controls/number.js';
import { type Nesting, repeatControl } from './controls/repeat.js';
import { noteControl, sectionControl } from './controls/shown.js';
import { timeControl } from './controls/time.js';
import { signatureControl } from './controls/signature.js';
import { codeControl, linesControl, longTextControl, textControl } from './controls/text.js';
import { foreignZone } from './local-time.js';
import { pickerControl } from './picker/row-picker.js';
import { rowText } from './picker/row-text.js';
import { readJsonText, readLines, readNumberText, readPlace, type ValueReading } from './read-value.js';

/** Plain text for the parts of an answer, which may be of any kind. */
interface PartTexts {
  readonly item: (value: Json, field: Field) => string;
  readonly entry: (entry: Json, fields: readonly Field[]) => string;
}

export interface FormKind {
  readonly control: (view: FieldView, nesting: Nesting) => TemplateResult;
  /** It is answered with a finger, so an error that appeared above it would move it from under that finger. */
  readonly isTapped?: true;
  /** Its value is a list of entries, each with answers to the field's own `fields`. */
  readonly hasEntries?: true;
  /** What it holds has entries that are edited in place. This adds any that are missing. */
  readonly withEntries?: (field: Field, held: Json) => Json;
  /** What the control holds until it is edited. Without this, it holds the field's default. */
  readonly initial?: (field: Field, declaredDefault: Json) => Json;
  /** Turns what the control holds into an answer. Without this, the two are the same. */
  readonly read?: (typed: Json, field: Field) => ValueReading;
  /** A list or an object as text that is the same on every device; nothing for a value of another shape. */
  readonly text?: (value: readonly Json[] | JsonObject, field: Field, parts: PartTexts) => string | undefined;
  /** An answer as this device's region writes it, where that differs from `plain`. */
  readonly localText?: (value: Json, plain: string) => string | undefined;
}

/** A required group opens with the entries that it needs, up to this many. */
const MOST_BLANK_ENTRIES = 20;

function moment(kind: 'date' | 'datetime'): FormKind {
  return {
    control: (view) => dateControl(view, kind),
    localText: (value) =>
      typeof value === 'string' && readMoment(kind, value)
        ? [formatDate(value.slice(0, 10)), value.slice(11, 16), foreignZone(value)].filter(Boolean).join(' ')
        : undefined,
  };
}

const FORM_KINDS: Readonly<Record<FieldKind, FormKind>> = {
  text: { control: textControl, read: (typed) => ({ value: typeof typed === 'string' ? typed.trim() : typed }) },
  'long-text': { control: longTextControl },
  json: { control: codeControl, read: readJsonText },
  number: { control: numberControl, read: readNumberText },
  date: moment('date'),
  datetime: moment('datetime'),
  time: { control: timeControl },
  section: { control: sectionControl },
  note: { control: noteControl },
  checklist: {
    control: checklistControl,
    isTapped: true,
    withEntries: withFailureEntries,
    text: (value, field, parts) => (isObject(value) ? checklistText(value, field, parts.entry) : undefined),
  },
  'yes-no': {
    control: yesNoControl,
    isTapped: true,
    // A required decision is never made for the person.
    initial: (field, declaredDefault) => (field.required ? null : declaredDefault),
  },
  choice: {
    control: choiceControl,
    isTapped: true,
    read: (typed, field) => (field.type === 'number' ? readNumberText(typed) : { value: typed }),
  },
  choices: {
    control: choicesControl,
    isTapped: true,
    text: (value, field, parts) =>
      isList(value) ? value.map((item) => parts.item(item, field)).join('; ') : undefined,
  },
  lines: {
    control: linesControl,
    read: (typed) => ({ value: readLines(typed) }),
    text: (value, field, parts) =>
      isList(value) ? value.map((line) => parts.item(line, field)).join('\n') : undefined,
  },
  photo: { control: (view) => filesControl(view, 'photo'), isTapped: true },
  file: { control: (view) => filesControl(view, 'file'), isTapped: true },
  signature: { control: signatureControl, isTapped: true },
  picker: {
    control: pickerControl,
    text: (value) => (rowsIn(value).length > 0 ? rowsIn(value).map(rowText).join('; ') : undefined),
  },
  location: {
    control: locationControl,
    read: (typed) => ({ value: isObject(typed) ? readPlace(typed) : typed }),
    text: (value) => (isLocation(value) ? `${toText(value.latitude)}, ${toText(value.longitude)}` : undefined),
    localText: (value, plain) =>
      isLocation(value) && value.accuracy
        ? t('{plain} (within {ceil} m)', { plain, ceil: Math.ceil(value.accuracy) })
        : undefined,
  },
  repeat: {
    control: repeatControl,
    isTapped: true,
    hasEntries: true,
    withEntries: (_, held) => held,
    initial: ({ required, minItems }, declaredDefault) =>
      declaredDefault ??
      (required ? Array.from({ length: Math.min(minItems || 1, MOST_BLANK_ENTRIES) }, () => ({})) : null),
    text: (value, { fields }, parts) =>
      isList(value) ? value.map((entry) => parts.entry(entry, fields ?? [])).join('\n') : undefined,
  },
};

export function formKindOf(field: Field): FormKind {
  return FORM_KINDS[kindOf(field)];
}
