import type { Status } from '../../engine/state.js';
import { t } from '../../messages/t.js';
import type { InstanceQuery } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import type { Query } from '../router.js';
import { readRange, startedIn } from './range.js';

export const statuses = (): readonly (readonly [Status, string])[] => [
  ['waiting', t('Running')],
  ['completed', t('Completed')],
  ['failed', t('Failed')],
  ['cancelled', t('Cancelled')],
];

export const attentions = (): readonly (readonly [Attention, string])[] => [
  ['stopped', t('Stopped')],
  ['latePresses', t('Presses that came too late')],
  ['incidents', t('Needs a decision')],
  ['held', t('Held deadlines')],
  ['setAside', t('Answers set aside')],
  ['unsent', t('Answers to send')],
  ['unconfirmed', t('Not confirmed')],
  ['unannounced', t('New home to announce')],
];

/** The list that an address asks for. A value that means nothing filters nothing. */
export function readFilter(query: Query): InstanceQuery {
  const { status, attention, workflow, q } = query;
  return {
    ...startedIn(readRange(query)),
    status: statuses().find(([name]) => name === status)?.[0],
    attention: attentions().find(([name]) => name === attention)?.[0],
    workflowId: workflow || undefined,
    search: q?.trim() || undefined,
  };
}
