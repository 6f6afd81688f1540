import type { Message } from '../../messages/message.js';

/** `word` for the files that the app starts with. The catalogue is large, and the first screen seldom needs it. */
export async function loadWord(): Promise<(message: Message) => string> {
  return (await import('../../messages/word.js')).word;
}
