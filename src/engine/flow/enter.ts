import type { GraphNode } from '../../workflow/graph/graph.js';
import type { Firing } from '../history.js';
import type { Run } from '../run/run.js';
import { begin } from '../steps/node-types.js';
import { reachEnd } from './finish.js';
import { type Move, openVisit } from './visit.js';

export function enter(run: Run, node: GraphNode, move: Move, firing?: Firing): void {
  const token = openVisit(run, node, move, firing);
  if (run.policy.stopsAt(node)) {
    run.park(token, 'confirmation');
    return;
  }
  if (node.def.type === 'end' && !node.def.config?.error) reachEnd(run, token, firing ? undefined : move.edge);
  begin(run, token);
}
