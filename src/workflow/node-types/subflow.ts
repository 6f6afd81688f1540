import { hasText } from '../optional.js';
import { expression, keysOf, mapping, namedInputs } from '../schema/expressions.js';
import { hinted, listOf, object, optional, required, type Shape } from '../schema/shape.js';
import { anyListOf, anyObject, filledText } from '../schema/values.js';
import { nodeType, WAITING_MEMBERS } from './descriptor.js';
import { checkDistinctKeys, checkInputs } from './shared-checks.js';

const OUTPUT = 'INVALID_SUBFLOW_OUTPUT';

/** Checks and walks go into these lists by themselves, as they do into the workflow's own. */
function likeTheWorkflows(member: string): Shape<readonly object[]> {
  return hinted(anyListOf(anyObject), { items: { $ref: `#/properties/${member}/items` } });
}

const drawing = object({
  /** The steps, with a start and an end of their own. Their ids are unique in the whole definition. */
  nodes: required('INVALID_NODES', likeTheWorkflows('nodes')),
  /** The paths between them. */
  edges: required('INVALID_EDGES', likeTheWorkflows('edges')),
});

const output = mapping(OUTPUT, OUTPUT, expression('callOutput', { roots: ['context'] }));

export const subflow = nodeType({
  config: object({
    ...WAITING_MEMBERS,
    /** Steps that are drawn in place, and share the context. */
    workflow: optional('INVALID_SUBFLOW', drawing),
    /** The id of an entry of the top-level workflows, which runs with a context of its own. */
    call: optional('INVALID_SUBFLOW_CALL', filledText),
    /** For a call: the values of its start's fields. Text is an expression; any other value stands for itself. */
    inputs: optional('INVALID_INPUTS_TYPE', namedInputs),
    /** For a call: what to save. Each expression reads the called workflow's context at its end. */
    outputs: optional('INVALID_OUTPUTS_TYPE', listOf(output, 'objects')),
  }),
  waits: true,
  isAutomatic: false,
  inputs: ({ call, inputs }) => (call ? inputs : undefined),
  computedKeys: ({ call, outputs }) => (call ? keysOf(outputs) : []),

  check({ workflow, call, inputs, outputs }, report) {
    if (workflow && call) return report.error('INVALID_SUBFLOW', 'subflow.both');
    if (!workflow && !call) return report.error('INVALID_SUBFLOW', 'subflow.neither');
    if (workflow) {
      const hasValues = Object.keys(inputs ?? {}).length > 0 || Boolean(outputs?.length);
      if (hasValues) report.warning('SUBFLOW_SETTING_IGNORED', 'subflow.idleValues');
      return;
    }
    checkInputs(inputs ?? {}, 'EMPTY_SUBFLOW_INPUT_EXPRESSION', report);
    for (const [index, { contextKey, expression: source }] of (outputs ?? []).entries()) {
      const number = index + 1;
      if (!hasText(contextKey)) report.error(OUTPUT, 'subflow.unnamedOutput', { number });
      if (hasText(source)) report.syntax('error', OUTPUT, { place: 'callOutput' }, source);
      else report.error(OUTPUT, 'subflow.emptyOutput', { number });
    }
    checkDistinctKeys(keysOf(outputs), report);
  },
});
