// What is being done for a form's fields, such as preparing a photo, and how the last of it failed.
import type { Field } from '../../workflow/fields/field.js';
import { messageOf } from '../ui/errors.js';

interface Listener {
  changed(): void;
  failed(message: string): void;
  working(isWorking: boolean): void;
}

export class SlowWork {
  /** By control id. `owner` is the form's own field that the control lies in. */
  readonly failures = new Map<string, { readonly message: string; readonly owner: Field }>();
  readonly #activities = new Set<{ readonly id: string; readonly activity: string }>();
  readonly #awaited = new Set<Promise<boolean>>();
  readonly #listener: Listener;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  get working(): boolean {
    return this.#awaited.size > 0;
  }

  activityAt(id: string): string | undefined {
    return [...this.#activities].find((task) => task.id === id)?.activity;
  }

  /** Resolves once all but optional work has ended, with whether all of it succeeded. */
  async settled(): Promise<boolean> {
    let succeeded = true;
    while (this.working) if ((await Promise.all(this.#awaited)).includes(false)) succeeded = false;
    return succeeded;
  }

  run(id: string, owner: Field, activity: string, work: () => Promise<void>, optional = false): void {
    const task = { id, activity };
    this.#activities.add(task);
    this.failures.delete(id);
    const done = work()
      .then(
        () => true,
        (error: unknown) => {
          this.failures.set(id, { message: messageOf(error), owner });
          this.#listener.failed(messageOf(error));
          return false;
        },
      )
      .finally(() => {
        this.#activities.delete(task);
        if (this.#awaited.delete(done) && !this.working) this.#listener.working(false);
        this.#listener.changed();
      });
    if (!optional && this.#awaited.add(done).size === 1) this.#listener.working(true);
    this.#listener.changed();
  }
}
