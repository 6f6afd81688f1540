import type { ReactiveControllerHost } from 'lit';

/** How a screen holds on to work that would go with it. */
export interface LeaveGuard {
  /** Whether leaving at this moment would lose something. */
  unsaved(): boolean;
  /** Saves the work or, failing that, asks the person. The screen stays until this resolves, and for good on false. */
  mayLeave(): Promise<boolean>;
}

/** The guards of the screens that are open in one host. */
export class LeaveGuards {
  readonly #guards = new Set<LeaveGuard>();
  #asking: Promise<boolean> | undefined;
  /** The person has agreed to leave the open screen, so the browser need not ask again. */
  #hasAgreed = false;

  /** Returns the function that takes the guard away. */
  add(guard: LeaveGuard): () => void {
    const warn = (event: Event) => !this.#hasAgreed && guard.unsaved() && event.preventDefault();
    this.#hasAgreed = false;
    this.#guards.add(guard);
    addEventListener('beforeunload', warn);
    return () => {
      this.#guards.delete(guard);
      removeEventListener('beforeunload', warn);
    };
  }

  hasUnsavedWork(): boolean {
    return [...this.#guards].some((guard) => guard.unsaved());
  }

  /** A second attempt to leave shares the answer of the one that is under way. */
  mayLeave(): Promise<boolean> {
    this.#asking ??= this.#askEach().finally(() => {
      this.#asking = undefined;
    });
    return this.#asking;
  }

  /** Asks before the app reloads its own page. iOS never fires `beforeunload`, so the browser would not. */
  async askThen(reload: () => void): Promise<void> {
    this.#hasAgreed = await this.mayLeave();
    if (this.#hasAgreed) reload();
  }

  async #askEach(): Promise<boolean> {
    for (const guard of this.#guards) if (guard.unsaved() && !(await guard.mayLeave())) return false;
    return true;
  }
}

/** Guards links, `navigate`, Back, reloading and closing the tab, for as long as the element is in the page. */
export function guardLeaving(
  element: ReactiveControllerHost & { readonly app: { readonly guards: LeaveGuards } },
  guard: LeaveGuard,
): void {
  let remove: (() => void) | undefined;
  element.addController({
    hostConnected: () => (remove = element.app.guards.add(guard)),
    hostDisconnected: () => remove?.(),
  });
}
