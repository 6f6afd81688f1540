import type { Graph } from '../workflow/graph/graph.js';
import { apply } from './apply.js';
import type { Command, Effect } from './command.js';
import type { HistoryChanges } from './history.js';
import { type Refusal, WorkflowError } from './refusal.js';
import { computeSet, DEFAULT_MAX_TRANSITIONS, type Host } from './run/host.js';
import { compact } from './run/records.js';
import { blankState, Run } from './run/run.js';
import type { State, Token } from './state.js';

export interface StepOptions {
  /** Action types that the host performs. Besides these and `set`, an action is a task for a person. */
  readonly outward?: ReadonlySet<string> | undefined;
  /** Computes a copy's view: only answers and plain waits move it, and it has no effects. */
  readonly copy?: boolean | undefined;
  readonly maxTransitions?: number | undefined;
  /** The IANA name of the zone in which a due date that names no offset is read. UTC by default. */
  readonly timeZone?: string | undefined;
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

export function hostFor({ outward, copy = false, maxTransitions, timeZone = 'UTC' }: StepOptions): Host {
  return {
    copy,
    timeZone,
    maxTransitions: maxTransitions ?? DEFAULT_MAX_TRANSITIONS,
    act: (effect) => computeSet(effect) ?? (outward?.has(effect.actionType) ? 'effect' : 'person'),
  };
}

/** The whole engine: no clock, no randomness, no I/O, and no change to its arguments. */
export function step(graph: Graph, state: State | undefined, command: Command, options: StepOptions = {}): StepResult {
  try {
    const before = startingPoint(graph, state, command);
    const run = new Run(graph, before, hostFor(options), command);
    apply(run, command, command);
    const after = run.toState();
    const known = new Set(before.activeBranches);
    return {
      state: after,
      history: run.journal.changes(),
      effects: options.copy ? [] : [...run.effects.values()],
      parked: after.activeBranches.filter((token) => !known.has(token)),
      left: before.activeBranches.filter((token) => !run.live.tokens.has(token.id)),
    };
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error;
    return { refusal: compact<Refusal>({ code: error.code, message: error.message, fields: error.fields }) };
  }
}

function startingPoint(graph: Graph, state: State | undefined, command: Command): State {
  if (command.type === 'start') {
    if (state) throw new WorkflowError('INVALID_COMMAND', 'The instance has already started.');
    return blankState(graph, command.instanceId, command.at);
  }
  if (!state) throw new WorkflowError('INVALID_COMMAND', 'The instance has not started.');
  return pinned(graph, state);
}

/** An instance runs only on the content that it started with. */
export function pinned<T extends State>(graph: Graph, state: T): T {
  if (state.workflowHash === graph.hash) return state;
  const message = `The instance was started on another version of “${state.workflowId}”. Pass that version, unchanged.`;
  throw new WorkflowError('WORKFLOW_CHANGED', message);
}
