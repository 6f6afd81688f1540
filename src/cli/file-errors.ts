import { getSystemErrorMap } from 'node:util';

/** The system's words for why a file could not be read. Any other kind of error is thrown again. */
export function reasonOf(error: unknown): string {
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!reason) throw error;
  return reason;
}
