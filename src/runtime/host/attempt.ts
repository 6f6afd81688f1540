// One attempt at an outward action.
import type { ActionResult } from '../../engine/command.js';
import { messageOf } from '../../engine/refusal.js';
import type { Field } from '../../workflow/fields/field.js';
import { ActionError, type Done, type Job, TIMEOUT } from '../actions/action.js';
import { ACTIONS } from '../actions/registry.js';
import { isReachable, sendTo } from '../actions/send.js';
import type { EffectRow } from '../store/schema.js';

export interface Attempted {
  readonly result: ActionResult;
  readonly notice?: Done['notice'];
}

export function timeoutOf({ actionType, inputs }: EffectRow): number {
  return ACTIONS.get(actionType)?.timeoutOf?.(inputs) ?? TIMEOUT.usual;
}

/** Gives `unreachable` if the network leads nowhere. That is no fault of the request, and uses no attempt. */
export async function attempt(row: EffectRow, fields: readonly Field[]): Promise<Attempted | 'unreachable'> {
  const { actionType, inputs, outputs, visit, key = visit, origin } = row;
  const timeout = timeoutOf(row);
  const signal = AbortSignal.timeout(timeout);
  let hasReply = false;
  const send = sendTo(origin, key, signal, () => {
    hasReply = true;
  });
  const job: Job = { inputs, outputs, fields, key, signal, send };
  try {
    const action = ACTIONS.get(actionType);
    if (!action) throw new ActionError(`This version of the app has no “${actionType}” action.`);
    const late = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
    const { output, notice } = await Promise.race([action.run(job), late]);
    return { result: { status: 'completed', output }, notice };
  } catch (cause) {
    if (cause instanceof ActionError) return { result: { status: 'failed', error: cause.message, ...cause.advice } };
    const error = signal.aborted ? `There was no reply within ${timeout / 1000} seconds.` : messageOf(cause);
    const leadsNowhere = origin !== '' && !hasReply && !(navigator.onLine && (await isReachable(origin)));
    return leadsNowhere ? 'unreachable' : { result: { status: 'failed', error } };
  }
}
