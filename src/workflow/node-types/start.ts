import { repeats } from '../collections.js';
import { checkForm } from '../fields/check-form.js';
import { fieldList } from '../fields/declaration.js';
import { hasText } from '../optional.js';
import { clip } from '../report.js';
import { object, optional } from '../schema/shape.js';
import { COMMON_MEMBERS, nodeType } from './descriptor.js';

export const start = nodeType({
  config: object({
    ...COMMON_MEMBERS,
    /** The form that starts an instance. */
    inputs: optional('INVALID_INPUTS_TYPE', fieldList('INVALID_INPUT_DEFINITION')),
  }),
  waits: false,
  isAutomatic: false,
  fieldsIn: 'inputs',
  unlistedKeysFrom: ({ inputs }) => (inputs ? undefined : 'form'),

  check({ inputs }, report) {
    if (!inputs) return report.warning('MISSING_START_INPUTS', 'start.noFields');
    for (const [index, { name }] of inputs.entries()) {
      if (!hasText(name)) report.warning('INVALID_INPUT_DEFINITION', 'start.unnamedField', { number: index + 1 });
    }
    for (const name of repeats(inputs.map((field) => field.name).filter(hasText))) {
      report.warning('DUPLICATE_INPUT_NAME', 'start.sameName', { name: clip(name) });
    }
    checkForm(inputs, report);
  },
});
