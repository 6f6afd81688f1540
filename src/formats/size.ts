import { fact } from '../messages/fact.js';
import { FileError } from '../snapshot/file-error.js';

/** No reader takes more than this, so a larger file need not be loaded. */
const MOST_MEGABYTES = 10;

export function checkSourceSize(bytes: number): void {
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    throw new FileError('TOO_LARGE', fact('convert.tooLarge', { megabytes: MOST_MEGABYTES }));
  }
}
