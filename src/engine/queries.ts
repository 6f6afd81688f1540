// What a host or a screen wants to know about a state. Nothing here changes it.
import type { JsonObject } from '../expression/json.js';
import type { Field } from '../workflow/fields/field.js';
import type { WhenFired } from '../workflow/format.js';
import type { Graph, WaitingKind } from '../workflow/graph/graph.js';
import { nearestJoinsFrom } from '../workflow/graph/joins-ahead.js';
import type { Effect } from './command.js';
import { neededBy, votesAt } from './joins/kinds.js';
import { headingFor } from './joins/when-fired.js';
import { passesOf, readIndex } from './run/kept-index.js';
import { compact } from './run/records.js';
import { contextAt, eachAt, valuesSince } from './scopes/around.js';
import type { Incident, Place, State, Token } from './state.js';
import { effectOf } from './steps/action.js';
import { isHeld, joinDeadline, remindersLeft } from './time/agenda.js';
import { deadlineAt } from './time/deadlines.js';

export { resolutionsOf } from './commands/resolve.js';

/** When the next `tick` has something to do. On a copy only plain waits run. */
export function nextDue(
  state: Pick<State, 'activeBranches' | 'containers' | 'joins'>,
  { copy = false }: { readonly copy?: boolean | undefined } = {},
): number | undefined {
  let first = Infinity;
  for (const tokens of [state.activeBranches, state.containers ?? []]) {
    for (const { timers } of tokens) {
      if (!timers) continue;
      for (const timer of timers) if (copy ? timer.kind === 'wait' : !isHeld(timer)) first = Math.min(first, timer.due);
    }
  }
  for (const { due } of copy ? [] : state.joins) first = Math.min(first, due ?? Infinity);
  return first === Infinity ? undefined : first;
}

/** The effects whose results are still awaited. */
export function pendingEffects(graph: Graph, state: State): Effect[] {
  return state.activeBranches.flatMap((token) => {
    const node = graph.nodes.get(token.nodeId);
    return node && token.awaits === 'effect' ? effectOf(node, token) : [];
  });
}

export function fieldsOf(graph: Graph, nodeId: string): readonly Field[] {
  const node = graph.nodes.get(nodeId);
  return node ? node.fields : [];
}

/** What the token's field rules and inputs can read. */
export function scopeOf(state: State, token: Place): { context: JsonObject; branch: JsonObject; each?: JsonObject } {
  const passes = passesOf(state);
  const each = eachAt(passes, token);
  return {
    context: contextAt(passes, state.context, token),
    branch: valuesSince(passes, token) ?? {},
    ...(each && { each }),
  };
}

/** The first deadline that would cut the token off: its step's timeout, or that of a join. */
export function deadlineOf(graph: Graph, state: State, token: Token): number | undefined {
  return deadlineAt(readIndex(graph, state), token);
}

/** Whether cancelling this token would cancel the instance, as it is on its way to an inferred join. */
export function cancelsInstance(graph: Graph, token: Token): boolean {
  const node = graph.nodes.get(token.nodeId);
  if (node?.forEach && token.awaits !== 'items') return false;
  return node !== undefined && nearestJoinsFrom(node).some((join) => join.inferred);
}

export interface JoinDescription {
  /** What the `fire` and `expire` commands take. */
  readonly id: string;
  readonly nodeId: string;
  readonly splitId: string;
  readonly kind: WaitingKind;
  readonly whenFired: WhenFired;
  /** Each token that has arrived: the node and the history entry that it came from. */
  readonly arrived: readonly { readonly nodeId?: string; readonly seq: number; readonly vote?: boolean }[];
  /** How many different branches those are. */
  readonly branches: number;
  /** How many tokens and open inner joins are on their way. */
  readonly onTheirWay: number;
  /** The tokens that it waits for, those inside inner joins, items and subflows included. */
  readonly awaited: readonly { readonly visit: string; readonly nodeId: string }[];
  /** For a quorum: the branches that meet its condition. */
  readonly votes?: number;
  readonly needed?: number;
  /** Absent without a timeout, and until the first token arrives. */
  readonly deadline?: number;
  readonly held: boolean;
  readonly incident?: Incident;
  /** For the join of a for-each step: that step's visit and its history entry, and how many items it has. */
  readonly list?: { readonly visit: string; readonly seq: number; readonly count: number; readonly unopened: number };
}

export function describeJoins(graph: Graph, state: State): JoinDescription[] {
  const live = readIndex(graph, state);
  return live.joinStates.values().map((joinState) => {
    const { record, join, list, queue } = joinState;
    const { timeout, whenFired } = join.settings;
    return compact<JoinDescription>({
      id: record.id,
      nodeId: record.nodeId,
      splitId: join.split.id,
      kind: join.kind,
      whenFired: whenFired ?? 'cancel_heading',
      arrived: joinState.arrivals.map(({ edgeId, from, vote }) =>
        compact<JoinDescription['arrived'][number]>({ nodeId: edgeId && live.edge(edgeId).source.id, seq: from, vote }),
      ),
      branches: joinState.branches.size,
      onTheirWay: joinState.awaited,
      awaited: live.leavesOf(headingFor(live, joinState).tokens).map(({ id, nodeId }) => ({ visit: id, nodeId })),
      votes: votesAt(joinState),
      needed: neededBy(joinState),
      deadline: timeout ? joinDeadline(record, timeout) : undefined,
      held: record.overdue === 'held',
      incident: live.incidents.get(record.id),
      list: list && { visit: list.visit, seq: list.seq, count: list.count, unopened: queue?.size ?? 0 },
    });
  });
}

export interface Deadline {
  readonly kind: 'wait' | 'retry' | 'timeout' | 'edge' | 'reminder' | 'join-timeout';
  /** The id of the token or open join: what `expire` takes. */
  readonly subject: string;
  readonly nodeId: string;
  readonly edgeId?: string;
  readonly due: number;
  /** It has passed, and is held for answers from copies. */
  readonly held: boolean;
}

/** Every timer that is running or held, earliest first. */
export function listDeadlines(graph: Graph, state: State): Deadline[] {
  const ofSteps = [...state.activeBranches, ...(state.containers ?? [])].flatMap(
    ({ id: subject, nodeId, timers = [] }) =>
      timers.map((timer): Deadline => {
        const deadline = { kind: timer.kind, subject, nodeId, due: timer.due, held: isHeld(timer) };
        return timer.kind === 'edge' ? { ...deadline, edgeId: timer.edgeId } : deadline;
      }),
  );
  const ofJoins = state.joins.flatMap((record): Deadline[] => {
    const { id: subject, nodeId, overdue } = record;
    const node = graph.nodes.get(nodeId);
    const isList = node?.forEach && passesOf(state).passOf(record)?.scope;
    const timeout = (isList ? node.forEach : node?.join)?.settings.timeout;
    const due = timeout ? joinDeadline(record, timeout) : undefined;
    if (!timeout || due === undefined || overdue === 'spent') return [];
    const reminders = overdue ? [] : remindersLeft(record, timeout);
    return [
      ...reminders.map((at): Deadline => ({ kind: 'reminder', subject, nodeId, due: at, held: false })),
      { kind: 'join-timeout', subject, nodeId, due, held: overdue === 'held' },
    ];
  });
  return [...ofSteps, ...ofJoins].toSorted((a, b) => a.due - b.due);
}
