// Files in formats that Apitomy Flow shares.
import type { ExportedFile } from '../../../protocol/exchange.js';
import { beyondApitomy, toApitomy } from '../../../snapshot/apitomy.js';
import { SHOWS_EVERYTHING } from '../../../snapshot/pack.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Database } from '../../store/database.js';
import { HostError } from '../../store/failure.js';
import { jsonBlob } from '../files/blobs.js';
import { attachmentsOf, requireStored } from '../stored.js';
import { counted } from '../wording.js';

function readable(value: object): Blob {
  return jsonBlob([JSON.stringify(value, null, 2), '\n']);
}

export function exportWorkflow(workflow: Workflow): ExportedFile {
  return {
    title: workflow.name,
    blob: readable(workflow),
    notes: ['The file holds the workflow alone, and none of its instances.'],
  };
}

export async function exportForApitomy(database: Database, id: string): Promise<ExportedFile> {
  const { graph, record, title } = await database.read((tx) => requireStored(tx, id));
  const [obstacle] = beyondApitomy(graph);
  if (obstacle)
    throw new HostError('BAD_FILE', `Apitomy Flow cannot run this workflow. ${obstacle} Export a snapshot instead.`);
  const notes = [SHOWS_EVERYTHING, 'It leaves out the workflow, drafts and who answered. It does not merge back.'];
  const { pending } = record.custody;
  if (pending > 0) notes.push(`It leaves out ${counted(pending, 'answer')} that home has not confirmed.`);
  const attachments = attachmentsOf([{ graph, record, drafts: [] }]).length;
  if (attachments > 0) notes.push(`It leaves out the content of ${counted(attachments, 'attachment')}.`);
  return { title: `${title} for Apitomy`, blob: readable(toApitomy(record.state, record.history)), notes };
}
