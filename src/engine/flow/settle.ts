import { decide } from '../joins/decide.js';
import type { Job, Run } from '../run/run.js';
import { act } from '../steps/action.js';
import { begin } from '../steps/node-types.js';
import { endIfIdle } from './finish.js';
import { jump } from './jump.js';
import { route } from './leave.js';

/** Moves every token as far as it goes. Only then does a join decide; if it fires, its token moves first. */
export function settle(run: Run): void {
  const { jobs, undecided, live } = run;
  for (;;) {
    for (let job = jobs.shift(); job; job = jobs.shift()) perform(run, job);
    const joinState = undecided.pop();
    if (!joinState) break;
    if (live.joinStates.has(joinState.record.id)) decide(run, joinState);
  }
  endIfIdle(run);
}

function perform(run: Run, job: Job): void {
  if (job.next === 'jump') jump(run, job.token, job.target);
  else if (job.next === 'route') route(run, job.token);
  else if (job.next === 'act') act(run, job.token);
  else begin(run, job.token);
}
