import { signal } from '../catches/events.js';
import { decide } from '../joins/decide.js';
import type { Job, Run } from '../run/run.js';
import type { ScopePass } from '../scopes/around.js';
import { endSubflow } from '../scopes/subflow.js';
import { act } from '../steps/action.js';
import { begin } from '../steps/node-types.js';
import { abandon, endIfIdle } from './finish.js';
import { jump } from './jump.js';
import { leave, route } from './leave.js';

/**
 * Moves every token as far as it goes, and ends the subflows that this leaves empty. Only then does a join
 * decide; if it fires, its token moves first.
 */
export function settle(run: Run): void {
  const { jobs, undecided, live } = run;
  for (;;) {
    for (let job = jobs.shift(); job; job = jobs.shift()) perform(run, job);
    if (run.closed.size > 0) run.closed.clear();
    const emptied = live.dropEmptyPasses();
    if (emptied.length > 0) {
      endScopes(run, emptied);
      continue;
    }
    const joinState = undecided.pop();
    if (!joinState) break;
    if (live.joinStates.has(joinState.record.id)) decide(run, joinState);
  }
  endIfIdle(run);
}

function perform(run: Run, job: Job): void {
  const reason = run.whyClosed(job.token);
  if (reason) abandon(run, job, reason);
  else if (job.next === 'route') route(run, job.token);
  else if (job.next === 'jump') jump(run, job.token, job.target);
  else if (job.next === 'exit') leave(run, job.token, [job.edge], job.pressId);
  else if (job.next === 'act') act(run, job.token);
  else if (job.next === 'signal') signal(run, job.token);
  else begin(run, job.token);
}

function endScopes(run: Run, emptied: readonly ScopePass[]): void {
  const stands = (id: string | undefined) => id === undefined || run.live.passes.has(id);
  if (run.stops.some(({ scope }) => !stands(scope))) run.stops = run.stops.filter(({ scope }) => stands(scope));
  if (emptied.some(({ scope }) => scope.kind === 'list'))
    run.answerers = run.answerers.filter(({ list }) => stands(list));
  for (const pass of emptied) {
    if (pass.scope.kind === 'drawn' || pass.scope.kind === 'called') endSubflow(run, pass, pass.scope);
  }
}
