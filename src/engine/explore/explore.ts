// A bounded search over orders of events, answers and people, for a run that goes wrong.
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { type Graph, type GraphNode } from '../../workflow/graph/graph.js';
import type { Command } from '../command.js';
import { nextDue } from '../queries.js';
import type { State } from '../state.js';
import { step, type Stepped } from '../step.js';
import { openCatches } from './catches.js';
import { endsReached, type Fault, faultIn } from './faults.js';
import { type Alternatives, type Move, Moves } from './moves.js';
import { SampleAnswers } from './sample-answers.js';
import { situationOf } from './situation.js';
import { endsOf, Survey } from './survey.js';
import { Untried, type UntriedCase } from './untried.js';
import TinyQueue from 'tinyqueue';

export interface ExploreOptions {
  /** The most situations to look at. */
  readonly maxStates?: number | undefined;
  /** The most commands in one run. */
  readonly maxDepth?: number | undefined;
  /** When the runs begin, in epoch milliseconds. */
  readonly startAt?: number | undefined;
  readonly onProgress?: ((states: number) => void) | undefined;
}

export interface Finding extends Fault {
  /** From the start command on. Giving these to `step` repeats the run. Empty for a path that no run takes. */
  readonly commands: readonly Command[];
  /** One sentence for each command. */
  readonly steps: readonly Fact[];
}

export interface Exploration {
  readonly finding: Finding | undefined;
  readonly states: number;
  /** With no finding, the workflow is shown to be sound only if this is empty. */
  readonly untried: readonly UntriedCase[];
  /** How far it went with lists and presses, which have no end. What it has shown holds within these. */
  readonly limits: readonly Fact[];
}

export const EXPLORE_BOUNDS = { maxStates: 20_000, maxDepth: 500 } as const;

/** A state's size is the number of its records and values. Time and memory are bounded in those units. */
const SIZES = { workPerState: 200, held: 1_000_000, triedAtOnce: 2000 } as const;

const MOST_SIDE_SENDS = 2;

function sizeOf({ activeBranches, arrivals, context, writes, containers, queued }: State): number {
  return (
    10 +
    (containers?.length ?? 0) +
    (queued?.length ?? 0) +
    activeBranches.length +
    arrivals.length +
    Object.keys(context).length +
    (writes?.length ?? 0)
  );
}

/** A run, as its last move and the run before that. */
interface Trail {
  readonly move: Move;
  readonly depth: number;
  readonly ends: readonly GraphNode[];
  /** The id of an edge for each time that a press or an event has sent a branch along it. */
  readonly sent: readonly string[];
  readonly before: Trail | undefined;
}

/** A run that has yet to be continued. Only these hold a state. */
interface Open {
  readonly trail: Trail;
  readonly state: State;
  readonly rank: number;
}

function commandOf({ instruction, at, by }: Move, depth: number): Command {
  return { ...instruction, id: `${depth}`, at, ...(by && { by }) };
}

/** Whether the step has started a timer while another is running. */
function startsRace({ state, parked, history }: Stepped, at: number): boolean {
  const running =
    [...state.activeBranches, ...(state.containers ?? [])].filter(({ timers }) => timers).length +
    state.joins.filter(({ due }) => due).length;
  return (
    running > 1 &&
    ([
      ...parked,
      ...(state.containers ?? []).filter(({ seq }) => history.added.some((entry) => entry.seq === seq)),
    ].some(({ timers }) => timers) ||
      state.joins.some(({ since }) => since === at))
  );
}

class Search {
  private readonly untried = new Untried();
  private readonly answers: SampleAnswers;
  private readonly moves: Moves;
  private readonly survey: Survey<Trail>;
  private readonly seen = new Map<string, Trail>();
  // The run whose last move has been followed up least goes on first, and of those the longest. So
  // every answer is soon followed to an end, and a wide fork cannot hide what lies behind it.
  private readonly open = new TinyQueue<Open>([], (a, b) => a.rank - b.rank || b.trail.depth - a.trail.depth);
  private readonly followed = new Map<string, number>();
  private readonly maxStates: number;
  private held = 0;
  private work = 0;

  constructor(
    private readonly graph: Graph,
    private readonly options: ExploreOptions,
  ) {
    this.answers = new SampleAnswers(graph, this.untried, options.startAt ?? 0);
    this.moves = new Moves(graph, this.answers);
    this.survey = new Survey(graph);
    this.maxStates = options.maxStates ?? EXPLORE_BOUNDS.maxStates;
  }

  run(): Exploration {
    let finding = this.tryAll(undefined, this.moves.starts(this.options.startAt ?? 0));
    for (let next = this.takeNext(); next && !finding; next = this.takeNext()) finding = this.continueFrom(next);
    finding ??= this.conclude();
    return {
      finding,
      states: this.seen.size,
      untried: finding ? [] : this.untried.cases,
      limits: [...this.untried.limits.values()],
    };
  }

  private get isSpent(): boolean {
    return this.seen.size >= this.maxStates || this.work > this.maxStates * SIZES.workPerState;
  }

  private skipSituations(): undefined {
    this.untried.add('states', fact('untried.states'));
  }

  private takeNext(): Open | undefined {
    if (this.isSpent && this.open.length > 0) return this.skipSituations();
    for (let next = this.open.pop(); next; next = this.open.pop()) {
      const rank = this.followed.get(next.trail.move.name) ?? 0;
      if (rank <= 2 * next.rank) {
        this.followed.set(next.trail.move.name, rank + 1);
        this.held -= sizeOf(next.state);
        return next;
      }
      this.open.push({ ...next, rank });
    }
    return undefined;
  }

  private continueFrom(from: Open): Finding | undefined {
    const { state, trail } = from;
    const maxDepth = this.options.maxDepth ?? Math.max(EXPLORE_BOUNDS.maxDepth, 2 * this.graph.nodes.size);
    if (trail.depth >= maxDepth) {
      this.untried.add('depth', fact('untried.depth', { moves: maxDepth }));
      return undefined;
    }
    const breadth = Math.max(1, Math.floor(SIZES.triedAtOnce / sizeOf(state)));
    if (Math.max(state.activeBranches.length, openCatches(this.graph, state).length) > breadth) {
      this.untried.add('orders', fact('untried.orders'));
    }
    for (const alternatives of this.moves.from(state, trail.move.at, trail.depth + 1, breadth)) {
      const finding = this.tryAll(from, alternatives);
      if (finding) return finding;
    }
    return undefined;
  }

  private tryAll(from: Open | undefined, { node, moves }: Alternatives): Finding | undefined {
    const depth = (from?.trail.depth ?? 0) + 1;
    const due = (from && nextDue(from.state)) ?? Infinity;
    let isAccepted = false;
    const waiting = [...moves];
    for (const move of waiting) {
      if (this.isSpent) return this.skipSituations();
      if (this.isOverdone(move, from?.trail)) continue;
      const stepped = step(this.graph, from?.state, commandOf(move, depth));
      if (stepped.refusal) continue;
      isAccepted = true;
      const finding = this.judge(from?.trail, move, stepped);
      if (finding) return finding;
      // A timer that this answer starts would lose its race with the running one if the answer came at the last moment.
      if (node && move.at < due - 1 && due < Infinity && startsRace(stepped, move.at)) {
        waiting.push({ ...move, at: due - 1, words: (before) => fact('run.justInTime', { move: move.words(before) }) });
      }
    }
    if (node && !isAccepted) this.untried.add('answers', fact('untried.answers', { step: node.name }));
    return undefined;
  }

  private isOverdone({ side }: Move, trail: Trail | undefined): boolean {
    if (!side || (trail?.sent.filter((id) => id === side.id).length ?? 0) < MOST_SIDE_SENDS) return false;
    const name = side.def.on?.button ?? side.def.on?.event ?? '';
    this.untried.limit(fact('untried.morePresses', { name, times: MOST_SIDE_SENDS }));
    return true;
  }

  private judge(before: Trail | undefined, move: Move, stepped: Stepped): Finding | undefined {
    const { graph, survey } = this;
    const { state } = stepped;
    const reached = endsReached(graph, stepped);
    const earlier = before?.ends ?? [];
    const ends =
      reached.length > 0 ? [...new Set([...earlier, ...reached])].toSorted((a, b) => a.index - b.index) : earlier;
    const sent = move.side ? [...(before?.sent ?? []), move.side.id].toSorted() : (before?.sent ?? []);
    const trail: Trail = { move, depth: (before?.depth ?? 0) + 1, ends, sent, before };
    const size = sizeOf(state);
    this.work += size;
    const fault = faultIn(graph, stepped);
    if (fault) return this.findingAt(trail, fault);
    survey.notePaths(stepped);
    if (state.status !== 'waiting') {
      survey.noteFinish(before, trail, ends);
      return undefined;
    }

    const situation = `${situationOf(graph, state, move.at, this.answers.deciding)} ${ends.map(({ index }) => index).join()} ${sent.join()}`;
    const known = this.seen.get(situation);
    survey.noteMove(before, known ?? trail);
    if (known) return undefined;
    // Past the bound on memory a run may still go on, so that some run is followed to its end.
    const isOnlyWayOn = this.open.peek()?.trail.before !== before;
    if (this.held + size > SIZES.held * (isOnlyWayOn ? 1.1 : 1)) return this.skipSituations();
    if (this.seen.set(situation, trail).size % 500 === 0) this.options.onProgress?.(this.seen.size);
    this.held += size;
    this.open.push({ trail, state, rank: 0 });
    return undefined;
  }

  private conclude(): Finding | undefined {
    const { survey, untried } = this;
    const rivals = survey.rivalEnds();
    if (rivals) return this.findingAt(rivals.run, rivals.fault);
    const paths = survey.pathsNotTaken();
    // The search cannot make up every event, nor every failure, so it cannot tell that no such thing takes the path.
    for (const path of paths.filter(
      ({ def: { on } }) => on && (on.button != null || on.error === '*' || on.match?.length),
    )) {
      untried.add('paths', fact('untried.path', endsOf(path)));
    }
    if (untried.cases.length > 0) {
      for (const path of paths) untried.add('paths', fact('untried.path', endsOf(path)));
      return undefined;
    }
    const trap = survey.trapAmong(this.seen.values());
    if (trap) {
      const message = fact('explore.endless');
      return this.findingAt(trap, { kind: 'dead-end', message, nodeId: undefined });
    }
    const [path] = paths;
    if (!path) return undefined;
    const message = fact('explore.neverTaken', endsOf(path));
    return { kind: 'never-taken', message, nodeId: path.source.id, commands: [], steps: [] };
  }

  private findingAt(last: Trail, fault: Fault): Finding {
    const run: Trail[] = [];
    for (let trail: Trail | undefined = last; trail; trail = trail.before) run.push(trail);
    const commands: Command[] = [];
    const steps: Fact[] = [];
    let state: State | undefined;
    for (const { move, depth } of run.toReversed()) {
      const command = commandOf(move, depth);
      const stepped = step(this.graph, state, command);
      commands.push(command);
      steps.push(move.words(state));
      if (!stepped.refusal) state = stepped.state;
    }
    return { ...fault, commands, steps };
  }
}

/**
 * Answers, presses, events and timers in every order. Nobody cancels, and a step fails only where a path takes any
 * error: otherwise those can always stop a run.
 */
export function explore(graph: Graph, options: ExploreOptions = {}): Exploration {
  return new Search(graph, options).run();
}
