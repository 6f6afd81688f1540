import { fact } from '../../messages/fact.js';
import { cancelToken } from '../flow/cancel-token.js';
import { cancelInstance } from '../flow/finish.js';
import type { Run } from '../run/run.js';
import { parkedToken, stepAndAuthor } from './shared.js';

export function cancel(run: Run): void {
  const by = run.stamp.by?.name;
  cancelInstance(run, fact('closed.cancelled', { by }), by);
}

export function cancelBranch(run: Run, { visit }: { readonly visit: string }): void {
  const token = parkedToken(run, visit);
  cancelToken(run, token, fact('closed.branchCancelled', stepAndAuthor(run, run.live.nodeOf(token))));
}
