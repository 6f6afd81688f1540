// All that the engine knows of each type of node.
import { fact } from '../../messages/fact.js';
import type { NodeOf, NodeType } from '../../workflow/format.js';
import { failure, raiseError } from '../flow/errors.js';
import { ownItem } from '../scopes/around.js';
import { beginForEach } from '../scopes/for-each.js';
import { beginSubflow } from '../scopes/subflow.js';
import type { Awaited } from '../state.js';
import { finishStep } from '../flow/finish-step.js';
import { closeWorkAround, completeInstance } from '../flow/finish.js';
import { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import { later, spanOf } from '../time/instants.js';
import { startDeadline } from '../time/step-deadline.js';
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
  const node = run.live.nodeOf(token);
  const code = config?.error;
  if (!code) return passEnd(run, token);
  raiseError(run, token, 'run', failure(node, 'ERROR_END', fact('error.raised', { step: node.name, code }), { code }));
}

/** An end takes its token. With `terminate` it ends its subflow or, if it is in none, the instance. */
export function passEnd(run: Run, token: MovingToken): void {
  const { def, name: step, parent } = run.live.nodeOf(token);
  run.journal.complete(token.seq, run.now);
  if (def.type !== 'end' || !def.config?.terminate) return;
  closeWorkAround(
    run,
    token,
    parent ? fact('closed.subflowEnded', { step: parent.name, end: step }) : fact('closed.terminated', { step }),
  );
  if (!parent) completeInstance(run);
}

export const NODE_BEHAVIOURS: { readonly [T in NodeType]: NodeBehaviour<T> } = {
  start: passThrough,
  gateway: passThrough,
  action: { begin: beginAction, awaits: ['person', 'effect', 'result', 'retry'] },
  'human-task': { begin: beginTask, awaits: ['person'] },
  'receive-event': { begin: beginReceiver, awaits: ['event'] },
  wait: { begin: beginWait, awaits: ['time'] },
  subflow: { begin: beginSubflow, awaits: ['subflow'] },
  end: { begin: beginEnd, awaits: [] },
};

function beginAs<T extends NodeType>(run: Run, token: MovingToken, def: NodeOf<T>): void {
  NODE_BEHAVIOURS[def.type].begin(run, token, def);
}

export function begin(run: Run, entered: MovingToken): void {
  const node = run.live.nodeOf(entered);
  if (node.forEach && ownItem(run.live, entered)) return beginAs(run, entered, node.def);
  const token = node.timeout ? startDeadline(run, entered) : entered;
  if (!token) return;
  if (node.forEach) beginForEach(run, token, node, node.forEach);
  else beginAs(run, token, node.def);
}
