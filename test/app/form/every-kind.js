import { KINDS } from '../../../src/workflow/fields/field.js';

const options = [
  { value: 'n', label: 'North' },
  { value: 's', label: 'South' },
  { value: 'e', label: 'East' },
];

/** One required field of each kind. */
export const EVERY_KIND = [
  { name: 'site', label: 'Site', description: 'As on the gate sign.', maxLength: 40 },
  { name: 'notes', label: 'Notes', ...KINDS['long-text'] },
  { name: 'depth', label: 'Depth', ...KINDS.number, unit: 'm' },
  { name: 'safe', label: 'Safe to enter', ...KINDS['yes-no'] },
  { name: 'day', label: 'Day', ...KINDS.date },
  { name: 'arrival', label: 'Arrival', ...KINDS.datetime },
  { name: 'gate', label: 'Gate', ...KINDS.choice, options },
  { name: 'exit', label: 'Exit', widget: 'select', options },
  { name: 'sides', label: 'Sides seen', ...KINDS.choices, options },
  { name: 'photo', label: 'Overview', ...KINDS.photo },
  { name: 'papers', label: 'Papers', ...KINDS.file, multiple: true },
  { name: 'place', label: 'Place', ...KINDS.location },
  { name: 'data', label: 'Meter data', ...KINDS.json },
  {
    name: 'findings',
    label: 'Findings',
    ...KINDS.repeat,
    itemLabel: 'Finding',
    fields: [{ name: 'what', label: 'What', required: true }],
  },
  { name: 'signed', label: 'Inspector', ...KINDS.signature },
].map((field) => ({ ...field, required: true }));
