import type { JsonObject } from '../../expression/json.js';
import { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { writeOutput } from '../scopes/own-values.js';
import { carry } from './passes.js';

/** Closes the visit with its output and queues its routing, behind siblings that have yet to be entered. */
export function finishStep(run: Run, token: MovingToken, output: JsonObject): void {
  const node = run.live.nodeOf(token);
  writeOutput(run, token, node, token.seq, output);
  run.journal.complete(token.seq, run.now, output);
  run.host.observe?.({ type: 'finished', node, output });
  const values = carry(run.graph, token.values, output);
  // Its timers, its task and the rest of what the step needed stay behind.
  const { id, nodeId, branchId, seq, pass, via, joined, out, through } = token;
  run.jobs.push({ next: 'route', token: { id, nodeId, branchId, seq, pass, via, joined, values, out, through } });
}
