// What an instance that was started for a schedule knows of that: whose its first tasks are, and when it was done.
import * as v from 'valibot';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import { inAudience } from '../audience.js';
import { instant, maybe, type Members, text } from '../schema-parts.js';
import type { Audience, OccurrenceName, OccurrenceState, Status, Token } from '../state.js';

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
});

export type OccurrenceRow = v.InferOutput<typeof occurrenceRow>;

/** The starter's name, if this is one of the instance's first tasks and is theirs to take. */
export function starterOf(
  occurrence: OccurrenceState | undefined,
  node: GraphNode,
  audience: Audience | undefined,
): string | undefined {
  if (!occurrence?.starter || occurrence.firstTasks !== undefined) return undefined;
  // One person may answer only one of such tasks, and would keep the others from everyone else.
  const needsOthers = node.distinctFrom.length > 0 || stepsAround(node).some(({ forEach }) => forEach?.distinct);
  return !needsOthers && inAudience({ audience }, occurrence.starter) ? occurrence.starter.name : undefined;
}

interface AfterStep {
  readonly status: Status;
  readonly tokens: readonly Token[];
  /** The length of the history. */
  readonly entries: number;
  readonly now: string;
  /** The task that the step answered, and when its author did. */
  readonly answered: { readonly seq: number; readonly on: string } | undefined;
}

/** It is done with the answer to the last of its first tasks or, if it never has a task, when it completes. */
export function followOccurrence(occurrence: OccurrenceState, step: AfterStep): OccurrenceState {
  const { firstTasks, doneOn } = occurrence;
  const { status, tokens, entries, now, answered } = step;
  if (doneOn !== undefined) return occurrence;
  if (firstTasks === undefined) {
    if (tokens.some(({ task }) => task)) return { ...occurrence, firstTasks: entries };
    if (status !== 'completed' && !answered) return occurrence;
  } else if (!answered || answered.seq >= firstTasks || tokens.some(({ task, seq }) => task && seq < firstTasks)) {
    return occurrence;
  }
  return { ...occurrence, doneOn: answered?.on ?? now };
}
