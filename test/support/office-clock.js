// Loaded ahead of `anabranch keep`, so that a test can move its clock. Timeouts then come due as if the time had passed.
const [realNow, start, stop] = [Date.now, setTimeout, clearTimeout];
const pending = new Map();
let offset = 0;

Date.now = () => realNow() + offset;

globalThis.setTimeout = (callback, delay = 0, ...values) => {
  const run = () => pending.delete(timeout) && callback(...values);
  const timeout = start(() => (pending.delete(timeout), callback(...values)), delay);
  pending.set(timeout, { run, due: Date.now() + delay });
  return timeout;
};

globalThis.clearTimeout = (timeout) => {
  pending.delete(timeout);
  stop(timeout);
};

process.on('message', (milliseconds) => {
  offset += milliseconds;
  for (const [timeout, { run, due }] of pending) {
    if (due > Date.now()) continue;
    stop(timeout);
    run();
  }
});
