export const LINK_LIMITS = {
  /** Of a whole address. Every common chat takes a message of this length. What is longer goes as a file. */
  characters: 4000,
  /** Of a task or an answer as JSON, and so the most that a link can expand to. */
  jsonBytes: 1_000_000,
  levels: 72,
  /** Of one task, those in repeating groups included. */
  fields: 500,
  /** That the expressions of a task's blank form take between them, in all its languages. */
  steps: 5_000_000,
  attachmentBytes: 50_000_000,
  /** Of a file that the app wrote for one task or reply. It has room for the two sizes above, in base64. */
  fileBytes: 70_000_000,
  /** Of any other text that is searched for links. */
  textBytes: 10_000_000,
  /** Repeats included. */
  codesInText: 5000,
  tasksInText: 50,
  /** Links that one call makes. */
  issuedAtOnce: 100,
} as const;
