// A link lets whoever holds its one-off key answer one task. Signatures are checked before a command gets here.
import { fact } from '../../messages/fact.js';
import { sameName, whyNotDistinct } from '../audience.js';
import type { CommandOf } from '../command.js';
import type { Visit } from '../history.js';
import { Refused } from '../refusal.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Task, TaskLink, Token } from '../state.js';
import { toIso } from '../time/instants.js';
import { parkedToken, refuse, stepAndAuthor } from './shared.js';

function taskOf(run: Run, token: Token): Task {
  if (!token.task) throw new Refused('NOT_OPEN', fact('refused.noTask', { step: run.live.nodeOf(token).name }));
  return token.task;
}

export function withLinks(task: Task, links: readonly TaskLink[]): Task {
  return compact<Task>({ ...task, links: links.length > 0 ? links : undefined });
}

export function issueLink(run: Run, { visit, key, to }: CommandOf<'link'>): void {
  const token = parkedToken(run, visit);
  const task = taskOf(run, token);
  const node = run.live.nodeOf(token);
  if (task.held !== undefined) {
    throw new Refused(
      'DEADLINE_PASSED',
      fact('refused.deadlinePassed', { step: node.name, deadline: toIso(task.held) }),
    );
  }
  if (to !== undefined) refuse(whyNotDistinct(node, run, { name: to }));
  const others = (task.links ?? []).filter((link) => link.key !== key);
  run.revise(token, { task: withLinks(task, [...others, compact<TaskLink>({ key, to })]) });
}

export function revokeLink(run: Run, { visit, key }: CommandOf<'revoke-link'>): void {
  const token = parkedToken(run, visit);
  const task = taskOf(run, token);
  const node = run.live.nodeOf(token);
  const { links = [] } = task;
  const link = links.find((each) => each.key === key);
  if (!link) throw new Refused('LINK_REVOKED', fact('refused.linkRevoked', { step: node.name }));
  const others = links.filter((each) => each !== link);
  run.revise(token, { task: withLinks(task, others) });
  const message = fact('note.linkRevoked', { ...stepAndAuthor(run, node), to: addresseeOf(task, link) });
  run.note('link-revoked', node, message, { by: run.stamp.by?.name, visit: token.seq });
}

/** The person whom a link is made out to or, failing that, the groups that its task is for. */
export function addresseeOf({ audience }: Pick<Task, 'audience'>, { to }: Pick<TaskLink, 'to'>): string | undefined {
  return to ?? (audience?.groups?.join(', ') || undefined);
}

/** Refuses a reply unless its link is still out, and was made out to its author. Gives what the history records. */
export function admitReply(run: Run, token: Token, key: string, onBehalfOf?: string): NonNullable<Visit['link']> {
  const task = taskOf(run, token);
  const step = run.live.nodeOf(token).name;
  const link = task.links?.find((each) => each.key === key);
  if (!link) throw new Refused('LINK_REVOKED', fact('refused.linkRevoked', { step }));
  const { by } = run.stamp;
  if (!by || onBehalfOf !== undefined || (link.to !== undefined && !sameName(link.to, by.name))) {
    throw new Refused('NOT_IN_AUDIENCE', fact('refused.linkOfOther', { step }));
  }
  return compact<NonNullable<Visit['link']>>({ to: addresseeOf(task, link) });
}
