import { joinSettings } from '../join-kinds.js';
import { expression } from './expressions.js';
import { hinted, type ObjectOf, object, optional, required, type Shape } from './shape.js';
import { flag, text } from './values.js';

const MEMBERS = {
  /** An expression that gives a list. It is read once, when the step begins, and null is an empty list. */
  in: required('INVALID_FOR_EACH_LIST', expression('forEach', { gives: 'list' })),
  /** What expressions call an item, as in each.member; item by default. */
  as: optional('INVALID_FOR_EACH_NAME', hinted(text, { examples: ['member', 'finding'] })),
  /** The next item opens when the one before is done or cancelled. */
  oneAtATime: optional('INVALID_FOR_EACH_FLAG', flag),
  /** Nobody answers two items of one visit. */
  distinct: optional('INVALID_FOR_EACH_FLAG', flag),
  /** The context key that gets, when the step is done, the list of the items that an operator added. */
  addedKey: optional('INVALID_FOR_EACH_NAME', text),
  /** When the step is done, and what gets out of its items. Any waiting join; wait_all by default. */
  join: optional('INVALID_FOR_EACH_JOIN', joinSettings),
};

export interface ForEach extends ObjectOf<typeof MEMBERS> {}

export const forEach: Shape<ForEach> = object(MEMBERS);
