// Brings open work in line with the version that it has just been moved to.
import type { TaskConfig } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { scopeAt } from '../flow/passes.js';
import type { Visit } from '../history.js';
import { recount } from '../joins/arrive.js';
import { Refused } from '../refusal.js';
import type { JoinState } from '../run/live.js';
import { amend } from '../run/moving-token.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { ownItem } from '../scopes/around.js';
import { openItem } from '../scopes/for-each.js';
import type { Task, Token } from '../state.js';
import { fingerprint, type Shown } from '../steps/fingerprint.js';
import { resolveTerms } from '../steps/task-terms.js';
import { showTask } from '../steps/task.js';
import { fillTranslations } from '../steps/translated.js';
import { type Attempted, resolveInputs } from '../steps/values.js';
import { timeoutOver } from '../time/deadlines.js';
import { setJoinClock, startJoinClock, startJoinClockAtDate } from '../time/join-clock.js';
import { startTimers } from '../time/step-clock.js';
import { withDeadline } from '../time/step-deadline.js';
import type { Counterparts } from './counterparts.js';

/** An expression of the next version that fails on this instance is a reason not to move it. */
function orRefuse<T>(attempted: Attempted<T>): T {
  if (attempted.error) throw new Refused('CANNOT_MOVE', attempted.error.message);
  return attempted.value;
}

/** Timers that the step did not have before count from now. `was` is its node in the old version. */
export function startNewTimers(run: Run, token: Token, was: GraphNode, pairs: Counterparts): Token {
  const node = run.live.nodeOf(token);
  const isDone = run.live.incidents.get(token.id)?.stage === 'route' || token.returned;
  if (isDone || ownItem(run.live, token) || (node.timers.length === 0 && !node.timeout)) return token;
  const had = new Set([...pairs.edgesFrom(was).values()].map(({ id }) => id));
  const added = (startTimers(node, run.clock) ?? []).filter((timer) =>
    timer.kind === 'edge' ? !had.has(timer.edgeId) : !was.timeout,
  );
  const running = [...(token.timers ?? []), ...added];
  const timers =
    node.timeout && !was.timeout ? orRefuse(withDeadline(run, amend(token, { timers: running }))) : running;
  return run.revise(token, { timers: timers?.length ? timers : undefined });
}

function configOf({ def }: GraphNode): TaskConfig {
  return (def.type === 'human-task' && def.config) || {};
}

/** What the next version leaves as it was stays as it was: the text that the task opened with, and who has claimed it. */
export function renewTask(run: Run, token: Token, task: Task, was: GraphNode, visit: Visit): void {
  const node = run.live.nodeOf(token);
  const [before, config] = [configOf(was), configOf(node)];
  const changed = (...members: (keyof TaskConfig)[]) =>
    members.some((member) => !sameJson(before[member], config[member]));
  const scope = scopeAt(run, token);

  let { seen } = task;
  const isRenamed = !config.title && node.name !== was.name;
  if (isRenamed || changed('title', 'body', 'description', 'inputs') || !sameJson(was.fields, node.fields)) {
    const input =
      node.def.type === 'human-task' ? orRefuse(resolveInputs(node, config.inputs, scope)) : (visit.input ?? {});
    const shown = showTask(node, config, input, scope);
    const blanked: Shown = {
      ...(visit.body && { body: '' }),
      ...(visit.holes && { holes: [] }),
      ...(visit.input && { input: {} }),
    };
    const translations = {
      ...(visit.translated && { translated: {} }),
      ...fillTranslations(run.graph.workflow, node.def, scope),
    };
    run.journal.update(token.seq, { ...blanked, ...shown, ...translations });
    seen = fingerprint(node, shown, scope);
  }

  const isForOthers = changed('assignee', 'candidateGroups') || !was.assigneeFrom !== !node.assigneeFrom;
  const terms =
    isForOthers || changed('priority', 'due') ? orRefuse(resolveTerms(run, token, node, config, scope)) : {};
  const due = Math.min((changed('due') ? terms.due : task.due) ?? Infinity, timeoutOver(run.live, token));
  const renewed = compact<Task>({
    ...task,
    ...(isForOthers && { audience: terms.audience, assignee: terms.audience?.person }),
    ...(changed('priority') && { priority: terms.priority }),
    seen,
    due: due === Infinity ? undefined : due,
  });
  run.revise(token, { task: renewed });
}

/** The join decides again, since its number or its condition may be another. */
export function renewJoin(run: Run, joinState: JoinState): void {
  const { pass, queue, join, arrivals } = joinState;
  recount(run, joinState);
  startJoinClockAtDate(run, joinState, () => scopeAt(run, pass));
  if (arrivals.length > 0) startJoinClock(run, joinState);
  setJoinClock(run, joinState, {});
  const waiting = join.node.forEach?.oneAtATime ? undefined : queue;
  for (let item = waiting?.shift(); item; item = waiting?.shift()) openItem(run, pass, item);
  run.undecided.push(joinState);
}
