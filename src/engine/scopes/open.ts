import { scopeIdOf } from '../run/live.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { ListScope, Pass, SubflowScope } from '../state.js';

/** Parks the token as a container, and opens the scope inside it. */
export function openScope(run: Run, token: MovingToken, scope: ListScope | SubflowScope): Pass {
  const { nodeId, branchId, pass, via, joined, values } = token;
  const inside = compact<Pass>({ id: scopeIdOf(token.id), nodeId, branchId, pass, via, joined, values, scope });
  run.park(amend(token, { out: undefined }), scope.kind === 'list' ? 'items' : 'subflow');
  run.live.addPass(inside);
  return inside;
}
