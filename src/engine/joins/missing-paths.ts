// What makes `wait_all` more than `matching`: an incident as soon as a path will not deliver.
import type { Path } from '../../messages/en/incidents.js';
import { fact } from '../../messages/fact.js';
import type { Fact, Message } from '../../messages/message.js';
import { type GraphEdge, type GraphNode, isTimed } from '../../workflow/graph/graph.js';
import { nearestJoins, nearestJoinsFrom, reaches } from '../../workflow/graph/joins-ahead.js';
import { type Cause, raiseIncident } from '../flow/errors.js';
import { loseBranch } from '../rounds/clear.js';
import type { JoinState, Live } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import type { Place } from '../state.js';
import { behaviourOf } from './kinds.js';

/** Whether an incident keeps the join from firing. A timeout's incident does not. */
export function isStopped(live: Live, joinState: JoinState): boolean {
  const code = live.incidents.get(joinState.record.id)?.code;
  return code !== undefined && code !== 'JOIN_TIMED_OUT';
}

/** A join's first incident stands. */
export function stop(run: Run, joinState: JoinState, code: string, message: Message, cause?: Cause): void {
  if (!isStopped(run.live, joinState))
    raiseIncident(run, joinState.record.id, joinState.join.node, code, message, cause);
}

function missPath(
  run: Run,
  joinState: JoinState,
  code: 'FLOW_NOT_TAKEN' | 'BRANCH_LEFT' | 'BRANCH_CANCELLED',
  cause: Fact,
): void {
  if (behaviourOf(joinState).needsEveryPath) stop(run, joinState, code, cause);
}

/** The branch that the place is on was sent to the join, and will not arrive. */
export function missBranch(
  run: Run,
  joinState: JoinState,
  place: Place,
  code: 'BRANCH_LEFT' | 'BRANCH_CANCELLED',
  cause: Fact,
): void {
  loseBranch(run, joinState, place);
  missPath(run, joinState, code, cause);
}

export function pathOf({ id, def, target }: GraphEdge): Path {
  return { id, to: target.name, label: def.label ?? undefined };
}

/** Looks for paths that go missing as the token leaves its node by these edges. */
export function checkPathsTaken(
  run: Run,
  token: MovingToken,
  node: GraphNode,
  taken: readonly GraphEdge[],
  inPass: boolean,
): void {
  const [chosen] = taken;
  const timedOut = chosen === node.timeout;
  if (!chosen || (!chosen.isExit && taken.length === node.flows.length)) return;

  if (node.takesAll && !chosen.isExit) {
    const sent = new Set(taken);
    for (const edge of node.flows) {
      if (sent.has(edge)) continue;
      for (const joinState of run.live.joinStatesFor(token, nearestJoins(edge.joinsAhead))) {
        missPath(
          run,
          joinState,
          'FLOW_NOT_TAKEN',
          fact('join.pathNotTaken', { join: joinState.join.node.name, step: node.name, path: pathOf(edge) }),
        );
      }
    }
    return;
  }

  const ownJoins = inPass && !isTimed(node) ? node.serves : [];
  const skipsOwnRegion = node.serves.length > 0 && !inPass;
  for (const joinState of run.live.joinStatesFor(token, [...nearestJoinsFrom(node), ...ownJoins])) {
    const { join } = joinState;
    if (reaches(chosen.joinsAhead, join) || (join.inferred && join.split === node)) continue;
    if (!skipsOwnRegion && !node.flows.some((edge) => nearestJoins(edge.joinsAhead).includes(join))) continue;
    const cause = fact('join.branchLeft', { join: join.node.name, step: node.name, path: pathOf(chosen), timedOut });
    missBranch(run, joinState, token, 'BRANCH_LEFT', cause);
  }
}
