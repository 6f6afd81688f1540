import { Signal } from './signal.js';

/** Follow it where time alone changes the screen: "5 minutes ago", or a task that falls overdue. */
export const clock = new Signal(Date.now());

function tick(): void {
  clock.value = Date.now();
}

setInterval(tick, 20_000);
// The person may be back from setting the clock.
document.addEventListener('visibilitychange', tick);
