import type { ReactiveController, ReactiveControllerHost } from 'lit';

/** A value that elements can follow. */
export class Signal<T> {
  readonly #listeners = new Set<() => void>();
  #value: T;

  constructor(value: T) {
    this.#value = value;
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Renders the host again on every change, for as long as it is in the page. */
  follow(host: ReactiveControllerHost): this {
    let stop: (() => void) | undefined;
    const controller: ReactiveController = {
      hostConnected: () => {
        stop = this.subscribe(() => host.requestUpdate());
        host.requestUpdate();
      },
      hostDisconnected: () => stop?.(),
    };
    host.addController(controller);
    return this;
  }
}
