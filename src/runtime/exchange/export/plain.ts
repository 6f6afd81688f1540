// Files in formats that Apitomy Flow shares.
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ExportedFile } from '../../../protocol/exchange.js';
import { beyondApitomy, toApitomy } from '../../../snapshot/apitomy.js';
import type { Edition } from '../../../snapshot/editions.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Database } from '../../store/database.js';
import { editionsToCarry } from '../../store/editions.js';
import { HostError } from '../../store/failure.js';
import { jsonBlob } from '../files/blobs.js';
import { attachmentsOf, requireStored } from '../stored.js';

function readable(value: object): Blob {
  return jsonBlob([JSON.stringify(value, null, 2), '\n']);
}

export function notesOnEditions(editions: readonly Edition[]): Message[] {
  return editions.length > 0
    ? [fact('edition.carried', { names: [...new Set(editions.map(({ name }) => name))] })]
    : [];
}

export async function exportWorkflow(database: Database, workflow: Workflow): Promise<ExportedFile> {
  const editions = await database.read((tx) => editionsToCarry(tx, workflow, [workflow.id]));
  return {
    title: workflow.name,
    blob: readable(editions.length > 0 ? { ...workflow, editions } : workflow),
    notes: editions.length > 0 ? notesOnEditions(editions) : [fact('export.workflowAlone')],
  };
}

export async function exportForApitomy(database: Database, id: string): Promise<ExportedFile> {
  const { graph, record, title } = await database.read((tx) => requireStored(tx, id));
  const [obstacle] = beyondApitomy(graph);
  if (obstacle) throw new HostError('BAD_FILE', fact('export.beyondApitomy', { obstacle }));
  const notes = [fact('export.showsEverything'), fact('export.apitomyLeavesOut')];
  const { pending } = record.custody;
  if (pending > 0) notes.push(fact('export.withoutPending', { count: pending }));
  const attachments = attachmentsOf([{ graph, record, drafts: [] }]).length;
  if (attachments > 0) notes.push(fact('export.withoutContents', { count: attachments }));
  return {
    title: fact('fileName.forApitomy', { title }),
    blob: readable(toApitomy(record.state, record.history)),
    notes,
  };
}
