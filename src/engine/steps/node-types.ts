// All that the engine knows of each type of node.
import { fact } from '../../messages/fact.js';
import type { NodeOf, NodeType } from '../../workflow/format.js';
import type { Awaited } from '../state.js';
import { finishStep } from '../flow/finish-step.js';
import { closeAllWork, completeInstance } from '../flow/finish.js';
import { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import { later, spanOf } from '../time/instants.js';
import { beginAction } from './action.js';
import { beginReceiver } from './receiver.js';
import { beginTask } from './task.js';

interface NodeBehaviour<T extends NodeType> {
  /** Does what the node is for. It ends with the token parked, queued or gone. */
  begin(run: Run, token: MovingToken, def: NodeOf<T>): void;
  /** What a token can wait for there, besides an operator. */
  readonly awaits: readonly Awaited[];
}

const passThrough = { begin: (run: Run, token: MovingToken) => finishStep(run, token, {}), awaits: [] };

function beginWait(run: Run, token: MovingToken, { config }: NodeOf<'wait'>): void {
  const timers = token.timers ?? [];
  const needsNone = timers.some(({ kind }) => kind === 'wait') || (run.host.endsWaits && !config?.duration);
  const wait = { kind: 'wait', due: later(run.clock, spanOf(config?.duration)) } as const;
  run.park(needsNone ? token : amend(token, { timers: [...timers, wait] }), 'time');
}

function beginEnd(run: Run, token: MovingToken, { config }: NodeOf<'end'>): void {
  run.journal.update(token.seq, { completedOn: run.now });
  if (!config?.terminate) return;
  closeAllWork(run, fact('closed.terminated', { step: run.live.nodeOf(token).name }));
  completeInstance(run);
}

export const NODE_BEHAVIOURS: { readonly [T in NodeType]: NodeBehaviour<T> } = {
  start: passThrough,
  gateway: passThrough,
  action: { begin: beginAction, awaits: ['person', 'effect', 'result', 'retry'] },
  'human-task': { begin: beginTask, awaits: ['person'] },
  'receive-event': { begin: beginReceiver, awaits: ['event'] },
  wait: { begin: beginWait, awaits: ['time'] },
  // PENDING(engine)
  subflow: passThrough,
  end: { begin: beginEnd, awaits: [] },
};

function beginAs<T extends NodeType>(run: Run, token: MovingToken, def: NodeOf<T>): void {
  NODE_BEHAVIOURS[def.type].begin(run, token, def);
}

export function begin(run: Run, token: MovingToken): void {
  beginAs(run, token, run.live.nodeOf(token).def);
}
