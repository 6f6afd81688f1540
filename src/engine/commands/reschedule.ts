// An operator moves a deadline, a due date or the end of a wait.
import { quoted } from '../../workflow/graph/graph.js';
import type { Instruction } from '../command.js';
import { WorkflowError } from '../refusal.js';
import type { Gate } from '../run/live.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Task, Token } from '../state.js';
import { joinDeadline } from '../time/agenda.js';
import { toIso } from '../time/instants.js';
import { setJoinClock } from '../time/join-timers.js';
import { replaceTimer } from '../time/step-timers.js';
import { byWhom, notOpen } from './shared.js';

type Reschedule = Extract<Instruction, { type: 'reschedule' }>;

const WHAT = { timeout: 'deadline', wait: 'wait', due: 'due date' } as const;

/** A timer that is moved to the present or the past is due at once. The caller fires it. */
export function reschedule(run: Run, { subject, kind, to }: Reschedule): void {
  if (Number.isNaN(new Date(to).getTime())) {
    throw new WorkflowError('INVALID_COMMAND', `The new time ${to} is not in epoch milliseconds.`);
  }
  const token = run.live.tokens.get(subject);
  const gate = run.live.gates.get(subject);
  const record = token ?? gate?.record;
  if (!record) throw notOpen(`That ${WHAT[kind]}`);
  const node = run.live.nodeOf(record);
  const due = Math.max(to, run.clock);
  const was = token ? moveAtStep(run, token, kind, due) : gate && kind === 'timeout' && moveAtJoin(run, gate, due);
  if (typeof was !== 'number')
    throw new WorkflowError('INVALID_COMMAND', `${quoted(node)} has no ${WHAT[kind]} to move.`);

  const moved = { kind, from: toIso(was), to: toIso(due) };
  const message = `The ${WHAT[kind]} of ${quoted(node)} was moved${byWhom(run)} from ${moved.from} to ${moved.to}.`;
  run.note('rescheduled', node, message, { by: run.stamp.by?.name, visit: token?.seq, moved });
}

/** Gives the time that it had before, or nothing if the step has no such time. */
function moveAtStep(run: Run, token: Token, kind: Reschedule['kind'], due: number): number | undefined {
  const { task } = token;
  if (kind === 'due') {
    const timeout = token.timers?.find((timer) => timer.kind === 'timeout')?.due ?? Infinity;
    if (task && due > timeout) {
      throw new WorkflowError('INVALID_COMMAND', 'The task’s deadline comes before that. Move the deadline first.');
    }
    if (task?.due !== undefined) run.revise(token, { task: { ...task, due } });
    return task?.due;
  }
  const timer = token.timers?.find((running) => running.kind === kind);
  if (!timer) return undefined;
  // A task is wanted by its timeout at the latest. An earlier due date of its own stays.
  const wanted = task?.due !== undefined && task.due < timer.due ? Math.min(task.due, due) : due;
  run.revise(token, {
    timers: replaceTimer(token, timer, { kind, due }),
    task: task && compact<Task>({ ...task, due: wanted }),
  });
  return timer.due;
}

function moveAtJoin(run: Run, gate: Gate, due: number): number | undefined {
  const { timeout } = gate.join.settings;
  const was = timeout ? joinDeadline(gate.record, timeout) : undefined;
  if (was === undefined) return undefined;
  if (run.live.incidents.get(gate.record.id)?.code === 'JOIN_TIMED_OUT') run.live.incidents.delete(gate.record.id);
  setJoinClock(run, gate, { movedTo: due, overdue: undefined });
  return was;
}
