import type { ReactiveController } from 'lit';
import type { Topic } from '../../protocol/change.js';
import type { ControllerHost } from '../context.js';
import { wantedLanguages } from './in-language.js';

export interface LiveQuery<A, T> {
  /** It loads again after a commit, in any tab, to one of these. */
  readonly topics: readonly Topic[];
  /** Read before each render, and compared as JSON. It loads again when they differ. */
  readonly args?: () => A;
  readonly load: (args: A) => Promise<T>;
}

/** Keeps a query's answer fresh for as long as its element is connected. */
export class Live<T, A = undefined> implements ReactiveController {
  /** The latest answer. It stays while the next one loads, so a list does not flicker. */
  value: T | undefined;
  error: Error | undefined;
  /** The present arguments have no answer yet, so `value` is absent or belongs to earlier ones. */
  loading = true;

  readonly #host: ControllerHost;
  readonly #query: LiveQuery<A | undefined, T>;
  #unsubscribe: (() => void) | undefined;
  #run: { readonly key: string; readonly args: A | undefined; busy: boolean; stale: boolean } | undefined;

  constructor(host: ControllerHost, query: LiveQuery<A, T>);
  constructor(host: ControllerHost, query: LiveQuery<A | undefined, T>) {
    this.#host = host;
    this.#query = query;
    host.addController(this);
  }

  hostConnected(): void {
    this.#unsubscribe = this.#host.app.subscribe(({ topics }) => {
      if (topics.some((topic) => this.#query.topics.includes(topic))) void this.refresh();
    });
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#unsubscribe?.();
    this.#unsubscribe = undefined;
    this.#run = undefined;
  }

  hostUpdate(): void {
    if (!this.#unsubscribe) return;
    const args = this.#query.args?.();
    const key = JSON.stringify([args, wantedLanguages()]);
    if (key === this.#run?.key) return;
    this.#run = { key, args, busy: false, stale: false };
    this.loading = true;
    this.error = undefined;
    void this.refresh();
  }

  /** Changes that come during a load are covered by one more load, however many they are. */
  async refresh(): Promise<void> {
    const run = this.#run;
    if (!run) return;
    run.stale = true;
    if (run.busy) return;
    run.busy = true;
    while (run.stale) {
      run.stale = false;
      const [outcome] = await Promise.allSettled([this.#query.load(run.args)]);
      if (run !== this.#run) return;
      if (outcome.status === 'fulfilled') this.value = outcome.value;
      else if (this.loading) this.value = undefined;
      this.error = outcome.status === 'rejected' ? (outcome.reason as Error) : undefined;
      this.loading = false;
      this.#host.requestUpdate();
    }
    run.busy = false;
  }
}
