// What is wrong with an answer, shown at its field.
import { t, texts } from '../t.js';

const REQUIRED = texts({
  text: 'An answer is required.',
  'long-text': 'An answer is required.',
  number: 'A number is required.',
  'yes-no': 'Yes or no is required.',
  date: 'A date is required.',
  datetime: 'A date and time is required.',
  time: 'A time is required.',
  checklist: 'Pass, Fail or N/A is required.',
  section: 'An answer is required.',
  note: 'An answer is required.',
  choice: 'A choice is required.',
  choices: 'At least one choice is required.',
  lines: 'At least one line is required.',
  photo: 'A photo is required.',
  file: 'A file is required.',
  signature: 'A signature is required.',
  location: 'A location is required.',
  picker: 'A choice is required.',
  repeat: 'At least one entry is required.',
  json: 'A JSON object or list is required.',
});

export type Counted = 'options' | 'attachments' | 'entries' | 'lines';

type Length = { limit: number; length: number };
type Bound = { limit: string };
type Attached = { kind: 'photo' | 'file' };

export const fields = {
  'field.required': (p: { kind: keyof typeof REQUIRED }) => REQUIRED[p.kind],
  // The rule is code, so it is never shown. A form says a simple one in words, by its fields' labels.
  'field.breaksRule': (_params: { rule: string }) =>
    t('This answer is not accepted. Check it, and the answers that go with it.'),
  'field.notRow': () => t('Pick one from the list.'),
  'field.rowNotOffered': (p: { row: string }) =>
    t('“{row}” does not go with the earlier answers. Pick another.', { row: p.row }),
  'field.notText': () => t('Enter text.'),
  'field.tooShort': (p: Length) =>
    t('Enter at least {limit, plural, one {# character} other {# characters}}; this has {length}.', {
      limit: p.limit,
      length: p.length,
    }),
  'field.tooLong': (p: Length) =>
    t('Enter at most {limit, plural, one {# character} other {# characters}}; this has {length}.', {
      limit: p.limit,
      length: p.length,
    }),
  'field.notNumber': () => t('Enter a number.'),
  'field.notWhole': () => t('Enter a whole number.'),
  'field.tooLow': (p: Bound) => t('Enter {limit} or more.', { limit: p.limit }),
  'field.tooHigh': (p: Bound) => t('Enter {limit} or less.', { limit: p.limit }),
  'field.notYesNo': () => t('Answer yes (true) or no (false).'),
  'field.notDate': () => t('Enter a date, such as 2027-01-31.'),
  'field.notDateAndTime': () => t('Enter a date and time, such as 2027-01-31T14:30.'),
  'field.notTime': () => t('Enter a time of day, such as 07:30 or 14:30.'),
  'field.notCalculated': () => t('This cannot be worked out yet. Check the answers that it uses.'),
  'field.rulesTooCostly': (p: { limit: number }) =>
    t(
      'The rules of this form take more than {limit, number} steps. Remove some entries, or have the rules simplified.',
      p,
    ),
  'field.notChecklist': () => t('Give "results", with "pass", "fail" or "na" for each item.'),
  'field.noSuchItem': (p: { item: string }) => t('The checklist has no item “{item}”.', p),
  'field.notFailures': () => t('Give "failures" as a list in which each entry names another "item" of the checklist.'),
  'field.noSuchDay': (p: { day: string }) => t('The calendar has no day {day}.', { day: p.day }),
  'field.shortYear': () => t('Enter the year with four digits.'),
  'field.tooEarly': (p: Bound) => t('Enter {limit} or later.', { limit: p.limit.replace('T', ' ') }),
  'field.tooLate': (p: Bound) => t('Enter {limit} or earlier.', { limit: p.limit.replace('T', ' ') }),
  'field.notOptions': () => t('Give a list of options.'),
  'field.optionTwice': () => t('Choose each option only once.'),
  'field.notOffered': (p: { first: readonly (string | number)[]; total: number }) =>
    p.total > p.first.length
      ? t('Choose from: {list}, …', { list: p.first.join(', ') })
      : t('Choose from: {list}.', { list: p.first.join(', ') }),
  'field.tooFew': (p: { of: Counted; limit: number }) =>
    t(
      '{of, select, options {Choose} attachments {Attach} entries {Add} other {Enter one on each line,}} at least {limit}.',
      p,
    ),
  'field.tooMany': (p: { of: Counted; limit: number }) =>
    t(
      '{of, select, options {Choose} attachments {Attach} entries {Add} other {Enter one on each line,}} at most {limit}.',
      p,
    ),
  'field.notAttachment': (p: Attached) => t('Attach a {kind, select, photo {photo} other {file}}.', p),
  'field.notAttachments': (p: Attached) => t('Attach a list of {kind, select, photo {photos} other {files}}.', p),
  'field.notSignature': () => t('Attach the image of a signature.'),
  'field.notLocation': () => t('Enter a latitude from -90 to 90 and a longitude from -180 to 180.'),
  'field.notEntries': () => t('Give a list of entries.'),
  'field.notLines': () => t('Give a list of texts, none of them blank.'),
  'field.notJson': () => t('Enter a JSON object or list.'),
};
