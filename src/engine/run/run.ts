// A working copy of one instance. Commands change it in place; the state it came from is untouched.
import TinyQueue from 'tinyqueue';
import { type Json, type JsonObject, setOwn } from '../../expression/json.js';
import type { Message } from '../../messages/message.js';
import type { Graph, GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import type { Effect, Stamp } from '../command.js';
import type { NoteFacts, NoteKind } from '../history.js';
import { readWrites, type Writes } from '../rounds/writes.js';
import { type Answered, followOccurrence } from '../schedule/occurrence.js';
import { scopesAround } from '../scopes/around.js';
import type {
  Answerer,
  Arrival,
  Awaited,
  KeptEvent,
  LatePress,
  OpenJoin,
  Place,
  QueuedItem,
  State,
  Status,
  Stop,
  Token,
} from '../state.js';
import { Agenda } from '../time/agenda.js';
import { laterOf, toIso } from '../time/instants.js';
import { Fifo } from './fifo.js';
import type { Host } from './host.js';
import { Journal } from './journal.js';
import type { Index } from './kept-index.js';
import { type JoinState, Live } from './live.js';
import { ALONE, type DevicePolicy } from './policy.js';
import { compact, type Loose, type Mutable } from './records.js';
import type { MovingToken } from './moving-token.js';
import { SmallMap } from './small-map.js';

/** What a token that can move does next. */
export type Job =
  | { readonly next: 'begin' | 'act' | 'signal' | 'route'; readonly token: MovingToken }
  | {
      readonly next: 'exit';
      readonly token: MovingToken;
      readonly edge: GraphEdge;
      readonly pressId?: string | undefined;
    }
  | { readonly next: 'jump'; readonly token: MovingToken; readonly target: GraphNode };

const NONE: readonly never[] = [];

const innerFirst = (a: JoinState, b: JoinState) => b.depth - a.depth || a.join.rank - b.join.rank;

/** Every member is set at once. One added later would change the object's shape, and slow all that reads it. */
export class Run {
  live: Live;
  readonly journal: Journal;
  agenda: Agenda;
  readonly context: Record<string, Json>;
  /** Tokens that can move, first come first served. */
  readonly jobs = new Fifo<Job>();
  /** Joins with news, inner ones first. A join may be listed twice, or be closed by its turn. */
  readonly undecided = new TinyQueue<JoinState>([], innerFirst);
  /** The work that the host was asked for and that a token still awaits, by visit. */
  readonly effects = new SmallMap<Effect>();
  /** How often the error handler has asked to try each token or join again. */
  readonly retries = new SmallMap<number>();
  /** The scopes that have been closed while tokens in them may still be queued, and why. */
  readonly closed = new SmallMap<Message>();

  writes: Writes | undefined;

  stamp: Stamp;
  /** While an answer from a copy is taken: when it was given. */
  answeredAt: number | undefined = undefined;
  /** The instant that new timers count from: the command's, or that of the timer being fired. */
  clock: number;
  /** While a timer fires: when it was due. */
  dueOn: string | undefined = undefined;
  status: Status;
  failureReason: Message | undefined;
  endNodeId: string | undefined;
  spent: number;
  authors: State['authors'];
  authorIds: State['authorIds'];
  events: readonly KeptEvent[];
  answerers: readonly Answerer[];
  stops: readonly Stop[];
  latePresses: readonly LatePress[];
  occurrence: State['occurrence'];
  answered: Answered | undefined = undefined;
  private written = false;

  constructor(
    public graph: Graph,
    private before: State,
    readonly host: Host,
    stamp: Stamp,
    readonly policy: DevicePolicy<Run> = ALONE,
    index?: Index,
  ) {
    this.live = index?.live ?? new Live(graph, before);
    this.agenda = index?.agenda ?? new Agenda(before, this.live);
    this.journal = new Journal(before.entries);
    this.context = { ...before.context };
    this.writes = readWrites(graph, before);
    this.stamp = notBefore(laterOf(stamp.at, before.updatedOn), stamp);
    this.clock = this.stamp.at;
    this.status = before.status;
    this.failureReason = before.failureReason;
    this.endNodeId = before.endNodeId;
    this.spent = before.spent ?? 0;
    this.authors = before.authors;
    this.authorIds = before.authorIds;
    this.events = before.events ?? NONE;
    this.answerers = before.answerers ?? NONE;
    this.stops = before.stops ?? NONE;
    this.latePresses = before.latePresses ?? NONE;
    this.occurrence = before.occurrence;
  }

  /** Goes on under another version, from this very state in that version's terms. */
  switchTo(graph: Graph, state: State): void {
    this.graph = graph;
    this.before = state;
    this.live = new Live(graph, state);
    this.agenda = new Agenda(state, this.live);
    this.writes = readWrites(graph, state);
    this.endNodeId = state.endNodeId;
    this.authors = state.authors;
    this.events = state.events ?? [];
    this.answerers = state.answerers ?? [];
    this.stops = state.stops ?? [];
    this.latePresses = state.latePresses ?? [];
  }

  /** The index, as if it had just been made from the state that this run gives. The run must not go on. */
  handOver(): Index {
    for (const joinState of this.live.joinStates.values()) joinState.fromCopy = false;
    // A copy passes over timers that it does not fire, and held deadlines are released in the state's order.
    return { live: this.live, agenda: this.policy.isCopy || this.agenda.held.size > 0 ? undefined : this.agenda };
  }

  /** Why a token at this place must not go on, if a scope around it has just been closed. */
  whyClosed(place: Place): Message | undefined {
    const scope = this.closed.size > 0 && scopesAround(this.live, place).find(({ id }) => this.closed.has(id));
    return scope ? this.closed.get(scope.id) : undefined;
  }

  get id(): string {
    return this.before.id;
  }

  get wasMoved(): boolean {
    return this.before.versions !== undefined;
  }

  get now(): string {
    return toIso(this.stamp.at);
  }

  get finished(): boolean {
    return this.status !== 'waiting';
  }

  /** Time never runs backward in an instance, whatever a device's clock says. */
  setStamp(stamp: Stamp): void {
    this.stamp = notBefore(this.stamp.at, stamp);
    this.clock = this.stamp.at;
  }

  park(moving: MovingToken, awaits: Awaited): Token {
    const token = Object.assign(compact<MovingToken>(moving), { awaits });
    this.live.addToken(token);
    this.agenda.watchToken(token);
    return token;
  }

  /** Changes a parked token where it stands. */
  revise(token: Token, members: Partial<Token>): Token {
    const revised = compact<Token>({ ...token, ...members });
    this.live.replaceToken(revised);
    this.agenda.watchToken(revised);
    return revised;
  }

  /** Takes a token out of the state, with its timers, its incident and its effect. */
  unpark(token: Token): void {
    this.effects.delete(token.id);
    for (const joinState of this.live.removeToken(token)) this.undecided.push(joinState);
  }

  reviseJoinState(joinState: JoinState, members: Partial<OpenJoin>): void {
    joinState.record = compact<OpenJoin>({ ...joinState.record, ...members });
    this.agenda.watchJoinState(joinState);
  }

  closeJoinState(joinState: JoinState): void {
    for (const outer of this.live.removeJoinState(joinState)) this.undecided.push(outer);
  }

  merge(output: JsonObject): void {
    this.written = true;
    for (const key of Object.keys(output)) setOwn(this.context, key, output[key] ?? null);
  }

  note(note: NoteKind, about: GraphNode | undefined, message: Message, facts?: Loose<NoteFacts>): void {
    this.journal.note({ note, about: about?.id, on: this.now, dueOn: this.dueOn, message, ...facts });
  }

  /** The state as it stands. It shares the run's context, so a run that goes on must not hand it out. */
  toState(): State {
    const { before, live } = this;
    const tokens = live.tokens.values();
    const joinStates = live.joinStates.values();
    const arrivals: Arrival[] = [];
    for (const joinState of joinStates) for (const arrival of joinState.arrivals) arrivals.push(arrival);
    const state: Mutable<State> = {
      id: before.id,
      workflowId: before.workflowId,
      workflowHash: before.workflowHash,
      status: this.status,
      createdOn: before.createdOn,
      updatedOn: this.journal.isEmpty && !this.written ? before.updatedOn : this.now,
      context: this.context,
      activeBranches: tokens,
      incidents: live.incidents.values(),
      passes: live.passes.values(),
      joins: joinStates.map(({ record }) => record),
      arrivals,
      entries: this.journal.length,
    };
    if (this.failureReason !== undefined) state.failureReason = this.failureReason;
    if (this.endNodeId !== undefined) state.endNodeId = this.endNodeId;
    if (tokens.some((token) => token.awaits === 'effect')) state.spent = this.spent;
    if (before.outward) state.outward = before.outward;
    if (this.authors) state.authors = this.authors;
    if (this.authorIds) state.authorIds = this.authorIds;
    if (this.writes && !this.finished) state.writes = [...this.writes.values()];
    if (this.events.length > 0) state.events = this.events;
    if (live.containers.size > 0) state.containers = live.containers.values();
    const queued = live.queues.size > 0 ? queuedIn(live) : [];
    if (queued.length > 0) state.queued = queued;
    if (this.answerers.length > 0) state.answerers = this.answerers;
    if (this.stops.length > 0) state.stops = this.stops;
    if (this.latePresses.length > 0) state.latePresses = this.latePresses;
    if (before.versions) state.versions = before.versions;
    if (this.occurrence) state.occurrence = followOccurrence(this.occurrence, state, before.entries, this.answered);
    return state;
  }
}

function queuedIn({ queues }: Live): QueuedItem[] {
  const items = queues.values().flatMap((queue) => queue.toArray());
  return items.sort((a, b) => (a.list === b.list ? 0 : a.list < b.list ? -1 : 1));
}

function notBefore(earliest: number, stamp: Stamp): Stamp {
  return stamp.at < earliest ? { ...stamp, at: earliest } : stamp;
}

/** An instance before its start command. */
export function blankState(graph: Graph, id: string, at: number): State {
  const now = toIso(at);
  return {
    id,
    workflowId: graph.workflow.id,
    workflowHash: graph.hash,
    status: 'waiting',
    createdOn: now,
    updatedOn: now,
    context: {},
    activeBranches: [],
    incidents: [],
    passes: [],
    joins: [],
    arrivals: [],
    entries: 0,
  };
}
