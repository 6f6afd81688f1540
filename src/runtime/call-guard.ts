// What a worker's boundary does for the app, for a caller that shares the runtime's thread.
import { fact } from '../messages/fact.js';
import { causeOf } from '../messages/message.js';
import { EngineError } from './engine-error.js';
import { HostError, toFailure } from './store/failure.js';

type Method = (...args: unknown[]) => Promise<unknown>;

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
export class CallGuard {
  readonly #calls = new Set<Promise<unknown>>();
  #isDraining = false;

  /** Every member of `methods` must be a function that returns a promise. */
  wrap<T extends object>(methods: T): T {
    const guarded = (Object.entries(methods) as [string, Method][]).map(([name, method]) => [
      name,
      (...args: unknown[]) => {
        const call = this.#call(method, args).finally(() => this.#calls.delete(call));
        this.#calls.add(call);
        return call;
      },
    ]);
    return Object.fromEntries(guarded) as T;
  }

  /** Refuses any more calls, and resolves when those that have begun are over. */
  async drain(): Promise<void> {
    this.#isDraining = true;
    await Promise.allSettled(this.#calls);
  }

  async #call(method: Method, args: readonly unknown[]): Promise<unknown> {
    try {
      if (this.#isDraining) throw new HostError('UNAVAILABLE', fact('runtime.closed'));
      return structuredClone(await method(...args.map(copyArgument)));
    } catch (error) {
      throw new EngineError(toFailure(error), error instanceof HostError ? {} : { cause: error });
    }
  }
}
