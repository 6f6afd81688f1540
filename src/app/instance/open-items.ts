// Which item an open step belongs to.
import { itemOf } from '../../engine/scope-queries.js';
import type { Token } from '../../engine/state.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { itemWords } from './item-words.js';
import type { InstanceView } from './view.js';

export interface OpenItem {
  /** "Item 3: Loose rail". */
  readonly name: string;
  /** The token is the item itself, and not a step inside it. */
  readonly isWhole: boolean;
}

export function openItemOf(view: InstanceView, token: Token): OpenItem | undefined {
  const item = view.detail.state.containers && itemOf(view.detail.state, token);
  const step = item && view.tokens.get(item.visit)?.nodeId;
  return item && step !== undefined ? { name: itemWords(view, step, item), isWhole: step === token.nodeId } : undefined;
}

/** The step's name, with its item if it has one. */
export function openName(view: InstanceView, token: Token): string {
  const [step, item] = [view.nameOf(token.nodeId), openItemOf(view, token)];
  return item ? ITEM_WORDS.ofItem(step, item.name) : step;
}
