/**
 * Resolves once the work has and the transaction has committed. If the work rejects, the transaction is undone.
 * Dexie's own `transaction` does the same, but also follows every promise in the work to learn which transaction it
 * belongs to. The store's tables know that already.
 *
 * It never asks for the commit early: after `commit()`, Firefox keeps the other writes of a transaction in which one fails.
 */
export async function runToEnd<T>(transaction: IDBTransaction, work: () => Promise<T>): Promise<T> {
  let hasEnded = false;
  const ended = new Promise<void>((resolve, reject) => {
    transaction.addEventListener('complete', () => resolve());
    transaction.addEventListener('abort', () =>
      reject(transaction.error ?? new DOMException('The transaction was aborted.', 'AbortError')),
    );
  }).finally(() => (hasEnded = true));

  async function workOrUndo(): Promise<T> {
    try {
      const value = await work();
      if (hasEnded) throw new Error('The transaction ended early, as its work awaited more than its own requests.');
      return value;
    } catch (error) {
      try {
        transaction.abort();
      } catch {
        // The browser has ended it already.
      }
      throw error;
    }
  }

  const [value] = await Promise.all([workOrUndo(), ended]);
  return value;
}
