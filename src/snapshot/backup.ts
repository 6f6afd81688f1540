// Reads the parts of a backup, checking each against the one before.
import { isList, isObject, type Json } from '../expression/json.js';
import type { Workflow } from '../workflow/format.js';
import { unseal } from './envelope.js';
import { FileError, truncated } from './file-error.js';
import { type Graphs, unpackInstance, unpackWorkflow } from './pack.js';
import { type BackupPart, backupHeadSchema, backupPartSchema } from './schema/files.js';

export type BackupContents = ReturnType<typeof unpackPart>;

/** Throws a `FileError` at the first part that is not sound, or at the end if the last is missing. */
export async function* readBackup(parts: AsyncIterable<Json>, graphs: Graphs): AsyncGenerator<BackupContents> {
  let exportedOn: string | undefined;
  let previous: Pick<BackupPart, 'checksum' | 'last'> = { checksum: '' };
  for await (const content of parts) {
    if (exportedOn === undefined) {
      ({ exportedOn, checksum: previous.checksum } = unseal(backupHeadSchema, content));
    } else {
      const part = unseal(backupPartSchema, content, previous.checksum);
      previous = part;
      yield unpackPart(part, exportedOn, graphs);
    }
  }
  if (!previous.last) throw truncated();
}

function damaged(fault: string): FileError {
  return new FileError('DAMAGED', `The backup is damaged: ${fault}. Make it again.`);
}

function unpackPart(part: BackupPart, exportedOn: string, graphs: Graphs) {
  const { workflows = [], versions = [], instances = [], designs = [] } = part;
  const { attachments = [], startDrafts = [], tombstones = [] } = part;
  for (const workflow of workflows) unpackWorkflow(workflow, graphs);
  if (new Set(instances.map(({ state }) => state.id)).size < instances.length)
    throw damaged('an instance is there twice');
  return {
    exportedOn,
    attachments,
    startDrafts,
    tombstones,
    versions: versions.map(({ hash, publishedAt }) => {
      const graph = graphs.get(hash);
      if (!graph) throw damaged('a version of a workflow is missing');
      return { graph, publishedAt };
    }),
    designs: designs.map(({ id, workflow, basedOn, savedAt }) => {
      if (!isDrawable(workflow)) throw damaged('an unpublished workflow cannot be read');
      return { id, workflow, basedOn, savedAt };
    }),
    instances: instances.map((packed) => {
      const { record, ...parcel } = unpackInstance(packed, graphs);
      const custody = { ...record.custody, unsent: packed.unsent ?? [], notices: packed.notices ?? [] };
      return { parcel: { ...parcel, record: { ...record, custody } }, home: packed.home === true };
    }),
  };
}

/** A design may have any error, since it is unfinished work. */
function isDrawable(input: unknown): input is Workflow {
  return isObject(input) && isList(input.nodes) && isList(input.edges);
}
