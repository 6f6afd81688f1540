import type { WaitingKind } from '../../workflow/graph/graph.js';
import { Gate } from '../run/live.js';
import type { JoinBehaviour } from './kind.js';
import { matching, waitAll } from './matching.js';
import { quorum } from './quorum.js';
import { threshold } from './threshold.js';

const JOIN_KINDS: Record<WaitingKind, JoinBehaviour> = { wait_all: waitAll, matching, threshold, quorum };

export function behaviourOf({ join }: Gate): JoinBehaviour {
  return JOIN_KINDS[join.kind];
}

/** How many branches have met the join's condition, if it takes votes. */
export function votesAt(gate: Gate): number | undefined {
  return behaviourOf(gate).takesVotes ? gate.yes.size : undefined;
}

export function neededBy(gate: Gate): number | undefined {
  return behaviourOf(gate).needed?.(gate);
}
