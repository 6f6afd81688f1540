const PATIENCE_MS = 20_000;

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/**
 * Looks once a frame until `look` returns something truthy, and returns that. `look` may be asynchronous.
 * For state that arrives from another thread; await `updateComplete` or `nextEvent` where there is one.
 */
export async function waitFor(look, what = String(look)) {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    const found = await look();
    if (found) return found;
    await nextFrame();
  }
  throw new Error(`Gave up waiting for ${what}`);
}
