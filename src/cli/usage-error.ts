/** The command was called wrongly. It prints the help and exits with 2. */
export class UsageError extends Error {}
