import { quoted } from '../../workflow/graph/graph.js';
import { owedFrom } from '../../workflow/graph/ways.js';
import { cancelInstance } from '../flow/finish.js';
import { cancelWork } from '../joins/when-fired.js';
import type { Run } from '../run/run.js';
import { byWhom, parkedToken } from './shared.js';

export function cancel(run: Run): void {
  cancelInstance(run, `The instance was cancelled${byWhom(run)}.`, run.stamp.by?.name);
}

export function cancelBranch(run: Run, visit: string): void {
  const token = parkedToken(run, visit);
  const node = run.live.nodeOf(token);
  const inferred = run.live.gatesFor(token, owedFrom(node)).find((gate) => gate.join.inferred);
  const reason = `The branch at ${quoted(node)} was cancelled${byWhom(run)}`;
  if (!inferred) return cancelWork(run, { tokens: [token], gates: [] }, `${reason}.`);
  const needed = `${quoted(inferred.join.node)} cannot go on without it, so the instance was cancelled.`;
  cancelInstance(run, `${reason}. ${needed}`, run.stamp.by?.name);
}
