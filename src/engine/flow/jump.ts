import { fact } from '../../messages/fact.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { nearestJoinsFrom, reaches, joinsAheadOf } from '../../workflow/graph/joins-ahead.js';
import { missBranch } from '../joins/missing-paths.js';
import { deriveId, Slot } from '../run/ids.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { spendTransition } from './budget.js';
import { enter, type Move } from './enter.js';
import { closeAllWork, failInstance } from './finish.js';
import { moveTo } from './leave.js';

/** An error handler's jump. It may leave regions or stay within them, but not enter one. */
export function jump(run: Run, token: MovingToken, target: GraphNode): void {
  if (!spendTransition(run)) return;
  const source = run.live.nodeOf(token);
  const id = deriveId(token.id, target.id, Slot.jump);
  const move: Move = { id, place: token, branchId: token.branchId, from: [token.seq] };
  if (target.def.type === 'end') {
    closeAllWork(run, fact('closed.jumpedToEnd', { step: source.name, end: target.name }));
    return enter(run, target, { ...move, place: {} });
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
