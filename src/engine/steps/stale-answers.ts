import type { Json, JsonObject } from '../../expression/json.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import { keysWritten } from '../../workflow/flow-checks/context-keys.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { oncePer } from '../../workflow/once.js';
import { declaredFields } from '../../workflow/reading.js';

const sharedKeys = oncePer((graph: Graph) => {
  const seen = new Set(declaredFields(graph.start.def).map(keyOf));
  const shared = new Set<string>();
  for (const node of graph.nodes.values()) {
    for (const key of new Set(keysWritten(node))) (seen.has(key) ? shared : seen).add(key);
  }
  return shared;
});

/**
 * Blanks the fields that are hidden now but were answered in an earlier round, so that last round's
 * defects do not stand beside this round's "all in order". A key that another step writes is left alone.
 */
export function blankStale(
  graph: Graph,
  context: JsonObject,
  fields: readonly Field[],
  values: JsonObject,
): JsonObject {
  const stale = fields.filter(
    (field) =>
      field.showIf &&
      !Object.hasOwn(values, field.name) &&
      Object.hasOwn(context, keyOf(field)) &&
      !sharedKeys(graph).has(keyOf(field)),
  );
  if (stale.length === 0) return values;
  return { ...values, ...Object.fromEntries(stale.map(({ name }): [string, Json] => [name, null])) };
}
