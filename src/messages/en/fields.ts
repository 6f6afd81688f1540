// What is wrong with an answer, shown at its field.
import { plural } from './grammar.js';

const REQUIRED = {
  text: 'An answer is required.',
  'long-text': 'An answer is required.',
  number: 'A number is required.',
  'yes-no': 'Yes or no is required.',
  date: 'A date is required.',
  datetime: 'A date and time is required.',
  choice: 'A choice is required.',
  choices: 'At least one choice is required.',
  lines: 'At least one line is required.',
  photo: 'A photo is required.',
  file: 'A file is required.',
  signature: 'A signature is required.',
  location: 'A location is required.',
  repeat: 'At least one entry is required.',
  json: 'A JSON object or list is required.',
};

const VERBS = { options: 'Choose', attachments: 'Attach', entries: 'Add', lines: 'Enter one on each line,' };

export type Counted = keyof typeof VERBS;

type Length = { limit: number; length: number };
type Bound = { limit: string };
type Attached = { kind: 'photo' | 'file' };

const characters = ({ limit }: Length) => `${limit} ${plural(limit, 'character', 'characters')}`;

export const fields = {
  'field.required': (p: { kind: keyof typeof REQUIRED }) => REQUIRED[p.kind],
  // The rule is code, so it is never shown. A form says a simple one in words, by its fields' labels.
  'field.breaksRule': (_params: { rule: string }) =>
    'This answer is not accepted. Check it, and the answers that go with it.',
  'field.notText': () => 'Enter text.',
  'field.tooShort': (p: Length) => `Enter at least ${characters(p)}; this has ${p.length}.`,
  'field.tooLong': (p: Length) => `Enter at most ${characters(p)}; this has ${p.length}.`,
  'field.notNumber': () => 'Enter a number.',
  'field.notWhole': () => 'Enter a whole number.',
  'field.tooLow': (p: Bound) => `Enter ${p.limit} or more.`,
  'field.tooHigh': (p: Bound) => `Enter ${p.limit} or less.`,
  'field.notYesNo': () => 'Answer yes (true) or no (false).',
  'field.notDate': () => 'Enter a date, such as 2027-01-31.',
  'field.notDateAndTime': () => 'Enter a date and time, such as 2027-01-31T14:30.',
  'field.noSuchDay': (p: { day: string }) => `The calendar has no day ${p.day}.`,
  'field.shortYear': () => 'Enter the year with four digits.',
  'field.tooEarly': (p: Bound) => `Enter ${p.limit.replace('T', ' ')} or later.`,
  'field.tooLate': (p: Bound) => `Enter ${p.limit.replace('T', ' ')} or earlier.`,
  'field.notOptions': () => 'Give a list of options.',
  'field.optionTwice': () => 'Choose each option only once.',
  'field.notOffered': (p: { first: readonly (string | number)[]; total: number }) =>
    `Choose from: ${p.first.join(', ')}${p.total > p.first.length ? ', …' : '.'}`,
  'field.tooFew': (p: { of: Counted; limit: number }) => `${VERBS[p.of]} at least ${p.limit}.`,
  'field.tooMany': (p: { of: Counted; limit: number }) => `${VERBS[p.of]} at most ${p.limit}.`,
  'field.notAttachment': (p: Attached) => `Attach a ${p.kind}.`,
  'field.notAttachments': (p: Attached) => `Attach a list of ${p.kind}s.`,
  'field.notSignature': () => 'Attach the image of a signature.',
  'field.notLocation': () => 'Enter a latitude from -90 to 90 and a longitude from -180 to 180.',
  'field.notEntries': () => 'Give a list of entries.',
  'field.notLines': () => 'Give a list of texts, none of them blank.',
  'field.notJson': () => 'Enter a JSON object or list.',
};
