import { object, optional } from '../schema/shape.js';
import { anything, filledText, flag } from '../schema/values.js';
import { COMMON_MEMBERS, nodeType } from './descriptor.js';

export const end = nodeType({
  config: object({
    ...COMMON_MEMBERS,
    /** Names how the instance ended. The engine does nothing with it. */
    outcome: optional('INVALID_NODE_CONFIG', anything),
    /** Closes all other work first. */
    terminate: optional('INVALID_TERMINATE', flag),
    /** Raises this code, for a catch edge of a subflow around it. */
    error: optional('INVALID_END_ERROR', filledText),
    /** Whether ending here is a good result. If absent, it is neither. */
    good: optional('INVALID_END_GOOD', flag),
  }),
  waits: false,
  isAutomatic: false,
});
