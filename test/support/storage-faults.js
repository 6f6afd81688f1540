/**
 * Makes IndexedDB fail inside a worker, in the ways that browsers have. `settings.fault` says how:
 *
 * - `{ kind: 'full', after }`: a transaction's write is refused for lack of space once `after` have passed;
 * - `{ kind: 'full-at-commit' }`: the writes pass, and the transaction aborts with the quota error inside;
 * - `{ kind: 'over-quota' }`: as in Chromium, a transaction is refused unless it does nothing but delete;
 * - `{ kind: 'spoil' }`: a Blob in a row comes back empty, and so do bytes that are saved a second time;
 * - `{ kind: 'disconnect', times }`: the connection is found closed, that many times;
 * - `{ kind: 'die-before-commit' }`, `{ kind: 'die-after-commit' }`: the worker ends around a logged command;
 * - `{ kind: 'hang' }`: the worker stays alive and says nothing more after a logged command;
 * - `{ kind: 'freeze' }`: the worker runs nothing more, and keeps its connection and locks.
 */
export function injectFaults(settings) {
  self.addEventListener('message', () => {
    if (settings.fault?.kind !== 'freeze') return;
    // An empty transaction over every table ends only after the worker's own have.
    indexedDB.open(settings.name).onsuccess = ({ target: { result: db } }) => {
      db.transaction([...db.objectStoreNames], 'readwrite').oncomplete = () => {
        for (;;);
      };
    };
  });

  const transaction = Reflect.get(IDBDatabase.prototype, 'transaction');
  IDBDatabase.prototype.transaction = function (...args) {
    if (settings.fault?.kind === 'disconnect' && settings.fault.times-- > 0) this.close();
    return transaction.apply(this, args);
  };

  const written = new WeakMap();
  for (const method of ['add', 'put', 'delete']) {
    const write = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...args) {
      const { fault } = settings;
      const before = written.get(this.transaction) ?? 0;
      written.set(this.transaction, before + 1);
      if (fault?.kind === 'full' && before >= fault.after) throw quotaError();
      if (fault?.kind === 'over-quota' && method !== 'delete') throw quotaError();
      if (fault?.kind === 'spoil' && method !== 'delete') args[0] = spoilt(args[0]);
      const request = write.apply(this, args);
      if (this.name === 'log') AT_COMMAND[fault?.kind]?.(this.transaction, request);
      return request;
    };
  }
}

const quotaError = () => new DOMException('The quota has been exceeded.', 'QuotaExceededError');

const saved = new Set();

function spoilt(value) {
  if (value instanceof Blob) return new Blob();
  if (value instanceof Uint8Array) return saved.has(value.join()) ? new Uint8Array() : saved.add(value.join()) && value;
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoilt(member)]));
}

function fallSilent() {
  self.postMessage = () => undefined;
  BroadcastChannel.prototype.postMessage = () => undefined;
}

function die() {
  fallSilent();
  self.close();
}

const AT_COMMAND = {
  'full-at-commit'(transaction, request) {
    request.addEventListener('success', () => {
      Object.defineProperty(transaction, 'error', { value: quotaError() });
      transaction.abort();
    });
  },
  'die-before-commit'(transaction) {
    transaction.abort();
    die();
  },
  'die-after-commit'(transaction) {
    fallSilent();
    transaction.addEventListener('complete', die);
  },
  hang: fallSilent,
};
