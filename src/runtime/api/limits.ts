import { fact } from '../../messages/fact.js';
import { nestsDeeper } from '../../workflow/json.js';
import { LIMITS } from '../../workflow/limits.js';
import { HostError } from '../store/failure.js';

/** Characters of JSON. A value is stored in the log, the history and the context, and all must fit in one file. */
const LARGEST_REQUEST = 5_000_000;

/** Refuses a command or a draft whose values are past the limits, before any storage is touched. */
export function checkLimits(request: object): void {
  if (nestsDeeper(request, LIMITS.nesting + 1)) {
    throw new HostError('TOO_LARGE', fact('runtime.nestsTooDeep', { levels: LIMITS.nesting }));
  }
  if (JSON.stringify(request).length > LARGEST_REQUEST) {
    throw new HostError('TOO_LARGE', fact('runtime.valuesTooLarge', { characters: LARGEST_REQUEST }));
  }
}
