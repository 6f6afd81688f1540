import { quoted, type WaitingKind } from '../../workflow/graph/graph.js';
import { owed } from '../../workflow/graph/ways.js';
import { placeBehind } from '../flow/passes.js';
import type { Gate } from '../run/live.js';
import type { Run } from '../run/run.js';
import { fire, force } from './fire.js';
import { joinStumbles } from './join-errors.js';
import { matching } from './matching.js';
import { isStopped, missBranch, stop } from './missing-paths.js';
import { quorum } from './quorum.js';
import { threshold } from './threshold.js';
import type { Rule } from './verdict.js';

const RULES: Record<WaitingKind, Rule> = { wait_all: matching, matching, threshold, quorum };

export function decide(run: Run, gate: Gate): void {
  const { error, join } = gate;
  gate.error = undefined;
  if (isStopped(run.live, gate)) return;
  if (error) return joinStumbles(run, gate, error);

  const verdict = RULES[join.kind](gate, run.live);
  // The branch that came too late is missing, so this is the deadline's firing and no complete one.
  if (gate.record.late && verdict.does !== 'wait') force(run, gate, 'timeout');
  else if (verdict.does === 'fire') fire(run, gate, gate.awaited > 0 ? 'early' : 'complete', verdict.result);
  else if (verdict.does === 'stop') stop(run, gate, verdict.code, verdict.message);
  else if (verdict.does === 'close') closeUnfired(run, gate);
}

function closeUnfired(run: Run, gate: Gate): void {
  const { node } = gate.join;
  run.closeGate(gate);
  run.note('join-closed', node, `No branch came to ${quoted(node)}, so it closed without going on.`);
  for (const outer of run.live.gatesFor(gate.record, owed(node.ways))) {
    missBranch(
      run,
      outer,
      placeBehind(gate, undefined, true),
      'BRANCH_LEFT',
      `the join ${quoted(node)} closed with no branch to pass on`,
    );
  }
}
