import { fact } from '../../messages/fact.js';
import { finishStep } from '../flow/finish-step.js';
import { closeEarly } from '../flow/finish.js';
import { leave, sendSideBranch } from '../flow/leave.js';
import { deriveId } from '../run/ids.js';
import type { Run } from '../run/run.js';
import { amend } from '../run/moving-token.js';
import type { Timer, Token } from '../state.js';
import { later, spanOf } from './instants.js';
import { replaceTimer } from './step-clock.js';

export function fireStepTimer(run: Run, token: Token, timer: Timer): void {
  switch (timer.kind) {
    case 'wait':
      run.unpark(token);
      if (run.dueOn) run.journal.update(token.seq, { closeDueOn: run.dueOn });
      return finishStep(run, token, {});
    case 'retry':
      run.unpark(token);
      return run.jobs.push({ next: 'act', token: amend(token, { timers: replaceTimer(token, timer) }) });
    case 'timeout':
      return run.policy.holdStep(run, token, timer) ? undefined : timeOut(run, token);
    case 'edge': {
      const edge = run.live.edge(timer.edgeId);
      const { every, times } = edge.def.timer ?? {};
      // Slots that were missed while nothing ran are spent by this one firing.
      const period = Math.max(1, Math.ceil(spanOf(every)));
      const spent = Math.floor((run.stamp.at - timer.due) / period) + 1;
      const slot = timer.slot + spent;
      const next =
        every && slot < (times ?? Infinity) ? { ...timer, slot, due: later(timer.due, spent * period) } : undefined;
      const id = deriveId(token.id, edge.id, timer.slot);
      sendSideBranch(run, run.revise(token, { timers: replaceTimer(token, timer, next) }), edge, { id });
    }
  }
}

/** Closes the step and follows its timeout edge. */
export function timeOut(run: Run, token: Token): void {
  const node = run.live.nodeOf(token);
  if (!node.timeout) return;
  closeEarly(run, token, 'timed-out', fact('closed.timedOut', { step: node.name }));
  run.journal.update(token.seq, run.dueOn ? { output: {}, closeDueOn: run.dueOn } : { output: {} });
  leave(run, amend(token, { out: undefined }), [node.timeout]);
}
