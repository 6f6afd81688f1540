// A for-each step: one token for the whole, and inside it a list with one token for each item.
import { evaluateExpression } from '../../expression/index.js';
import { isList, isObject, type Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import type { GraphNode, Items } from '../../workflow/graph/graph.js';
import { LIMITS } from '../../workflow/limits.js';
import { spendTransition } from '../flow/budget.js';
import { failure, raiseError } from '../flow/errors.js';
import { scopeAt } from '../flow/passes.js';
import { openVisit } from '../flow/visit.js';
import { arriveAsItem } from '../joins/arrive.js';
import { FactError } from '../refusal.js';
import { deriveId, Slot } from '../run/ids.js';
import type { MovingToken } from '../run/moving-token.js';
import { acceptValue } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Item, ItemScope, Pass } from '../state.js';
import type { Attempted } from '../steps/values.js';
import { startJoinClockAtDate } from '../time/join-clock.js';
import type { ScopePass } from './around.js';
import { openScope } from './open.js';

export function beginForEach(
  run: Run,
  token: MovingToken,
  node: GraphNode,
  { list: expression, as, oneAtATime }: Items,
): void {
  const items = readList(run, token, node, expression);
  if (items.error) return raiseError(run, token, 'enter', items.error);
  const count = items.value.length;
  run.journal.update(token.seq, { items: count });
  const list = openScope(run, token, { kind: 'list', visit: token.id, seq: token.seq, as, count });
  const id = deriveId(list.id, node.id, Slot.join);
  const joinState = run.live.addJoinState({ id, nodeId: node.id, pass: list.id, sent: count });
  joinState.fromCopy = token.out === true;
  startJoinClockAtDate(run, joinState, () => scopeAt(run, token));
  run.undecided.push(joinState);
  for (const [index, value] of items.value.entries()) {
    if (oneAtATime && index > 0) joinState.queue?.push({ list: list.id, index, value });
    else openItem(run, list, { index, value }, token.out);
  }
}

function readList(run: Run, token: MovingToken, node: GraphNode, expression: string): Attempted<readonly Json[]> {
  try {
    const list = evaluateExpression(expression, scopeAt(run, token)) ?? [];
    if (!isList(list))
      throw new FactError(
        fact('error.noList', { value: isObject(list) ? undefined : JSON.stringify(list).slice(0, 80) }),
      );
    if (list.length > LIMITS.items)
      throw new FactError(fact('error.longList', { count: list.length, limit: LIMITS.items }));
    return { value: list.map(acceptValue) };
  } catch (cause) {
    const what = fact('error.items', { step: node.name, expression, cause: causeOf(cause) });
    return { error: failure(node, 'INPUT_RESOLUTION', what, { field: 'forEach.in', expression, cause }) };
  }
}

/** An item is known by its position, so equal items are different branches. */
export function openItem(run: Run, list: Pass, { index, value }: Item, out?: true): void {
  if (!spendTransition(run)) return;
  const { nodeId } = list;
  const visit = deriveId(list.id, '', index);
  const id = deriveId(visit, '', Slot.item);
  const branchId = `${list.branchId}.i${index}`;
  const scope: ItemScope = { kind: 'item', visit, seq: run.journal.length, index, value };
  run.live.addPass({ id, nodeId, branchId, pass: list.id, scope });
  const move = { id: visit, place: { pass: id }, branchId, from: [list.scope?.seq ?? 0], out };
  run.jobs.push({ next: 'begin', token: openVisit(run, run.live.nodeOf(list), move) });
}

/** Opens the item that waited for this one to be done or cancelled. */
export function openNextItem(run: Run, item: ScopePass<ItemScope>, out?: true): void {
  const list = run.live.passOf(item);
  const next = list && run.live.queues.get(list.id)?.shift();
  if (list && next) openItem(run, list, next, out);
}

/** An item follows no edges. It goes to the join of its list. */
export function finishItem(run: Run, token: MovingToken, item: ScopePass<ItemScope>): void {
  arriveAsItem(run, token, item);
  openNextItem(run, item, token.out);
}
