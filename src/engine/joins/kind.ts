import type { Message } from '../../messages/message.js';
import type { Firing } from '../history.js';
import { JoinState, Live } from '../run/live.js';

export type JoinDecision =
  | { readonly does: 'wait' }
  | { readonly does: 'close' }
  | { readonly does: 'fire'; readonly result: Firing['result'] }
  | { readonly does: 'stop'; readonly code: string; readonly message: Message };

/** All that the engine knows of one kind of waiting join. */
export interface JoinBehaviour {
  /** What it does, given what has arrived and what is on its way. It changes nothing. */
  decide(joinState: JoinState, live: Live): JoinDecision;
  /** How many branches it needs, if it has a number and that is known yet. */
  needed?(joinState: JoinState): number | undefined;
  /** Its `condition` is tested on each branch, and only those that meet it count. */
  readonly takesVotes?: true;
  /** A path that will not deliver is an incident. */
  readonly needsEveryPath?: true;
}
