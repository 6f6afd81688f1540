import { fact } from '../../messages/fact.js';
import { goesBy, inAudience, sameName, takenByOther, whyNotDistinct } from '../audience.js';
import type { CommandOf } from '../command.js';
import { Refused } from '../refusal.js';
import type { Run } from '../run/run.js';
import { scopesAround } from '../scopes/around.js';
import { withLinks } from './link.js';
import { parkedToken, refuse, stepAndAuthor } from './shared.js';

/** Anyone may hand a task to someone else, on the record. Only its audience may claim it. */
export function assign(run: Run, { visit, to, reassign }: CommandOf<'assign'>): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const { task } = token;
  const { by } = run.stamp;
  if (!task) throw new Refused('NOT_OPEN', fact('refused.noTask', { step: node.name }));
  const assignee = to?.trim() || undefined;
  if (assignee !== undefined) {
    refuse(
      whyNotDistinct(
        node,
        run,
        by && sameName(assignee, by.name) ? by : { name: assignee },
        scopesAround(run.live, token),
      ),
    );
  }

  const claims = !reassign && goesBy(by, assignee);
  const holder = takenByOther(task, by);
  if (claims && holder !== undefined) {
    throw new Refused('NOT_IN_AUDIENCE', fact('refused.claimTaken', { step: node.name, holder }));
  }
  if (claims && !inAudience(task, by)) {
    throw new Refused('NOT_IN_AUDIENCE', fact('refused.claimOfOthers', { step: node.name, ...task.audience }));
  }
  // A link that is made out to one person ends when the task goes to another.
  const links = (task.links ?? []).filter((link) => !assignee || !link.to || sameName(link.to, assignee));
  run.revise(token, { task: withLinks({ ...task, assignee }, links) });
  const about = stepAndAuthor(run, node);
  const message =
    claims || assignee === undefined
      ? fact(claims ? 'note.claimed' : 'note.released', about)
      : fact('note.assigned', { ...about, to: assignee });
  run.note('assigned', node, message, { by: by?.name, visit: token.seq });
}
