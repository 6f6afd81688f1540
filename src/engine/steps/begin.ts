import { quoted } from '../../workflow/graph/graph.js';
import { closeAllWork, completeInstance } from '../flow/finish.js';
import { finishStep } from '../flow/leave.js';
import type { Run } from '../run/run.js';
import { amend, type Walker } from '../run/walker.js';
import { later, spanOf } from '../time/instants.js';
import { beginAction } from './action.js';
import { beginReceiver } from './receiver.js';
import { beginTask } from './task.js';

/** Does what the node is for. It ends with the token parked, queued or gone. */
export function begin(run: Run, token: Walker): void {
  const node = run.live.nodeOf(token);
  const { def } = node;
  switch (def.type) {
    case 'start':
    case 'gateway':
      return finishStep(run, token, {});
    case 'action':
      return beginAction(run, token, def);
    case 'human-task':
      return beginTask(run, token, def);
    case 'receive-event':
      return beginReceiver(run, token, def);
    case 'wait': {
      const timers = token.timers ?? [];
      const needsNone = timers.some(({ kind }) => kind === 'wait') || (run.host.endsWaits && !def.config?.duration);
      const wait = { kind: 'wait', due: later(run.clock, spanOf(def.config?.duration)) } as const;
      run.park(needsNone ? token : amend(token, { timers: [...timers, wait] }), 'time');
      return;
    }
    case 'end':
      run.journal.update(token.seq, { completedOn: run.now });
      if (!def.config?.terminate) return;
      closeAllWork(run, `The instance ended at ${quoted(node)}.`);
      completeInstance(run);
  }
}
