import type { Cursor } from '../../protocol/paging.js';
import { engine } from '../bridge/engine.js';
import { plural } from '../ui/format.js';
import { askToSend } from './send-dialog.js';

/** Offers one file of every copy that has answers not yet sent. */
export async function sendUnsent(): Promise<void> {
  const ids: string[] = [];
  let after: Cursor | undefined;
  do {
    const page = await engine.listInstances({ attention: 'unsent', after });
    ids.push(...page.items.map(({ id }) => id));
    after = page.next;
  } while (after);
  askToSend({
    heading: 'Send the answers',
    paragraphs: [
      `The file holds ${plural(ids.length, 'instance')} and shows every answer so far, with its attachments.`,
      ...(ids.length > 1 ? ['If they have different homes, export each from its own page instead.'] : []),
    ],
    write: (options, onProgress) => engine.exportInstances(ids, options, onProgress),
  });
}
