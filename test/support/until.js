import { setImmediate } from 'node:timers/promises';

const PATIENCE_MS = 60_000;

/** `waitFor` for journeys: asks the browser again until `look` returns something truthy. Prefer a locator's wait. */
export async function until(look, what = String(look)) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const found = await look();
    if (found) return found;
    await setImmediate();
  }
  throw new Error(`Gave up waiting for ${what}`);
}
