// What a worker's boundary does for the app, for a caller that shares the runtime's thread.
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import type { Api } from '../protocol/api.js';
import { EngineError } from './engine-error.js';
import { HostError, toFailure } from './store/failure.js';

type Method = (...args: unknown[]) => Promise<unknown>;

export interface GuardedApi {
  readonly api: Api;
  /** Refuses any more calls, and resolves when those that have begun are over. */
  drain(): Promise<void>;
}

/** Files cannot change, and a function reports progress, so neither is copied. */
function copyArgument(value: unknown): unknown {
  if (typeof value === 'function' || value instanceof Blob) return value;
  if (Array.isArray(value) && value.some((item) => item instanceof Blob)) return value.map(copyArgument);
  try {
    return structuredClone(value);
  } catch (error) {
    throw new HostError('INVALID_COMMAND', fact('runtime.notData', { cause: causeOf(error) }));
  }
}

/**
 * Copies every argument and result, so that a caller who changes one cannot change what the runtime has cached,
 * and turns every failure into an `EngineError`.
 */
export function guardApi(inner: Api): GuardedApi {
  const calls = new Set<Promise<unknown>>();
  let isDraining = false;

  async function call(method: Method, args: readonly unknown[]): Promise<unknown> {
    try {
      if (isDraining) throw new HostError('UNAVAILABLE', fact('runtime.closed'));
      return structuredClone(await method(...args.map(copyArgument)));
    } catch (error) {
      throw new EngineError(toFailure(error), error instanceof HostError ? {} : { cause: error });
    }
  }

  const guard =
    (method: Method): Method =>
    (...args) => {
      const calling = call(method, args).finally(() => calls.delete(calling));
      calls.add(calling);
      return calling;
    };

  const methods = Object.entries(inner) as [string, Method][];
  return {
    api: Object.fromEntries(methods.map(([name, method]) => [name, guard(method)])) as Record<keyof Api, Method> as Api,
    async drain() {
      isDraining = true;
      await Promise.allSettled(calls);
    },
  };
}
