import type { Command } from '../engine/command.js';
import { isVisit } from '../engine/history.js';
import { fact } from '../messages/fact.js';
import type { SetAside } from './record.js';
import type { Scratch } from './scratch.js';

/** Says so, if an answer was given before the held deadline that closed its task, and came only after that. */
export function withTimeliness(reason: SetAside, command: Command, scratch: Scratch): SetAside {
  if (command.type !== 'answer' || (reason.code !== 'TIMED_OUT' && reason.code !== 'WITHDRAWN')) return reason;
  const visit = scratch.visit(command.visit);
  if (!visit) return reason;
  const later = scratch.history.slice(visit.seq);
  const timedOut = later
    .filter(isVisit)
    .filter(
      ({ outcome, join, completedOn }) =>
        (outcome === 'timed-out' || join?.cause === 'timeout') && completedOn === visit.completedOn,
    );
  const held = later.findLast(
    (entry) => entry.note === 'deadline-held' && timedOut.some(({ nodeId }) => nodeId === entry.about),
  );
  const wasInTime = (command.answeredAt ?? command.at) < Date.parse(held?.dueOn ?? '');
  return wasInTime ? { ...reason, message: fact('team.inTimeNotCounted') } : reason;
}
