import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { nearestJoinsFrom } from '../../workflow/graph/joins-ahead.js';
import { missBranch } from '../joins/missing-paths.js';
import { cancelWork } from '../joins/when-fired.js';
import type { Run } from '../run/run.js';
import { ownItem } from '../scopes/around.js';
import { openNextItem } from '../scopes/for-each.js';
import type { Token } from '../state.js';
import { cancelInstance } from './finish.js';

/** Cancels one branch or item. An inferred join cannot go on without any of its branches, so then the instance ends. */
export function cancelToken(run: Run, token: Token, reason: Message): void {
  const node = run.live.nodeOf(token);
  const inferred = run.live.joinStatesFor(token, nearestJoinsFrom(node)).find(({ join }) => join.inferred);
  if (inferred) {
    const by = run.stamp.by?.name;
    const cause = fact('closed.neededBranchCancelled', { step: node.name, by, join: inferred.join.node.name });
    return cancelInstance(run, cause, by);
  }
  cancelWork(run, { tokens: [token], joinStates: [] }, reason);

  const item = ownItem(run.live, token);
  if (!item) return;
  const joinState = run.live.joinOfList(item.pass);
  const cause = fact('join.itemCancelled', { step: node.name, number: item.scope.index + 1 });
  if (joinState) missBranch(run, joinState, token, 'BRANCH_CANCELLED', cause);
  openNextItem(run, item);
}
