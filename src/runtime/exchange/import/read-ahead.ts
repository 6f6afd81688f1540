/** Begins to make each item while the caller works on the one before, so that checks run while the database writes. */
export async function* readAhead<T>(items: AsyncIterator<T>): AsyncGenerator<T> {
  for (let next = await items.next(); !next.done; ) {
    const coming = items.next();
    // A failure is reported when its item is due, and not at all if the caller has stopped by then.
    coming.catch(() => undefined);
    yield next.value;
    next = await coming;
  }
}
