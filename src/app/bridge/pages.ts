import type { Cursor, Page } from '../../protocol/paging.js';

/** Every item of a list, read a page at a time so that the worker stays free for commands. */
export async function* eachItem<T>(load: (after: Cursor | undefined) => Promise<Page<T>>): AsyncGenerator<T> {
  let after: Cursor | undefined;
  do {
    const page = await load(after);
    yield* page.items;
    after = page.next;
  } while (after);
}
