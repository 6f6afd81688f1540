import { fact } from '../../messages/fact.js';
import { nearestJoinsFrom } from '../../workflow/graph/joins-ahead.js';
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
  const inferred = run.live.joinStatesFor(token, nearestJoinsFrom(node)).find((joinState) => joinState.join.inferred);
  const about = stepAndAuthor(run, node);
  if (!inferred) return cancelWork(run, { tokens: [token], joinStates: [] }, fact('closed.branchCancelled', about));
  cancelInstance(run, fact('closed.neededBranchCancelled', { ...about, join: inferred.join.node.name }), about.by);
}
