import { english } from './en/index.js';
import { type Message, wordWith } from './message.js';

/** Puts a message into words. The engine's worker never calls this, so that it need not load the catalogue. */
export function word(message: Message): string {
  return wordWith(english, message);
}
