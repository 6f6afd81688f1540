// Which values can change the way that an instance goes, and which of them are worth trying.
import { keysRead } from '../../expression/index.js';
import type { Json } from '../../expression/json.js';
import { append } from '../../workflow/collections.js';
import type { Optional } from '../../workflow/format.js';
import type { Graph } from '../../workflow/graph/graph.js';

/** For each key that a condition depends on, the constants that it is compared with. */
export type DecidingKeys = ReadonlyMap<string, ReadonlySet<Json>>;

export function keysIn(expression: Optional<string>): string[] {
  return ['context', 'branch'].flatMap((root) => keysRead(expression ?? '', root));
}

function constantsIn(expression: string): Json[] {
  return [...expression.matchAll(/'([^']*)'|"([^"]*)"|(?<![\w.])(-?\d+(?:\.\d+)?)/g)].flatMap(
    ([, single, double, number]): Json[] =>
      number === undefined ? [single ?? double ?? ''] : [-1, 0, 1].map((offset) => Number(number) + offset),
  );
}

export function findDecidingKeys(graph: Graph): DecidingKeys {
  const keys = new Map<string, Set<Json>>();
  const computedFrom = new Map<string, string[]>();
  const computes = (key: Optional<string>, expression: Json | undefined) => {
    if (key && typeof expression === 'string') append(computedFrom, key, expression);
  };
  const decides = (expression: Optional<string>, inherited: Iterable<Json> = []) => {
    const constants = [...constantsIn(expression ?? ''), ...inherited];
    for (const key of keysIn(expression)) keys.set(key, new Set([...(keys.get(key) ?? []), ...constants]));
  };

  for (const { def, flows } of graph.nodes.values()) {
    for (const edge of flows) decides(edge.def.condition);
    decides(def.join?.condition);
    for (const { contextKey, expression } of def.join?.collect ?? []) computes(contextKey, expression ?? undefined);
    if (def.type !== 'action' || def.config?.actionType !== 'set') continue;
    for (const [key, expression] of Object.entries(def.config.inputs ?? {})) computes(key, expression);
  }
  // A map's iteration takes in the keys that are added on the way.
  for (const [key, constants] of keys) {
    for (const expression of computedFrom.get(key) ?? []) decides(expression, constants);
  }
  return keys;
}
