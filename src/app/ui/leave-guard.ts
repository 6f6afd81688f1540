import type { ReactiveControllerHost } from 'lit';

/** How a screen holds on to work that would go with it. */
export interface LeaveGuard {
  /** Whether leaving at this moment would lose something. */
  unsaved(): boolean;
  /** Saves the work or, failing that, asks the person. The screen stays until this resolves, and for good on false. */
  mayLeave(): Promise<boolean>;
}

const guards = new Set<LeaveGuard>();

/** Guards links, `navigate`, Back, reloading and closing the tab, for as long as the host is in the page. */
export function guardLeaving(host: ReactiveControllerHost, guard: LeaveGuard): void {
  host.addController({ hostConnected: () => guards.add(guard), hostDisconnected: () => guards.delete(guard) });
}

export const hasUnsavedWork = (): boolean => [...guards].some((guard) => guard.unsaved());

let asking: Promise<boolean> | undefined;

async function askGuards(): Promise<boolean> {
  for (const guard of guards) if (guard.unsaved() && !(await guard.mayLeave())) return false;
  return true;
}

/** A second attempt to leave shares the answer of the one that is under way. */
export function mayLeave(): Promise<boolean> {
  asking ??= askGuards().finally(() => {
    asking = undefined;
  });
  return asking;
}

addEventListener('beforeunload', (event) => {
  if (hasUnsavedWork()) event.preventDefault();
});
