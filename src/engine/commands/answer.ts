import { isObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { onlyDeclared } from '../../workflow/fields/only-declared.js';
import { inAudience, represented, whyNotAllowed } from '../audience.js';
import type { Answer } from '../command.js';
import { finishStep } from '../flow/finish-step.js';
import { Refused } from '../refusal.js';
import { blankStale } from '../rounds/hidden-answers.js';
import type { Run } from '../run/run.js';
import { copyToken } from '../run/moving-token.js';
import { writesAt } from '../scopes/own-values.js';
import { readsTheSame } from '../steps/fingerprint.js';
import { toContextKeys } from '../steps/values.js';
import { toIso } from '../time/instants.js';
import { admitReply } from './link.js';
import { checkedValues, parkedToken, recordAnswerers, recordAuthor, refuse } from './shared.js';

/** An answer from a form or a file. It writes its own task's fields and nothing else. */
export function answer(run: Run, given: Answer): void {
  const fields = run.live.nodeOf(parkedToken(run, given.visit)).fields;
  finishTask(run, { ...given, output: isObject(given.output) ? onlyDeclared(fields, given.output) : given.output });
}

/** Keys that no field declares pass through, as a program that calls the library expects. */
export function finishTask(
  run: Run,
  { visit, output, onBehalfOf, seen, answeredAt, link, language }: Omit<Answer, 'type'>,
): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const { task } = token;
  const { at, by } = run.stamp;
  const step = node.name;
  if (!task) throw new Refused('NOT_OPEN', fact('refused.noTask', { step }));
  const byLink = link === undefined ? undefined : admitReply(run, token, link, onBehalfOf);
  if (seen !== undefined && !readsTheSame(seen, task.seen, run.wasMoved))
    throw new Refused('TASK_CHANGED', fact('refused.taskChanged', { step }));
  const deadline = run.policy.deadlineFor(run, token);
  if (deadline !== undefined && Math.min(at, answeredAt ?? at) >= deadline) {
    throw new Refused('DEADLINE_PASSED', fact('refused.deadlinePassed', { step, deadline: toIso(deadline) }));
  }
  // A copy cannot know of a claim made since it left, so there the audience alone decides.
  // A link's sender has chosen who answers.
  const ignoresClaim = byLink !== undefined || (answeredAt !== undefined && inAudience(task, by));
  const offered = ignoresClaim ? { ...token, task: { ...task, assignee: by?.name } } : token;
  refuse(whyNotAllowed(run.graph, run, offered, by, onBehalfOf, run.live));
  const fields = node.fields;
  const values = blankStale(writesAt(run, token), node, fields, checkedValues(run, node, token, output, answeredAt));

  run.answeredAt = answeredAt;
  run.answered = { nodeId: node.id, on: toIso(Math.min(at, answeredAt ?? at)) };
  run.unpark(token);
  recordAuthor(run, token, represented(by, onBehalfOf));
  recordAnswerers(run, token, represented(by, onBehalfOf));
  if (answeredAt !== undefined) run.journal.update(token.seq, { answeredOn: toIso(answeredAt) });
  if (language !== undefined) run.journal.update(token.seq, { language });
  if (byLink) run.journal.update(token.seq, { link: byLink });
  // The copy that gave this answer has run ahead, and is out with whatever comes next. A link holds only its own task.
  const done = copyToken(token);
  done.out = answeredAt === undefined || byLink ? undefined : true;
  finishStep(run, done, toContextKeys(fields, values));
}
