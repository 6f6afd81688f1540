// All that the engine does differently because an instance is on several devices.
import type { GraphNode } from '../../workflow/graph/graph.js';
import type { Timer, Token } from '../state.js';
import { JoinState } from './live.js';
import type { MovingToken } from './moving-token.js';

/** `Run` is the engine's working copy of an instance. `src/engine/copies` has the policies of a home and of a copy. */
export interface DevicePolicy<Run> {
  /** Whether only the commands that a copy may give are taken. */
  readonly isCopy: boolean;
  /** Whether deadlines, reminders, retries and timer edges fire here. Plain waits always end. */
  readonly firesTimers: boolean;
  /** Whether a token stops in front of the step until home has confirmed its way there. */
  stopsAt(node: GraphNode): boolean;
  /** Holds a timeout that is due, in place of firing it. False if it should fire. */
  holdStep(run: Run, token: Token, timer: Timer): boolean;
  holdJoin(run: Run, joinState: JoinState): boolean;
  /** The held deadline that a task is under as it opens. */
  heldDeadline(run: Run, token: MovingToken): number | undefined;
  /** The deadline that an answer must have been given before, where one can pass without closing the task. */
  deadlineFor(run: Run, token: Token): number | undefined;
  /** Whether a branch that arrives now must not be counted, though the join is still open. */
  comesTooLate(run: Run, joinState: JoinState): boolean;
  afterCommand(run: Run): void;
}

/** For an instance that has no copies, as in the library. */
export const ALONE: DevicePolicy<unknown> = {
  isCopy: false,
  firesTimers: true,
  stopsAt: () => false,
  holdStep: () => false,
  holdJoin: () => false,
  heldDeadline: () => undefined,
  deadlineFor: () => undefined,
  comesTooLate: () => false,
  afterCommand: () => undefined,
};
