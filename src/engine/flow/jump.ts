import { fact } from '../../messages/fact.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { owedFrom, reaches, waysFrom } from '../../workflow/graph/ways.js';
import { missBranch } from '../joins/missing-paths.js';
import { deriveId, Slot } from '../run/ids.js';
import type { Run } from '../run/run.js';
import type { Walker } from '../run/walker.js';
import { spend } from './budget.js';
import { enter, type Move } from './enter.js';
import { closeAllWork, failInstance } from './finish.js';
import { moveTo } from './leave.js';

/** An error handler's jump. It may leave regions or stay within them, but not enter one. */
export function jump(run: Run, token: Walker, target: GraphNode): void {
  if (!spend(run)) return;
  const source = run.live.nodeOf(token);
  const id = deriveId(token.id, target.id, Slot.jump);
  const move: Move = { id, place: token, branchId: token.branchId, from: [token.seq] };
  if (target.def.type === 'end') {
    closeAllWork(run, fact('closed.jumpedToEnd', { step: source.name, end: target.name }));
    return enter(run, target, { ...move, place: {} });
  }

  const ways = target.join ? [target.join] : target.ways;
  const foreign = ways.find((join) => !reaches(waysFrom(source), join));
  if (foreign) {
    const region = { split: foreign.split.name, join: foreign.node.name };
    return failInstance(run, fact('error.jumpIntoRegion', { step: source.name, to: target.name, ...region }));
  }
  for (const gate of run.live.gatesFor(token, owedFrom(source))) {
    if (reaches(ways, gate.join)) continue;
    missBranch(
      run,
      gate,
      token,
      'BRANCH_LEFT',
      fact('join.branchJumped', { join: gate.join.node.name, step: source.name, to: target.name }),
    );
  }
  moveTo(run, target, move);
}
