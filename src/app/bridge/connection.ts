import { proxy, type Remote, wrap } from 'comlink';
import type { Endpoint, Greeting, Reply } from '../../protocol/api.js';

const BEATS = 10;

/**
 * One worker's life. Comlink neither times out nor notices a dead worker, so here a worker that
 * fails to load, dies or misses a deadline is ended, and all its calls settle with undefined.
 */
export class Connection {
  /** Undefined if the worker was lost before it answered. */
  readonly greeting: Promise<Greeting | undefined>;
  readonly #worker: Worker;
  readonly #remote: Remote<Endpoint>;
  readonly #life = new AbortController();

  constructor(worker: Worker, patience: number) {
    this.#worker = worker;
    this.#remote = wrap<Endpoint>(worker);
    // A script that cannot be fetched gives a bare Event; an ErrorEvent after the greeting is survivable.
    const end = () => this.end();
    worker.addEventListener('error', end);
    this.greeting = this.#within(patience, () => this.#remote.greet(document.baseURI));
    void this.greeting.then((greeting) => {
      worker.removeEventListener('error', end);
      if (greeting) navigator.locks.request(greeting.lifeline, { signal: this.ended }, end).catch(end);
    }, end);
  }

  get ended(): AbortSignal {
    return this.#life.signal;
  }

  /** A function among the arguments reports progress, and each report renews the deadline. */
  async call(method: string, args: readonly unknown[], patience: number): Promise<Reply | undefined> {
    if (!(await this.greeting)) return undefined;
    return this.#within<Reply>(patience, (renew) => {
      const sendable = args.map((arg) =>
        typeof arg === 'function'
          ? proxy((...report: unknown[]): unknown => {
              renew();
              return Reflect.apply(arg, undefined, report);
            })
          : arg,
      );
      return this.#remote.call(method, ...sendable);
    });
  }

  end(): void {
    this.#worker.terminate();
    this.#life.abort();
  }

  async #within<T>(patience: number, work: (renew: () => void) => Promise<T>): Promise<T | undefined> {
    if (this.ended.aborted) return undefined;
    // Counting beats, and not the clock, keeps time spent frozen or asleep out of the deadline.
    let beats = 0;
    const watch = setInterval(() => {
      if (++beats >= BEATS) this.end();
    }, patience / BEATS);
    const renew = () => {
      beats = 0;
    };
    // An upgrade of the database takes as long as the database is large, and starts afresh if it is cut short.
    const listen = ({ data }: MessageEvent) => data === 'upgrading' && renew();
    this.#worker.addEventListener('message', listen);
    let giveUp = () => {};
    try {
      return await new Promise((resolve, reject) => {
        giveUp = () => resolve(undefined);
        this.ended.addEventListener('abort', giveUp);
        work(renew).then(resolve, reject);
      });
    } finally {
      clearInterval(watch);
      this.#worker.removeEventListener('message', listen);
      this.ended.removeEventListener('abort', giveUp);
    }
  }
}
