/** A file past these is refused at once. Each is far above real use. See docs/limits.md. */
export const BPMN_LIMITS = {
  /** Events, activities, gateways and flows, in all processes. */
  elements: 10_000,
  processes: 100,
  /** One subprocess can become several subflows inside each other, and a definition's nesting is limited too. */
  subprocessDepth: 10,
  /** The parser searches the whole text for the line of each. */
  unreadable: 200,
  /** Characters of one expression. */
  expression: 5_000,
  /** Levels of one expression's syntax. */
  expressionDepth: 80,
  /** A fixed number of instances, which is written out as a list. */
  cardinality: 1_000,
  /** Steps that are made, since a compensation is drawn again for each event that asks for it. */
  steps: 30_000,
} as const;
