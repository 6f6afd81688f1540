import { fact } from '../../messages/fact.js';
import { nearestJoins, nearestJoinsFrom } from '../../workflow/graph/joins-ahead.js';
import { withdraw } from '../flow/finish.js';
import { placeBehind } from '../flow/passes.js';
import type { JoinState } from '../run/live.js';
import type { Run } from '../run/run.js';
import { fire, force } from './fire.js';
import { raiseJoinError } from './join-errors.js';
import { behaviourOf, countsInFull } from './kinds.js';
import { isStopped, missBranch, stop } from './missing-paths.js';

export function decide(run: Run, joinState: JoinState): void {
  const { error } = joinState;
  joinState.error = undefined;
  if (isStopped(run.live, joinState)) return;
  if (error) return raiseJoinError(run, joinState, error);

  if (joinState.awaited > 0 && countsInFull(joinState)) return;
  const decision = behaviourOf(joinState).decide(joinState, run.live);
  // The branch that came too late is missing, so this is the deadline's firing and no complete one.
  if (joinState.record.late && decision.does !== 'wait') force(run, joinState, 'timeout');
  else if (decision.does === 'fire')
    fire(run, joinState, joinState.awaited > 0 ? 'early' : 'complete', decision.result);
  else if (decision.does === 'stop') stop(run, joinState, decision.code, decision.message);
  else if (decision.does === 'close') closeUnfired(run, joinState);
}

function closeUnfired(run: Run, joinState: JoinState): void {
  const { node } = joinState.join;
  run.closeJoinState(joinState);
  run.note('join-closed', node, fact('note.joinClosed', { join: node.name }));
  const whole = run.live.containers.get(joinState.list?.visit ?? '');
  if (whole) withdraw(run, whole, fact('closed.noItemDone', { step: node.name }));
  const outers = whole
    ? run.live.joinStatesFor(whole, nearestJoinsFrom(node))
    : run.live.joinStatesFor(joinState.record, nearestJoins(node.joinsAhead));
  for (const outer of outers) {
    missBranch(
      run,
      outer,
      whole ?? placeBehind(joinState, undefined, true),
      'BRANCH_LEFT',
      fact('join.innerClosed', { join: outer.join.node.name, inner: node.name }),
    );
  }
}
