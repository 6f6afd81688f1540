// Commands that bring a timer forward, or make one wait.
import { quoted } from '../../workflow/graph/graph.js';
import { WorkflowError } from '../refusal.js';
import type { Run } from '../run/run.js';
import { movesOnCopy } from '../time/deadlines.js';
import { timeOutJoin } from '../time/join-timers.js';
import { fireStepTimer, timeOut } from '../time/step-timers.js';
import { byWhom, notOpen, parkedToken } from './shared.js';

export function send(run: Run, visits: readonly string[] | undefined): void {
  for (const id of visits ?? [...run.live.tokens.keys()]) {
    const token = run.live.tokens.get(id);
    if (token && !token.out && movesOnCopy(token)) run.revise(token, { out: true });
  }
}

export function expire(run: Run, subject: string): void {
  const token = run.live.tokens.get(subject);
  const gate = run.live.gates.get(subject);
  const record = token ?? gate?.record;
  if (!record) throw notOpen('That deadline');
  const node = run.live.nodeOf(record);
  const running =
    token?.timers?.some(({ kind }) => kind === 'timeout') ??
    (gate?.record.since !== undefined && gate.record.overdue !== 'spent');
  if (!running) throw new WorkflowError('INVALID_COMMAND', `${quoted(node)} has no timeout running.`);
  const { by } = run.stamp;
  if (by)
    run.note('resolved', node, `The deadline of ${quoted(node)} was closed${byWhom(run)}.`, {
      by: by.name,
      did: 'close',
    });
  if (token) timeOut(run, token);
  else if (gate) timeOutJoin(run, gate);
}

export function retryNow(run: Run, visit: string): void {
  const token = parkedToken(run, visit);
  const timer = token.timers?.find(({ kind }) => kind === 'retry');
  if (!timer) throw notOpen('That retry');
  const node = run.live.nodeOf(token);
  const { by } = run.stamp;
  const facts = { by: by?.name, visit: token.seq, attempt: token.attempt };
  run.note('retried', node, `${quoted(node)} was tried again ahead of its time${byWhom(run)}.`, facts);
  fireStepTimer(run, token, timer);
}
