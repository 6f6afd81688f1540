/** Input past these is refused at once. Each is far above real use. */
export const LIMITS = {
  nodes: 50_000,
  edges: 100_000,
  /** Levels of lists and objects in a definition or a value. */
  nesting: 64,
  /** Steps of graph analysis. Ordinary shapes take a few per edge. */
  analysis: 10_000_000,
  /** Events that one instance keeps for receivers that look back. */
  keptEvents: 1_000,
} as const;
