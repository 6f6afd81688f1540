// Commands that bring a timer forward.
import { fact } from '../../messages/fact.js';
import type { CommandOf } from '../command.js';
import { Refused } from '../refusal.js';
import type { Run } from '../run/run.js';
import { timeOutJoin } from '../time/join-timers.js';
import { fireStepTimer, timeOut } from '../time/step-timers.js';
import { notOpen, parkedToken, stepAndAuthor } from './shared.js';

export function expire(run: Run, { subject }: CommandOf<'expire'>): void {
  const token = run.live.token(subject);
  const joinState = run.live.joinStates.get(subject);
  const record = token ?? joinState?.record;
  if (!record) throw notOpen('timeout');
  const node = run.live.nodeOf(record);
  const running =
    token?.timers?.some(({ kind }) => kind === 'timeout') ??
    (joinState?.record.since !== undefined && joinState.record.overdue !== 'spent');
  if (!running) throw new Refused('INVALID_COMMAND', fact('refused.noTimeout', { step: node.name }));
  const { by } = run.stamp;
  if (by)
    run.note('resolved', node, fact('note.deadlineClosed', stepAndAuthor(run, node)), {
      by: by.name,
      did: 'close',
    });
  if (token) timeOut(run, token);
  else if (joinState) timeOutJoin(run, joinState);
}

export function retryNow(run: Run, { visit }: CommandOf<'retry'>): void {
  const token = parkedToken(run, visit);
  const timer = token.timers?.find(({ kind }) => kind === 'retry');
  if (!timer) throw notOpen('retry');
  const node = run.live.nodeOf(token);
  const { by } = run.stamp;
  const facts = { by: by?.name, visit: token.seq, attempt: token.attempt };
  run.note('retried', node, fact('note.retriedEarly', stepAndAuthor(run, node)), facts);
  fireStepTimer(run, token, timer);
}
