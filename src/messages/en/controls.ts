// What the designer's controls and their choices are called. Problems give their advice in the same words.
import { texts } from '../t.js';

export const JOIN_KIND_NAMES = texts({
  wait_all: 'When all have arrived',
  matching: 'When all that set out have arrived',
  threshold: 'When some have arrived',
  quorum: 'When enough say yes',
  immediate: 'Each time one arrives',
});

export const SPLIT_MODE_NAMES = texts({
  first: 'The first path that applies',
  all: 'Every path that applies, at once',
});

export const FIELD_KIND_NAMES = texts({
  text: 'Text',
  'long-text': 'Long text',
  number: 'Number',
  'yes-no': 'Yes or no',
  choice: 'One choice',
  choices: 'Several choices',
  picker: 'Pick from a list',
  lines: 'List, one on each line',
  date: 'Date',
  datetime: 'Date and time',
  time: 'Time of day',
  checklist: 'Checklist',
  photo: 'Photo',
  file: 'File',
  signature: 'Signature',
  location: 'Location',
  repeat: 'Repeating group',
  json: 'JSON',
  section: 'Section',
  note: 'Note ## a text to read in a form',
});

export const CHECKLIST_PART_NAMES = texts({
  score: 'Score',
  passed: 'Items passed',
  failed: 'Items failed',
  failures: 'Failures',
  failure: 'Failure',
  label: 'Item',
  item: 'Which item',
});

export const ITEM_RESULT_NAMES = texts({
  pass: 'Pass ## the result of an item of a checklist',
  fail: 'Fail ## the result of an item of a checklist',
  na: 'N/A ## an item of a checklist does not apply; keep it short',
});

/** The control for each place in a workflow that holds an expression. */
export const PLACE_NAMES = texts({
  condition: 'Applies if',
  vote: 'What counts as a yes',
  collect: 'Collect from every path',
  title: 'Title in the inbox',
  body: 'Formatted instructions',
  input: 'Inputs',
  assignee: 'Person',
  candidateGroups: 'Groups',
  priority: 'Priority',
  due: 'Due',
  match: 'Which events count',
  eventOutput: 'What to save',
  subscriptionKey: 'The instance’s key',
  eventKey: 'The event’s key',
  defaultFrom: 'Prefill with',
  calculate: 'Calculation',
  rowIf: 'Offer only rows where',
  note: 'Text of the note',
  showIf: 'Show only if',
  requiredIf: 'Required if',
  validIf: 'Accept only if',
  forEach: 'One for each',
  deadline: 'Closes on',
  callOutput: 'What to bring back',
});

export type Place = keyof typeof PLACE_NAMES;

/** What every row of a list has, besides its columns. */
export const ROW_PART_NAMES = texts({
  label: 'Label ## what a row of a list is shown by',
  key: 'Key ## what tells a row of a list from the others',
});
