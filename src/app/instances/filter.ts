import type { Status } from '../../engine/state.js';
import type { InstanceQuery } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import type { Query } from '../router.js';

export const STATUSES: readonly (readonly [Status, string])[] = [
  ['waiting', 'Running'],
  ['completed', 'Completed'],
  ['failed', 'Failed'],
  ['cancelled', 'Cancelled'],
];

export const ATTENTIONS: readonly (readonly [Attention, string])[] = [
  ['stopped', 'Stopped'],
  ['latePresses', 'Presses that came too late'],
  ['incidents', 'Incidents'],
  ['held', 'Held deadlines'],
  ['setAside', 'Answers set aside'],
  ['unsent', 'Answers to send'],
  ['unconfirmed', 'Not confirmed'],
  ['unannounced', 'New home to announce'],
];

/** The list that an address asks for. A value that means nothing filters nothing. */
export function readFilter({ status, attention, workflow, q }: Query): InstanceQuery {
  return {
    status: STATUSES.find(([name]) => name === status)?.[0],
    attention: ATTENTIONS.find(([name]) => name === attention)?.[0],
    workflowId: workflow || undefined,
    search: q?.trim() || undefined,
  };
}
