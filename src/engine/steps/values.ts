// A step's inputs and outputs.
import { evaluateExpression, type Scope } from '../../expression/index.js';
import { getOwn, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import type { Mapping } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { hasText, type Optional } from '../../workflow/optional.js';
import { failure } from '../flow/errors.js';
import type { NodeError } from '../run/host.js';
import { acceptValue } from '../run/records.js';

export type Attempted<T> = { readonly value: T; readonly error?: undefined } | { readonly error: NodeError };

/** Text is an expression; any other value stands for itself. */
export function resolveInputs(node: GraphNode, inputs: Optional<JsonObject>, scope: Scope): Attempted<JsonObject> {
  const value: Record<string, Json> = {};
  if (!inputs) return { value };
  for (const [field, input] of Object.entries(inputs)) {
    try {
      setOwn(value, field, typeof input === 'string' ? acceptValue(evaluateExpression(input, scope)) : input);
    } catch (cause) {
      const what = fact('error.input', { step: node.name, name: field, cause: causeOf(cause) });
      const expression = typeof input === 'string' ? input : undefined;
      return { error: failure(node, 'INPUT_RESOLUTION', what, { field, expression, cause }) };
    }
  }
  return { value };
}

/** Moves declared outputs to their context keys. Undeclared keys stay, unless a declared one lands on them. */
export function toContextKeys(fields: readonly Field[], output: JsonObject): JsonObject {
  if (fields.every((field) => keyOf(field) === field.name)) return output;
  const declared = new Set(fields.map((field) => field.name));
  const renamed = Object.fromEntries(Object.entries(output).filter(([name]) => !declared.has(name)));
  for (const field of fields) {
    const value = getOwn(output, field.name);
    if (value !== undefined) setOwn(renamed, keyOf(field), value);
  }
  return renamed;
}

/** The values that the fields declare, by name, if there are any. */
export function declaredValues(fields: readonly Field[], values: JsonObject): JsonObject | undefined {
  let declared: Record<string, Json> | undefined;
  for (const { name } of fields) {
    const value = getOwn(values, name);
    if (value !== undefined) setOwn((declared ??= {}), name, value);
  }
  return declared;
}

/** Works out all of a step's mappings, or none. */
export function mapOutputs(
  node: GraphNode,
  mappings: readonly Mapping[],
  scope: Scope,
  ifFailing: 'error.eventOutput' | 'error.callOutput',
): Attempted<JsonObject> {
  const value: Record<string, Json> = {};
  for (const { contextKey: field, expression } of mappings) {
    if (!hasText(field) || !hasText(expression)) continue;
    try {
      setOwn(value, field, acceptValue(evaluateExpression(expression, scope)));
    } catch (cause) {
      const what = fact(ifFailing, { step: node.name, name: field, cause: causeOf(cause) });
      return { error: failure(node, 'OUTPUT_MAPPING', what, { field, expression, cause }) };
    }
  }
  return { value };
}
