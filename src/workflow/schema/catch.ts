import { fieldList } from '../fields/declaration.js';
import { EVENT_ROOTS, expression, groupNames } from './expressions.js';
import { listOf, type ObjectOf, object, optional, type Shape } from './shape.js';
import { filledText, flag } from './values.js';

const MEMBERS = {
  /** The words on a button that a person presses. */
  button: optional('INVALID_CATCH_BUTTON', filledText),
  /** For a button: its form. The answers go to the context. */
  outputs: optional('INVALID_OUTPUTS_TYPE', fieldList('INVALID_OUTPUT_DEFINITION')),
  /** For a button: who may press it, as group names or an expression. Anyone by default. */
  candidateGroups: optional('INVALID_CATCH_GROUPS', groupNames),
  /** The type of an event. */
  event: optional('INVALID_CATCH_EVENT', filledText),
  /** For an event: conditions over context and event that must all hold. */
  match: optional('INVALID_CATCH_MATCH', listOf(expression('match', { roots: EVENT_ROOTS, gives: 'truth' }), 'texts')),
  /** The code that an end raises, or * for any error. */
  error: optional('INVALID_CATCH_ERROR', filledText),
  /** For a button or an event: sends a branch each time, while the step stays open. */
  keepOpen: optional('INVALID_KEEP_OPEN', flag),
};

/** What makes a token take a catch edge. It has just one of `button`, `event` and `error`. */
export interface Catch extends ObjectOf<typeof MEMBERS> {}

export const catchShape: Shape<Catch> = object(MEMBERS);
