// A clock that runs at the real speed, `clockOffset` milliseconds ahead, in the page and in the engine worker.
// Each function here is sent to the browser as text, so it may use nothing else from this file.
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ENGINE_WORKER } from '../../dist/lib/cli/policy.js';

function shiftDate() {
  const RealDate = Date;
  const now = () => RealDate.now() + globalThis.clockOffset;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, values, subclass) => Reflect.construct(target, values.length ? values : [now()], subclass),
    get: (target, key) => (key === 'now' ? now : target[key]),
  });
}

/** A worker's name is the one thing that it can read before its first statement runs. */
function passOffsetToWorkers() {
  globalThis.Worker = class extends Worker {
    constructor(url, options) {
      super(url, { ...options, name: `${options?.name ?? ''}@${globalThis.clockOffset}` });
    }
  };
}

/** Timeouts come due by the shifted clock, as they would have if the time had really passed. */
function shiftWorkerTimeouts() {
  globalThis.clockOffset = Number(self.name.split('@')[1] ?? 0);
  const [start, stop] = [setTimeout.bind(self), clearTimeout.bind(self)];
  const pending = new Map();
  const arm = (timeout) => (timeout.id = start(timeout.run, timeout.due - Date.now()));
  globalThis.setTimeout = (callback, delay = 0, ...values) => {
    const run = () => pending.delete(id) && callback(...values);
    const timeout = { run, due: Date.now() + delay };
    const id = arm(timeout);
    pending.set(id, timeout);
    return id;
  };
  globalThis.clearTimeout = (id) => {
    stop(pending.get(id)?.id ?? id);
    pending.delete(id);
  };
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException('The time is up.', 'TimeoutError')), delay);
    return controller.signal;
  };
  globalThis.setClockOffset = (offset) => {
    globalThis.clockOffset = offset;
    for (const timeout of pending.values()) {
      stop(timeout.id);
      arm(timeout);
    }
  };
}

const call = (...functions) => functions.map((code) => `(${String(code)})();`).join('');

export const PAGE_CLOCK = call(shiftDate, passOffsetToWorkers);

/** No test tool can run code in a worker ahead of the worker's own, so the clock is put into a copy of its script. */
export async function addWorkerClock(appFolder) {
  const files = await readdir(join(appFolder, 'assets'));
  const script = join(
    appFolder,
    'assets',
    files.find((name) => `assets/${name}`.startsWith(ENGINE_WORKER)),
  );
  await writeFile(script, call(shiftDate, shiftWorkerTimeouts) + (await readFile(script, 'utf8')));
}
