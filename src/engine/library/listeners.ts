import { word } from '../../messages/word.js';
import { copyJson } from '../../workflow/json.js';
import type { Happening } from '../run/host.js';
import { type Instance, wordError } from './english.js';
import type { Listener } from './options.js';
import { edgeOutside, nodeOutside } from './outside.js';

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === 'object' && value !== null && 'then' in value && typeof value.then === 'function';
}

function tell(listener: Listener, instance: Instance, happening: Happening): unknown {
  switch (happening.type) {
    case 'started':
      return listener.onWorkflowStarted?.(instance);
    case 'entered':
      return listener.onNodeEntered?.(instance, nodeOutside(happening.node));
    case 'finished':
      return listener.onNodeCompleted?.(instance, nodeOutside(happening.node), {
        status: 'completed',
        output: copyJson(happening.output),
      });
    case 'followed':
      return listener.onEdgeFollowed?.(instance, edgeOutside(happening.edge));
    case 'completed':
      return listener.onWorkflowCompleted?.(instance);
    case 'failed':
      return listener.onWorkflowFailed?.(
        instance,
        new Error(word(happening.reason), { cause: happening.error && wordError(happening.error) }),
      );
    case 'cancelled':
      return listener.onWorkflowCancelled?.(instance);
  }
}

export function notify(listeners: readonly Listener[], instance: Instance, happening: Happening): void {
  for (const listener of listeners) {
    try {
      const returned = tell(listener, instance, happening);
      if (isThenable(returned)) returned.then(undefined, () => undefined);
    } catch {
      // A listener only watches: what it throws or rejects with reaches neither the instance nor the caller.
    }
  }
}
