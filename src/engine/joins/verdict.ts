import type { Firing } from '../history.js';
import type { Gate, Live } from '../run/live.js';

export type Verdict =
  | { readonly does: 'wait' }
  | { readonly does: 'close' }
  | { readonly does: 'fire'; readonly result: Firing['result'] }
  | { readonly does: 'stop'; readonly code: string; readonly message: string };

/** One kind of join: what it does, given what has arrived and what is on its way. It changes nothing. */
export type Rule = (gate: Gate, live: Live) => Verdict;
