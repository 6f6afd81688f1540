import { Signal } from './signal.js';

/** Follow it where time alone changes the screen: "5 minutes ago", or a task that falls overdue. */
export const clock = new Signal(Date.now());

setInterval(() => {
  clock.value = Date.now();
}, 20_000);
