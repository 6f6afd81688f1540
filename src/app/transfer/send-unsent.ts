import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';
import { plural } from '../ui/format.js';
import { askToSend } from './send-dialog.js';

/** Offers one file of every copy that has answers not yet sent. */
export async function sendUnsent(): Promise<void> {
  const ids: string[] = [];
  for await (const { id } of eachItem((after) => engine.listInstances({ attention: 'unsent', after }))) ids.push(id);
  askToSend({
    heading: 'Send the answers',
    paragraphs: [
      `The file holds ${plural(ids.length, 'instance')} and shows every answer so far, with its attachments.`,
      ...(ids.length > 1 ? ['If they have different homes, export each from its own page instead.'] : []),
    ],
    write: (options, onProgress) => engine.exportInstances(ids, options, onProgress),
  });
}
