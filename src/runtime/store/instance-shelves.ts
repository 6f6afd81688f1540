// The names of the shelves that instances stand on.
import type { Attention } from '../../protocol/tasks.js';

export const STATUSES = ['waiting', 'completed', 'failed', 'cancelled'] as const;

export function attentionShelf(attention: Attention, status: string): string {
  return `${attention}:${status}`;
}
