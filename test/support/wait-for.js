import { polling } from './poll.js';

export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

export const nextEvent = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/**
 * Looks once a frame until `look` returns something truthy, and returns that. `look` may be asynchronous.
 * For state that arrives from another thread; await `updateComplete` or `nextEvent` where there is one.
 */
export const waitFor = polling(nextFrame, 20_000);
