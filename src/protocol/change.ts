import type { Notice } from './actions.js';
import type { TaskSummary } from './tasks.js';

/** `instances` covers tasks, history and counts; `workflows` covers designs too; `editions` covers lists and schedules. */
export type Topic =
  | 'workflows'
  | 'editions'
  | 'occurrences'
  | 'instances'
  | 'drafts'
  | 'removed-drafts'
  | 'outbox'
  | 'notices'
  | 'storage'
  | 'team';

/** Sent to every tab after a commit. */
export interface Change {
  readonly topics: readonly Topic[];
  /** The first few tasks that it opened. */
  readonly opened: readonly TaskSummary[];
  readonly notices: readonly Notice[];
  /** The same in every tab, so that only one need show a notification. */
  readonly id: string;
}
