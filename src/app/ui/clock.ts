import { Signal } from './signal.js';

/** It ticks only while someone listens, so a page that shows no screen has no timer. */
class Clock extends Signal<number> {
  override subscribe(listener: () => void): () => void {
    const stop = super.subscribe(listener);
    if (listeners++ === 0) {
      timer = setInterval(tick, 20_000);
      // The person may be back from setting the clock.
      document.addEventListener('visibilitychange', tick);
      tick();
    }
    return () => {
      stop();
      if (--listeners > 0) return;
      clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }
}

let listeners = 0;
let timer: ReturnType<typeof setInterval> | undefined;

/** Follow it where time alone changes the screen: "5 minutes ago", or a task that falls overdue. */
export const clock = new Clock(Date.now());

function tick(): void {
  clock.value = Date.now();
}
