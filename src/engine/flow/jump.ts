import { fact } from '../../messages/fact.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { nearestJoinsFrom, reaches, joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { missBranch } from '../joins/missing-paths.js';
import { deriveId, Slot } from '../run/ids.js';
import { containersAround } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { ownItem, scopesAround } from '../scopes/around.js';
import { spendTransition } from './budget.js';
import { enter } from './enter.js';
import { closeEarly, closeWorkAround, failInstance } from './finish.js';
import { moveTo } from './leave.js';
import type { Move } from './visit.js';

/** An error handler's jump. It may leave regions or stay within them, but not enter one. */
export function jump(run: Run, failed: MovingToken, target: GraphNode): void {
  if (!spendTransition(run)) return;
  const token = leaveScopes(run, failed, target);
  if (!token) return;
  const source = run.live.nodeOf(token);
  const id = deriveId(token.id, target.id, Slot.jump);
  const move: Move = { id, place: token, branchId: token.branchId, from: [token.seq] };
  if (target.def.type === 'end') {
    closeWorkAround(run, token, fact('closed.jumpedToEnd', { step: source.name, end: target.name }));
    return enter(run, target, { ...move, place: { pass: scopesAround(run.live, token)[0]?.id } });
  }

  const joinsAhead = target.join ? [target.join] : target.joinsAhead;
  const foreign = joinsAhead.find((join) => !reaches(joinsAheadOf(source), join));
  if (foreign) {
    const region = { split: foreign.split.name, join: foreign.node.name };
    return failInstance(run, fact('error.jumpIntoRegion', { step: source.name, to: target.name, ...region }));
  }
  for (const joinState of run.live.joinStatesFor(token, nearestJoinsFrom(source))) {
    if (reaches(joinsAhead, joinState.join)) continue;
    missBranch(
      run,
      joinState,
      token,
      'BRANCH_LEFT',
      fact('join.branchJumped', { join: joinState.join.node.name, step: source.name, to: target.name }),
    );
  }
  moveTo(run, target, move);
}

/** A jump out of a subflow or an item closes that step as a whole, and its token is the one that jumps. */
function leaveScopes(run: Run, token: MovingToken, target: GraphNode): MovingToken | undefined {
  const { live } = run;
  const isBesideTarget = (each: MovingToken) => live.nodeOf(each).parent === target.parent && !ownItem(live, each);
  if (isBesideTarget(token)) return token;
  const names = { step: live.nodeOf(token).name, to: target.name };
  const container = containersAround(live, token).find(isBesideTarget);
  if (container) closeEarly(run, container, 'failed', fact('closed.jumpedOut', names), token.seq);
  else failInstance(run, fact('error.jumpIntoSubflow', names));
  return container;
}
