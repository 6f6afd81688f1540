// Which timer is next. Timers live in the tokens and joins; the agenda only puts them in order.
import TinyQueue from 'tinyqueue';
import type { JoinTimeout } from '../../workflow/format.js';
import type { JoinState, Live } from '../run/live.js';
import { SmallSet } from '../run/small-map.js';
import type { OpenJoin, State, Timer, Token } from '../state.js';
import { later, spanOf } from './instants.js';

/** An entry is stale once its token or its join's record has been replaced. */
export type Appointment = { readonly due: number; readonly tie: number; readonly order: number } & (
  | { readonly token: Token; readonly timer: Timer }
  | { readonly joinState: JoinState; readonly record: OpenJoin; readonly kind: 'reminder' | 'deadline' }
);

const TIES = { edge: 0, wait: 1, retry: 1, timeout: 2, reminder: 3, deadline: 4 } as const;

const idOf = (appointment: Appointment) => ('token' in appointment ? appointment.token : appointment.record).id;

const soonestFirst = (a: Appointment, b: Appointment) =>
  a.due - b.due || a.tie - b.tie || a.order - b.order || (idOf(a) < idOf(b) ? -1 : 1);

export function isHeld(timer: Timer): boolean {
  return timer.kind === 'timeout' && timer.held === true;
}

export function joinDeadline(record: OpenJoin, timeout: JoinTimeout): number | undefined {
  if (record.since === undefined) return undefined;
  return record.movedTo ?? record.at ?? (timeout.after ? later(record.since, spanOf(timeout.after)) : undefined);
}

/** The join's reminders that are still to come, in order. */
export function remindersLeft(record: OpenJoin, timeout: JoinTimeout): number[] {
  const { since } = record;
  if (since === undefined) return [];
  const all = (timeout.remindAfter ?? []).map((after) => later(since, spanOf(after)));
  const left = all.toSorted((a, b) => a - b).slice(record.reminders ?? 0);
  return left.filter((due) => due < (record.movedTo ?? record.at ?? Infinity));
}

export class Agenda {
  /** Made for the first timer, as many instances have none. */
  private queue: TinyQueue<Appointment> | undefined = undefined;
  /** The ids of tokens and joins whose deadline was held when last seen. */
  readonly held = new SmallSet();

  /** `live` is the index of `state`. */
  constructor(state: State, live: Live) {
    for (const token of state.activeBranches) this.watchToken(token);
    if (state.containers) for (const token of state.containers) this.watchToken(token);
    for (const joinState of live.joinStates.values()) this.watchJoinState(joinState);
  }

  watchToken(token: Token): void {
    if (!token.timers) return;
    for (const [i, timer] of token.timers.entries()) {
      if (isHeld(timer)) this.held.add(token.id);
      else this.add({ due: timer.due, tie: TIES[timer.kind], order: token.seq + i / (i + 1), token, timer });
    }
  }

  watchJoinState(joinState: JoinState): void {
    const { record, join } = joinState;
    if (record.overdue === 'held') this.held.add(record.id);
    const { timeout } = join.settings;
    if (record.due === undefined || !timeout) return;
    const kind = remindersLeft(record, timeout)[0] === record.due ? 'reminder' : 'deadline';
    this.add({ due: record.due, tie: TIES[kind], order: join.rank, joinState, record, kind });
  }

  peekDue(now: number): Appointment | undefined {
    const next = this.queue?.peek();
    return next && next.due <= now ? next : undefined;
  }

  dropNext(): void {
    this.queue?.pop();
  }

  private add(appointment: Appointment): void {
    (this.queue ??= new TinyQueue<Appointment>([], soonestFirst)).push(appointment);
  }
}
