// What an instance that was started for a schedule knows of that: whose its first tasks are, and when it was done.
import * as v from 'valibot';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import { inAudience } from '../audience.js';
import { flag, instant, maybe, type Members, text } from '../schema-parts.js';
import type { Audience, OccurrenceName, OccurrenceState, State, Token } from '../state.js';

export const occurrenceMembers = {
  scheduleId: text,
  date: v.pipe(text, v.regex(/^\d{4}-\d\d-\d\d$/)),
  row: maybe(text),
  label: maybe(text),
} satisfies Members<OccurrenceName>;

/** What a device remembers of an instance that was started for a schedule. `row` is empty if that has no list. */
export const occurrenceRow = v.object({
  scheduleId: text,
  date: occurrenceMembers.date,
  row: text,
  instanceId: text,
  by: maybe(text),
  startedAt: instant,
  doneAt: maybe(instant),
  /** Its first tasks have closed with no answer, as after a timeout. */
  lapsed: flag,
});

export type OccurrenceRow = v.InferOutput<typeof occurrenceRow>;

/** A time, up to `at`, of which a device has no record for a schedule. With no `since`, it has no beginning. */
export const scheduleGap = v.object({ id: text, since: maybe(instant), at: instant });

export type ScheduleGap = v.InferOutput<typeof scheduleGap>;

/** The starter's name, if this is one of the instance's first tasks and is theirs to take. */
export function starterOf(
  occurrence: OccurrenceState | undefined,
  node: GraphNode,
  audience: Audience | undefined,
): string | undefined {
  if (!occurrence?.starter || occurrence.firstSteps !== undefined) return undefined;
  // One person may answer only one of such tasks, and would keep the others from everyone else.
  const needsOthers = node.distinctFrom.length > 0 || stepsAround(node).some(({ forEach }) => forEach?.distinct);
  return !needsOthers && inAudience({ audience }, occurrence.starter) ? occurrence.starter.name : undefined;
}

/** The task that a step answered, and when its author did. */
export interface Answered {
  readonly nodeId: string;
  readonly on: string;
}

/**
 * It is done with the answer to the last of its first tasks or, if it never has a task, when it completes. Those are
 * known by their steps, so one that was stopped and has opened again still counts. `since` is the length of the
 * history before the step: a first task that the answer itself has opened again is another round.
 */
export function followOccurrence(
  occurrence: OccurrenceState,
  state: State,
  since: number,
  answered?: Answered,
): OccurrenceState {
  const { firstSteps, doneOn } = occurrence;
  const { status, activeBranches, containers = [], updatedOn } = state;
  if (doneOn !== undefined) return occurrence;
  if (firstSteps === undefined) {
    const opened = new Set(activeBranches.flatMap(({ task, nodeId }) => (task ? nodeId : [])));
    if (opened.size > 0) return { ...occurrence, firstSteps: [...opened] };
    return status === 'completed' || answered ? { ...occurrence, doneOn: answered?.on ?? updatedOn } : occurrence;
  }
  if (!answered || !firstSteps.includes(answered.nodeId)) return occurrence;
  const isLeft = ({ nodeId, seq }: Token) => seq < since && firstSteps.includes(nodeId);
  return containers.some(isLeft) || activeBranches.some(isLeft) ? occurrence : { ...occurrence, doneOn: answered.on };
}

export function hasLapsed({ occurrence, activeBranches }: State): boolean {
  const { firstSteps, doneOn } = occurrence ?? {};
  return (
    doneOn === undefined &&
    firstSteps !== undefined &&
    !activeBranches.some(({ nodeId }) => firstSteps.includes(nodeId))
  );
}
