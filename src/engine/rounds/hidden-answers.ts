import type { Json, JsonObject } from '../../expression/json.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import { mayBeHidden } from '../../workflow/fields/sections.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import type { Write } from '../state.js';
import type { Writes } from './writes.js';

/**
 * Blanks the fields that are hidden now but were answered in an earlier round, so that last round's
 * defects do not stand beside this round's "all in order". A key that another step has written since is left alone.
 */
export function blankStale(
  writes: Writes | undefined,
  node: GraphNode,
  fields: readonly Field[],
  values: JsonObject,
): JsonObject {
  if (!writes) return values;
  const isOwn = (write: Write | undefined) => write?.nodeId === node.id && !write.corrects;
  const stale = fields.filter(
    (field) => mayBeHidden(field, fields) && !Object.hasOwn(values, field.name) && isOwn(writes.get(keyOf(field))),
  );
  if (stale.length === 0) return values;
  return { ...values, ...Object.fromEntries(stale.map(({ name }): [string, Json] => [name, null])) };
}
