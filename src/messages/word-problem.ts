import { converting } from './en/converting.js';
import { explore } from './en/explore.js';
import { files } from './en/files.js';
import { english } from './en/index.js';
import { previews } from './en/previews.js';
import { problems } from './en/problems.js';
import { type Message, wordWith } from './message.js';

const catalogue = { ...english, ...problems, ...explore, ...files, ...previews, ...converting };

/**
 * Words any message, a workflow's problems and an import's reports included. Their sentences are most of the
 * catalogue and few screens show them, so `word` leaves them out and the app starts without them.
 */
export function wordProblem(message: Message): string {
  return wordWith(catalogue, message);
}
