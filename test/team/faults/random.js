/** Choices that one seed repeats. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  function below(limit) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * limit);
  }
  const shuffle = (items) =>
    items
      .map((item) => [below(2 ** 30), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return { below, shuffle, pick: (items) => items[below(items.length)] };
}
