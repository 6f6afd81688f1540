/** Input past these is refused at once. Each is far above real use. */
export const LIMITS = {
  /** With those of subflows. A called workflow counts once for each step that calls it. */
  nodes: 50_000,
  edges: 100_000,
  /** Levels of lists and objects in a definition or a value. */
  nesting: 64,
  /** Subflows inside each other, drawn or called. */
  subflowDepth: 32,
  /** Characters in `step/node`, the id of something inside a called workflow. */
  calledId: 1_000,
  /** Items of one visit to a for-each step. */
  items: 50_000,
  /** Languages that a workflow is translated into. */
  translations: 50,
  /** Steps of graph analysis. Ordinary shapes take a few per edge. */
  analysis: 10_000_000,
  /** Events that one instance keeps for receivers that look back. */
  keptEvents: 1_000,
} as const;
