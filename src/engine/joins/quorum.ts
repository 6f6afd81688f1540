import { canBring, type Prospect } from '../../workflow/graph/branches.js';
import { type GraphEdge, type GraphNode, isTimed, type Join } from '../../workflow/graph/graph.js';
import { sharedInner } from '../../workflow/graph/joins.js';
import { JOIN_KINDS } from '../../workflow/join-kinds.js';
import { readShare } from '../../workflow/share.js';
import { catchEdgesOf } from '../catches/edges.js';
import { branchAt, placeBehind } from '../flow/passes.js';
import type { JoinState, Live } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import type { JoinBehaviour } from './kind.js';

/** Fires as soon as the vote is decided, either way. */
export const quorum: JoinBehaviour = {
  takesVotes: true,
  needed: votesNeeded,
  decide(joinState, live) {
    const needed = votesNeeded(joinState);
    if (needed !== undefined && joinState.yes.size >= needed) return { does: 'fire', result: 'reached' };
    const open = joinState.awaited > 0 && (needed === undefined || stillCould(joinState, live, needed));
    return open ? { does: 'wait' } : { does: 'fire', result: 'not_reached' };
  },
};

/** A share is unknown until the split has sent its branches. */
function votesNeeded({ join, record }: JoinState): number | undefined {
  const { count, percent, share } = join.settings;
  if (typeof count === 'number') return count;
  if (record.sent === undefined) return undefined;
  const { part, whole } = readShare(share ?? '') ?? { part: percent, whole: 100 };
  if (typeof part !== 'number') return (record.sent >> 1) + 1;
  // In binary, 8.8 × 375 comes out a hair above 3300, which must not round up to another vote.
  return Math.max(1, Math.ceil((part * record.sent) / whole - 1e-9));
}

export function needsShare({ kind, settings }: Join): boolean {
  return JOIN_KINDS[kind].settings.includes('share') && typeof settings.count !== 'number';
}

/** Records how many branches the split sends toward each of its joins that needs a share of them. */
export function countSent(run: Run, token: MovingToken, split: GraphNode, taken: readonly GraphEdge[]): void {
  const shares = split.serves.filter(needsShare);
  if (shares.length === 0) return;
  const edges = new Set([...taken, ...split.sides]);
  const isSent = (edge: GraphEdge) => edges.has(edge);
  for (const joinState of run.live.joinStatesFor(token, shares)) {
    const inner = sharedInner(joinState.join).filter((join) => join.feeders.some(isSent));
    run.reviseJoinState(joinState, { sent: joinState.join.entries.filter(isSent).length + inner.length });
  }
}

function stillCould(joinState: JoinState, live: Live, needed: number): boolean {
  const { join } = joinState;
  const oneTokenPerBranch = join.forks.size === 0 && join.inner.length === 0 && !join.timer && !isTimed(join.split);
  if (oneTokenPerBranch || joinState.list) return joinState.yes.size + joinState.awaited >= needed;

  const prospects: Prospect[] = [];
  for (const id of joinState.tokens.values()) {
    const token = live.token(id);
    if (!token) continue;
    const node = live.nodeOf(token);
    const timers = (token.timers ?? []).flatMap((timer) => (timer.kind === 'edge' ? live.edge(timer.edgeId) : []));
    const sides = [...timers, ...catchEdgesOf(live, token).filter(({ isSide }) => isSide)];
    prospects.push({ node, branch: branchAt(live, token, joinState), timers: isTimed(node) ? sides : undefined });
  }
  for (const inner of joinState.inner.values()) {
    prospects.push({ node: inner.join.node, branch: branchAt(live, placeBehind(inner, undefined, true), joinState) });
  }
  return canBring(join, prospects, joinState.yes.values(), needed);
}
