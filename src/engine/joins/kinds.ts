import type { WaitingKind } from '../../workflow/graph/graph.js';
import { JoinState } from '../run/live.js';
import type { JoinBehaviour } from './kind.js';
import { matching, waitAll } from './matching.js';
import { quorum } from './quorum.js';
import { threshold } from './threshold.js';

const JOIN_KINDS: Record<WaitingKind, JoinBehaviour> = { wait_all: waitAll, matching, threshold, quorum };

export function behaviourOf({ join }: JoinState): JoinBehaviour {
  return JOIN_KINDS[join.kind];
}

/** How many branches have met the join's condition, if it takes votes. */
export function votesAt(joinState: JoinState): number | undefined {
  return behaviourOf(joinState).takesVotes ? joinState.yes.size : undefined;
}

export function neededBy(joinState: JoinState): number | undefined {
  return behaviourOf(joinState).needed?.(joinState);
}

/** Whether it has a number, and yet waits for every branch before it decides. */
export function countsInFull(joinState: JoinState): boolean {
  return joinState.join.settings.waitForAll === true && behaviourOf(joinState).needed !== undefined;
}
