import { fact } from '../../messages/fact.js';
import { LIMITS } from '../../workflow/limits.js';
import type { CommandOf } from '../command.js';
import { Refused } from '../refusal.js';
import { acceptValue } from '../run/records.js';
import type { Run } from '../run/run.js';
import { openItem } from '../scopes/for-each.js';
import { parkedToken, stepAndAuthor } from './shared.js';

/** Adds an item to the end of an open list. A share is then of one more. */
export function addItem(run: Run, { visit, item }: CommandOf<'add-item'>): void {
  const { live } = run;
  const token = parkedToken(run, visit);
  const node = live.nodeOf(token);
  const joinState = token.awaits === 'items' ? live.joinOfList(live.insideOf(token)?.id) : undefined;
  const list = joinState?.list;
  if (!joinState || !list) {
    if (node.forEach) throw new Refused('NOT_OPEN', fact('refused.listNotOpen', { step: node.name }));
    throw new Refused('INVALID_COMMAND', fact('refused.noList', { step: node.name }));
  }
  if (list.count >= LIMITS.items)
    throw new Refused('TOO_LARGE', fact('refused.fullList', { step: node.name, limit: LIMITS.items }));

  const added = { index: list.count, value: acceptValue(item) };
  const count = list.count + 1;
  live.replacePass({ ...joinState.pass, scope: { ...list, count, added: [...(list.added ?? []), added.value] } });
  run.reviseJoinState(joinState, { sent: count });
  run.journal.update(token.seq, { items: count });
  const about = stepAndAuthor(run, node);
  run.note('item-added', node, fact('note.itemAdded', { ...about, count }), {
    by: about.by,
    visit: token.seq,
    item: added.value,
  });
  if (node.forEach?.oneAtATime && joinState.awaited > 0) joinState.queue?.push({ list: joinState.pass.id, ...added });
  else openItem(run, joinState.pass, added);
  run.undecided.push(joinState);
}
