import { fact } from '../messages/fact.js';
import type { Graph } from '../workflow/graph/graph.js';
import { oncePer } from '../workflow/once.js';
import { apply } from './apply.js';
import type { Command, Effect } from './command.js';
import { COPY, HOME } from './copies/policies.js';
import type { HistoryChanges } from './history.js';
import { type Refusal, Refused } from './refusal.js';
import { computeSet, DEFAULT_MAX_TRANSITIONS, type Host, type MoveTarget, sendSignal } from './run/host.js';
import { keepIndex, takeIndex } from './run/kept-index.js';
import { blankState, Run } from './run/run.js';
import type { SmallMap } from './run/small-map.js';
import type { State, Token } from './state.js';

export interface StepOptions {
  /**
   * Action types that the host performs. Besides these, `set` and `signal`, an action is a task for a person.
   * An instance keeps to the types that it started with, so that no two devices disagree about a step.
   */
  readonly outward?: ReadonlySet<string> | undefined;
  /** Computes a copy's view: only answers and plain waits move it, and it has no effects. */
  readonly copy?: boolean | undefined;
  readonly maxTransitions?: number | undefined;
  /** The IANA name of the zone in which a due date that names no offset is read. UTC by default. */
  readonly timeZone?: string | undefined;
  readonly move?: MoveTarget | undefined;
}

export interface Stepped {
  readonly state: State;
  readonly history: HistoryChanges;
  readonly effects: readonly Effect[];
  /** The tokens that are new or have changed, and those that are gone. */
  readonly parked: readonly Token[];
  readonly left: readonly Token[];
  readonly refusal?: undefined;
}

export type StepResult = Stepped | { readonly refusal: Refusal };

export function hostFor({ outward, maxTransitions, timeZone = 'UTC', move }: StepOptions): Host {
  return {
    timeZone,
    move,
    maxTransitions: maxTransitions ?? DEFAULT_MAX_TRANSITIONS,
    act: (effect) =>
      computeSet(effect) ?? (outward?.has(effect.actionType) ? 'effect' : (sendSignal(effect) ?? 'person')),
  };
}

/** The whole engine: no clock, no randomness, no I/O, and no change to its arguments. */
export function step(graph: Graph, state: State | undefined, command: Command, options: StepOptions = {}): StepResult {
  try {
    const before = withOutward(graph, startingPoint(graph, state, command), options);
    const outward = before.outward ? new Set(before.outward) : options.outward;
    const policy = options.copy ? COPY : HOME;
    const index = state && takeIndex(graph, state);
    const host = hostFor({ ...options, outward: options.move ? outwardAfter(graph, before, options) : outward });
    const run = new Run(graph, before, host, command, policy, index);
    apply(run, command, command);
    const made = run.toState();
    const after =
      run.graph === graph ? made : withOutward(run.graph, made, { outward: outwardAfter(graph, before, options) });
    keepIndex(after, run.handOver());
    return {
      state: after,
      history: run.journal.changes(),
      effects: options.copy ? [] : run.effects.values(),
      ...difference(before.activeBranches, after.activeBranches, run.live.tokens),
    };
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return { refusal: error.refusal };
  }
}

/** Tokens keep their order, and new ones come last, so one walk along both lists finds what changed. */
function difference(before: readonly Token[], after: readonly Token[], open: SmallMap<Token>) {
  const parked: Token[] = [];
  const left: Token[] = [];
  let at = 0;
  for (const token of before) {
    const next = after[at];
    if (next === token) at++;
    else if (next?.id === token.id) {
      parked.push(next);
      at++;
    } else if (!open.has(token.id)) left.push(token);
  }
  return { parked: parked.concat(after.slice(at)), left };
}

/** Under another version, the action types that the instance has had stay what they were. Home decides the new ones. */
function outwardAfter(graph: Graph, before: State, { outward = new Set() }: StepOptions): Set<string> {
  const had = actionTypesIn(graph);
  return new Set([...(before.outward ?? []), ...[...outward].filter((type) => !had.includes(type))]);
}

const actionTypesIn = oncePer((graph: Graph) => [
  ...new Set(
    [...graph.nodes.values()].flatMap(({ def }) => (def.type === 'action' ? (def.config?.actionType ?? []) : [])),
  ),
]);

/** Home notes which action types are outward work: at the start or, in a state from elsewhere, at its next command. */
function withOutward(graph: Graph, state: State, { outward, copy }: StepOptions): State {
  const types = actionTypesIn(graph);
  if (state.outward || copy || types.length === 0) return state;
  return { ...state, outward: types.filter((type) => outward?.has(type)) };
}

function startingPoint(graph: Graph, state: State | undefined, command: Command): State {
  if (command.type === 'start') {
    if (state) throw new Refused('INVALID_COMMAND', fact('refused.alreadyStarted'));
    return blankState(graph, command.instanceId, command.at);
  }
  if (!state) throw new Refused('INVALID_COMMAND', fact('refused.notStarted'));
  return pinned(graph, state);
}

/** An instance runs only on the content that it started with. */
export function pinned<T extends State>(graph: Graph, state: T): T {
  if (state.workflowHash === graph.hash) return state;
  throw new Refused('WORKFLOW_CHANGED', fact('refused.otherVersion', { workflowId: state.workflowId }));
}
