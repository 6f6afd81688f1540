// Stops the engine's worker at a chosen moment of its work, so that a fault can strike there.

/**
 * Runs in the worker, and so stands alone. `self.reached` resolves at the moment, which is one of:
 *
 * - `writing`: a transaction has written, and will never commit;
 * - `committing`: a transaction's writes have succeeded, and its commit races with the fault;
 * - `committed`: a transaction has committed, and nobody has been told;
 * - `packing`: a file is half written.
 *
 * The transaction is the first one to write after `skip` others. No later one commits.
 */
export function setTrap({ moment, skip }) {
  let reach;
  self.reached = new Promise((resolve) => (reach = () => resolve()));
  if (moment === 'packing') {
    crypto.subtle.sign = () => new Promise(reach);
    return;
  }

  // Reads without end keep a transaction from committing.
  function stall(store, onStalled, reads = 0) {
    if (reads === 10) onStalled?.();
    store.count(0).onsuccess = () => stall(store, onStalled, reads + 1);
  }

  function silenceUnlessUndone(transaction) {
    for (const speaker of [self, BroadcastChannel.prototype]) {
      const speak = Reflect.get(speaker, 'postMessage');
      speaker.postMessage = () => undefined;
      transaction.addEventListener('abort', () => (speaker.postMessage = speak));
    }
  }

  /** For each transaction that writes: how many of its writes have yet to succeed. */
  const unfinished = new WeakMap();
  const begun = new WeakSet();
  let trapped;

  function onFirstWrite(store) {
    if (trapped) return stall(store);
    if (skip-- > 0) return;
    trapped = store.transaction;
    // A transaction that wrote ahead from a stale cache is undone, so the moment must come in the next.
    trapped.addEventListener('abort', () => (trapped = undefined));
    trapped.addEventListener('complete', reach);
    if (moment === 'writing') stall(store, reach);
    if (moment === 'committed') silenceUnlessUndone(trapped);
  }

  // A write may be sent while its transaction still waits for another. Only its success shows whose turn it is.
  function onWritten(store) {
    const { transaction } = store;
    if (!begun.has(transaction)) onFirstWrite(store);
    begun.add(transaction);
    unfinished.set(transaction, unfinished.get(transaction) - 1);
    if (moment === 'committing' && transaction === trapped && unfinished.get(transaction) === 0) reach();
  }

  for (const method of ['add', 'put', 'delete']) {
    const write = IDBObjectStore.prototype[method];
    IDBObjectStore.prototype[method] = function (...row) {
      const request = write.apply(this, row);
      unfinished.set(this.transaction, (unfinished.get(this.transaction) ?? 0) + 1);
      request.addEventListener('success', () => onWritten(this));
      return request;
    };
  }
}
