import { english } from './en/index.js';
import { problems } from './en/problems.js';
import { type Message, wordWith } from './message.js';

const catalogue = { ...english, ...problems };

/**
 * Words any message, a workflow's problems included. Their sentences are half of the catalogue and few screens show
 * them, so `word` leaves them out and the app starts without them.
 */
export function wordProblem(message: Message): string {
  return wordWith(catalogue, message);
}
