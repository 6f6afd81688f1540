// An imported form can pick from a file that it does not hold. The id of that list says which file is meant.
import { fold } from '../../expression/fold.js';

const plain = (name: string) =>
  (
    fold(name)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .join('-')
    .slice(0, 150);

/** `mark` keeps the lists of unrelated forms apart. */
export const idOfAwaitedList = (name: string, mark: string) => `file:${mark}:${plain(name)}`;

/** Whether the id waits for the file, or the list, of that name. */
export const awaits = (id: string, name: string) => id.startsWith('file:') && id.endsWith(`:${plain(name)}`);
