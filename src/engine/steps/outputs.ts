// Holds what an action brought back to the outputs that its step declares.
import { getOwn, type Json, type JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { type Field, kindOf, labelOf } from '../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../workflow/fields/kinds.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import type { ActionResult } from '../command.js';
import { failure } from '../flow/errors.js';
import type { Attempted } from './values.js';

/** The field's own rules, for a value that is checked apart from the rest of its form. */
export function withoutConditions(field: Field): Field {
  return { ...field, showIf: null, requiredIf: null, validIf: null, calculate: null };
}

/** Plain text and JSON outputs take any value, as they do in Apitomy Flow. */
function hasRules(field: Field): boolean {
  const kind = kindOf(field);
  return kind !== 'json' && !FIELD_KINDS[kind].isText;
}

function isNumeral({ type }: Field, value: Json | undefined): value is string {
  return type === 'number' && typeof value === 'string' && /^-?\d+(?:\.\d+)?$/.test(value);
}

/** Servers often send a number as text. It is taken as that number if no digit is lost. */
function withNumbers(fields: readonly Field[], output: JsonObject): JsonObject {
  const numbers = fields.flatMap((field) => {
    const value = getOwn(output, field.name);
    const isExact = isNumeral(field, value) && Math.abs(Number(value)) <= Number.MAX_SAFE_INTEGER;
    return isExact ? [[field.name, Number(value)] as const] : [];
  });
  return numbers.length === 0 ? output : { ...output, ...Object.fromEntries(numbers) };
}

/** Gives the output by field name. A result that is still pending may lack required outputs. */
export function checkOutput(node: GraphNode, result: ActionResult): Attempted<JsonObject> {
  const fields = node.fields;
  if (fields.length === 0) return { value: result.output ?? {} };
  const output = withNumbers(fields, result.output ?? {});
  const refuse = ({ name }: Field, what: Fact) => ({
    error: failure(node, 'OUTPUT_VALIDATION', what, { field: name, result }),
  });
  for (const field of fields) {
    const value = getOwn(output, field.name) ?? null;
    const checked = value !== null && hasRules(field);
    const [problem] = checked ? checkAnswer([withoutConditions(field)], output, { context: {} }).problems : [];
    if (problem) {
      const given = { step: node.name, label: labelOf(field), value: JSON.stringify(value).slice(0, 80) };
      return refuse(
        field,
        fact('error.wrongOutput', {
          ...given,
          cause: isNumeral(field, value) ? fact('error.tooManyDigits') : problem.message,
        }),
      );
    }
    if (value === null && field.required && result.status === 'completed') {
      return refuse(field, fact('error.missingOutput', { step: node.name, name: field.name }));
    }
  }
  return { value: output };
}
