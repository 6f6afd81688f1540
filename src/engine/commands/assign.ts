import { quoted } from '../../workflow/graph/graph.js';
import { audienceInWords, goesBy, inAudience, sameName, takenByOther, whyNotDistinct } from '../audience.js';
import { WorkflowError } from '../refusal.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Task } from '../state.js';
import { byWhom, parkedToken, refuse } from './shared.js';

/** Anyone may hand a task to someone else, on the record. Only its audience may claim it. */
export function assign(run: Run, visit: string, to: string | null, reassign: boolean): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const { task } = token;
  const { by } = run.stamp;
  if (!task) throw new WorkflowError('NOT_OPEN', `${quoted(node)} is no task for a person.`);
  const assignee = to?.trim() || undefined;
  if (assignee !== undefined) {
    refuse(whyNotDistinct(node, run, by && sameName(assignee, by.name) ? by : { name: assignee }));
  }

  const claims = !reassign && goesBy(by, assignee);
  const holder = takenByOther(task, by);
  if (claims && holder !== undefined) {
    throw new WorkflowError('NOT_IN_AUDIENCE', `${holder} has ${quoted(node)}. It must be released first.`);
  }
  if (claims && !inAudience(task, by)) {
    const message = `${quoted(node)} is for ${audienceInWords(task)}. It can be reassigned to you.`;
    throw new WorkflowError('NOT_IN_AUDIENCE', message);
  }
  run.revise(token, { task: compact<Task>({ ...task, assignee }) });
  const what = claims ? 'claimed' : assignee === undefined ? 'released' : `assigned to ${assignee}`;
  run.note('assigned', node, `${quoted(node)} was ${what}${byWhom(run)}.`, { by: by?.name, visit: token.seq });
}
