import { fieldList } from '../fields/declaration.js';
import { isCalculated, labelOf } from '../fields/field.js';
import { hasText } from '../optional.js';
import { clip } from '../report.js';
import { namedInputs } from '../schema/expressions.js';
import { retryPolicy } from '../schema/retry.js';
import { hinted, object, optional } from '../schema/shape.js';
import { text } from '../schema/values.js';
import { nodeType, WAITING_MEMBERS } from './descriptor.js';
import { checkInputs, checkOutputs } from './shared-checks.js';

const SAVES_NOTHING_UNLISTED: ReadonlySet<unknown> = new Set(['set', 'notify', 'signal']);

export const action = nodeType({
  config: object({
    ...WAITING_MEMBERS,
    /** An action that the app does not know becomes a task for a person. */
    actionType: optional('INVALID_ACTION_TYPE_VALUE', hinted(text, { examples: ['set', 'notify', 'http', 'signal'] })),
    /** What the action works with. Text is an expression; any other value stands for itself. */
    inputs: optional('INVALID_INPUTS_TYPE', namedInputs),
    /** What the action gives back. */
    outputs: optional('INVALID_OUTPUTS_TYPE', fieldList('INVALID_OUTPUT_DEFINITION')),
    /** Replaces defaults.retry as a whole. */
    retry: optional('INVALID_RETRY_POLICY', retryPolicy),
  }),
  waits: true,
  isAutomatic: true,
  fieldsIn: 'outputs',
  inputs: ({ inputs }) => inputs,

  computedKeys({ actionType, inputs, outputs }) {
    if (actionType !== 'set') return [];
    const declared = new Set(outputs?.map(({ name }) => name));
    return Object.keys(inputs ?? {}).filter((name) => !declared.has(name));
  },

  // With no outputs listed, an action saves whatever its executor gives back.
  unlistedKeysFrom: ({ actionType, outputs }) =>
    outputs?.length || SAVES_NOTHING_UNLISTED.has(actionType) ? undefined : 'program',

  check({ actionType, inputs, outputs }, report) {
    if (!hasText(actionType)) {
      report.error(actionType == null ? 'MISSING_ACTION_TYPE' : 'INVALID_ACTION_TYPE_VALUE', 'action.noType');
    }
    if (actionType === 'signal' && inputs?.['type'] == null)
      report.warning('MISSING_SIGNAL_TYPE', 'action.noSignalType');
    if (inputs) checkInputs(inputs, 'EMPTY_ACTION_INPUT_EXPRESSION', report);
    else report.warning('MISSING_ACTION_INPUTS', 'action.noInputs');
    for (const field of (outputs ?? []).filter(isCalculated)) {
      report.error('INVALID_CALCULATION', 'declaration.calculatedOutput', { field: clip(labelOf(field)) });
    }
    if (outputs) checkOutputs(outputs, report);
    else report.warning('MISSING_ACTION_OUTPUTS', 'action.noOutputs');
  },
});
