export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

/** Each item whose key an earlier item has too. */
export function repeats<T>(items: readonly T[], keyOf: (item: T) => unknown = (item) => item): T[] {
  if (items.length < 2) return [];
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size === seen.add(keyOf(item)).size);
}

/** Everything that `next` leads to from `origins`, themselves included. */
export function reach<T>(origins: readonly T[], next: (item: T) => readonly T[]): Set<T> {
  const reached = new Set(origins);
  for (const item of reached) for (const neighbour of next(item)) reached.add(neighbour);
  return reached;
}
