import type { Message } from '../messages/message.js';

/** Something that is wrong with a definition. Word its message with `wordProblem`. */
export interface Problem {
  readonly severity: 'error' | 'warning';
  readonly code: string;
  readonly message: Message;
  readonly nodeId?: string;
  readonly edgeId?: string;
}

export function errorsIn<T extends Problem>(problems: readonly T[]): T[] {
  return problems.filter(({ severity }) => severity === 'error');
}
