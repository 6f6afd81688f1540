import { fact } from '../../messages/fact.js';
import { owed } from '../../workflow/graph/ways.js';
import { placeBehind } from '../flow/passes.js';
import type { Gate } from '../run/live.js';
import type { Run } from '../run/run.js';
import { fire, force } from './fire.js';
import { joinStumbles } from './join-errors.js';
import { behaviourOf } from './kinds.js';
import { isStopped, missBranch, stop } from './missing-paths.js';

export function decide(run: Run, gate: Gate): void {
  const { error } = gate;
  gate.error = undefined;
  if (isStopped(run.live, gate)) return;
  if (error) return joinStumbles(run, gate, error);

  const decision = behaviourOf(gate).decide(gate, run.live);
  // The branch that came too late is missing, so this is the deadline's firing and no complete one.
  if (gate.record.late && decision.does !== 'wait') force(run, gate, 'timeout');
  else if (decision.does === 'fire') fire(run, gate, gate.awaited > 0 ? 'early' : 'complete', decision.result);
  else if (decision.does === 'stop') stop(run, gate, decision.code, decision.message);
  else if (decision.does === 'close') closeUnfired(run, gate);
}

function closeUnfired(run: Run, gate: Gate): void {
  const { node } = gate.join;
  run.closeGate(gate);
  run.note('join-closed', node, fact('note.joinClosed', { join: node.name }));
  for (const outer of run.live.gatesFor(gate.record, owed(node.ways))) {
    missBranch(
      run,
      outer,
      placeBehind(gate, undefined, true),
      'BRANCH_LEFT',
      fact('join.innerClosed', { join: outer.join.node.name, inner: node.name }),
    );
  }
}
