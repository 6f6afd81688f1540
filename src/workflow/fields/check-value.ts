// The rules that one value must meet, whatever the rest of the form says.
import { toText } from '../../expression/index.js';
import { isList, isObject, type Json } from '../../expression/json.js';
import { charactersOf } from '../../expression/unicode.js';
import { hasText } from '../optional.js';
import { isAttachment } from './attachment.js';
import { hasShortYear, isBefore, isImpossibleDate, readMoment } from './dates.js';
import { type Field, type FieldKind, optionsOf } from './field.js';
import { isLocation } from './location.js';
import { optionKey } from './options.js';

/** False and 0 are answers. Blank text is none, nor is an empty list unless the field takes any JSON. */
export function isAnswer(kind: FieldKind, value: Json | undefined): value is NonNullable<Json> {
  if (typeof value === 'string') return hasText(value);
  if (isList(value))
    return value.length > 0 || !(kind === 'choices' || kind === 'photo' || kind === 'file' || kind === 'repeat');
  return value !== null && value !== undefined;
}

/** What is wrong with an answer, as a sentence, if anything is. A group's entries are not looked into. */
export function faultOf(field: Field, kind: FieldKind, value: NonNullable<Json>): string | undefined {
  switch (kind) {
    case 'text':
    case 'long-text':
      return textFault(field, value);
    case 'number':
      return numberFault(field, value);
    case 'yes-no':
      return typeof value === 'boolean' ? undefined : 'Answer yes (true) or no (false).';
    case 'date':
    case 'datetime':
      return dateFault(field, kind, value);
    case 'choice':
      return optionsOf(field).length > 0 ? optionFault(field, [value]) : textFault(field, value);
    case 'choices':
      if (!isList(value)) return 'Give a list of options.';
      return optionFault(field, value) ?? countFault(field, value, 'Choose');
    case 'photo':
    case 'file':
      if (!field.multiple) return isAttachment(value) ? undefined : `Attach a ${kind}.`;
      return isList(value) && value.every(isAttachment)
        ? countFault(field, value, 'Attach')
        : `Attach a list of ${kind}s.`;
    case 'signature':
      return isAttachment(value) ? undefined : 'Attach the image of a signature.';
    case 'location':
      return isLocation(value) ? undefined : 'Enter a latitude from -90 to 90 and a longitude from -180 to 180.';
    case 'repeat':
      return isList(value) && value.every(isObject) ? countFault(field, value, 'Add') : 'Give a list of entries.';
    case 'json':
      return typeof value === 'object' ? undefined : 'Enter a JSON object or list.';
  }
}

function textFault({ type, minLength, maxLength }: Field, value: Json): string | undefined {
  if (typeof value !== 'string') return hasText(type) && type !== 'string' ? undefined : 'Enter text.';
  if (typeof minLength !== 'number' && typeof maxLength !== 'number') return undefined;
  const { length } = charactersOf(value);
  if (length < (minLength ?? 0)) return `Enter at least ${minLength} characters; this has ${length}.`;
  if (length > (maxLength ?? length)) return `Enter at most ${maxLength} characters; this has ${length}.`;
  return undefined;
}

function numberFault({ min, max, integer }: Field, value: Json): string | undefined {
  if (typeof value !== 'number' || !Number.isFinite(value)) return 'Enter a number.';
  if (integer && !Number.isInteger(value)) return 'Enter a whole number.';
  if (typeof min === 'number' && value < min) return `Enter ${toText(min)} or more.`;
  if (typeof max === 'number' && value > max) return `Enter ${toText(max)} or less.`;
  return undefined;
}

function dateFault({ min, max }: Field, kind: 'date' | 'datetime', value: Json): string | undefined {
  if (isImpossibleDate(value)) return `The calendar has no day ${value.slice(0, 10)}.`;
  const moment = readMoment(kind, value);
  if (!moment)
    return kind === 'date' ? 'Enter a date, such as 2027-01-31.' : 'Enter a date and time, such as 2027-01-31T14:30.';
  // A field that is meant for the first thousand years says so with its `min`.
  if (hasShortYear(toText(value)) && !hasShortYear(toText(min))) return 'Enter the year with four digits.';
  const earliest = readMoment(kind, min);
  const latest = readMoment(kind, max);
  if (earliest && isBefore(moment, earliest)) return `Enter ${String(min).replace('T', ' ')} or later.`;
  if (latest && isBefore(latest, moment)) return `Enter ${String(max).replace('T', ' ')} or earlier.`;
  return undefined;
}

function optionFault(field: Field, chosen: readonly Json[]): string | undefined {
  const offered = optionsOf(field).map((option) => option.value);
  const left = new Set(offered.map(optionKey));
  for (const value of chosen.map(optionKey)) {
    if (left.delete(value)) continue;
    if (offered.some((option) => optionKey(option) === value)) return 'Choose each option only once.';
    return `Choose from: ${offered.slice(0, 10).join(', ')}${offered.length > 10 ? ', …' : '.'}`;
  }
  return undefined;
}

function countFault({ minItems, maxItems }: Field, { length }: readonly Json[], verb: string): string | undefined {
  if (length < (minItems ?? 0)) return `${verb} at least ${minItems}.`;
  if (length > (maxItems ?? length)) return `${verb} at most ${maxItems}.`;
  return undefined;
}
