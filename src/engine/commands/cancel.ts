import { fact } from '../../messages/fact.js';
import { owedFrom } from '../../workflow/graph/ways.js';
import { cancelInstance } from '../flow/finish.js';
import { cancelWork } from '../joins/when-fired.js';
import type { Run } from '../run/run.js';
import { parkedToken, stepAndAuthor } from './shared.js';

export function cancel(run: Run): void {
  const by = run.stamp.by?.name;
  cancelInstance(run, fact('closed.cancelled', { by }), by);
}

export function cancelBranch(run: Run, { visit }: { readonly visit: string }): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const inferred = run.live.gatesFor(token, owedFrom(node)).find((gate) => gate.join.inferred);
  const about = stepAndAuthor(run, node);
  if (!inferred) return cancelWork(run, { tokens: [token], gates: [] }, fact('closed.branchCancelled', about));
  cancelInstance(run, fact('closed.neededBranchCancelled', { ...about, join: inferred.join.node.name }), about.by);
}
