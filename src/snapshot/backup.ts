// Reads the parts of a backup, checking each against the one before.
import { isList, isObject, type Json } from '../expression/json.js';
import type { Workflow } from '../workflow/format.js';
import { unseal } from './envelope.js';
import { FileError, truncated } from './file-error.js';
import { type Graphs, unpackBackedUp, unpackWorkflow } from './pack.js';
import { type BackupPart, backupHeadSchema, backupPartSchema } from './schema/files.js';

export type BackupContents = ReturnType<typeof unpackPart>;

/** Throws a `FileError` at the first part that was changed, or at the end if the last is missing. */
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

/**
 * The part has passed its checksum, so it is as its device wrote it. If something in it is unsound
 * all the same, that must not cost the rest of what may be the only backup: it is left out, and named.
 */
function unpackPart(part: BackupPart, exportedOn: string, graphs: Graphs) {
  const { workflows = [], versions = [], instances = [], designs = [] } = part;
  const { attachments = [], startDrafts = [], tombstones = [] } = part;
  const faults: string[] = [];
  function sound<T, R>(items: readonly T[], unpack: (item: T) => R): R[] {
    return items.flatMap((item) => {
      try {
        return [unpack(item)];
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        faults.push(error.message);
        return [];
      }
    });
  }

  sound(workflows, (workflow) => unpackWorkflow(workflow, graphs));
  const unpacked = sound(instances, (packed) => unpackBackedUp(packed, graphs));
  return {
    exportedOn,
    faults,
    attachments,
    startDrafts,
    tombstones,
    versions: versions.flatMap(({ hash, publishedAt }) => {
      const graph = graphs.get(hash);
      return graph ? { graph, publishedAt } : [];
    }),
    designs: sound(designs, ({ id, workflow, basedOn, savedAt }) => {
      if (!isDrawable(workflow))
        throw new FileError('DAMAGED', 'An unpublished workflow has no lists of steps and edges.');
      return { id, workflow, basedOn, savedAt };
    }),
    instances: [...new Map(unpacked.map((each) => [each.parcel.record.state.id, each])).values()],
  };
}

/** A design may have any error, since it is unfinished work. */
function isDrawable(input: unknown): input is Workflow {
  return isObject(input) && isList(input.nodes) && isList(input.edges);
}
