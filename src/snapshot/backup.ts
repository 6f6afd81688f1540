// What a backup's parts hold. A part has passed its checksum, so it is as its device wrote it. If something in it is
// unsound all the same, that must not cost the rest of what may be the only backup: it is left out, and named.
import { isList, isObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { Workflow } from '../workflow/format.js';
import { FileError } from './file-error.js';
import { type Graphs, unpackBackedUp, unpackWorkflow } from './pack.js';
import type { BackupPart } from './schema/files.js';

export type BackedUp = ReturnType<typeof unpackBackedUp>;

/** Unpacks the items that are sound, and adds to `faults` why each of the others is not. */
export function sound<T, R>(items: readonly T[], unpack: (item: T) => R, faults: Message[]): R[] {
  return items.flatMap((item) => {
    try {
      return [unpack(item)];
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      faults.push(error.fact);
      return [];
    }
  });
}

/** Adds the part's definitions to `graphs`, and gives its published versions and its designs. */
export function unpackWorkflows(part: BackupPart, graphs: Graphs, faults: Message[]) {
  const { workflows = [], versions = [], designs = [] } = part;
  sound(workflows, (workflow) => unpackWorkflow(workflow, graphs), faults);
  return {
    versions: versions.flatMap(({ hash, publishedAt }) => {
      const graph = graphs.get(hash);
      return graph ? { graph, publishedAt } : [];
    }),
    designs: sound(designs, unpackDesign, faults),
  };
}

function unpackDesign({ id, workflow, basedOn, savedAt }: NonNullable<BackupPart['designs']>[number]) {
  if (!isDrawable(workflow)) throw new FileError('DAMAGED', fact('file.badDesign'));
  return { id, workflow, basedOn, savedAt };
}

/** A design may have any error, since it is unfinished work. */
function isDrawable(input: unknown): input is Workflow {
  return isObject(input) && isList(input.nodes) && isList(input.edges);
}

/** The ids of the part's instances, found without the cost of checking them. */
export function instanceIdsIn({ instances = [] }: BackupPart): string[] {
  return instances.flatMap((instance) => {
    const id = isObject(instance) && isObject(instance.state) ? instance.state.id : undefined;
    return typeof id === 'string' ? id : [];
  });
}

/** The part's instances, by id. */
export function unpackInstances({ instances = [] }: BackupPart, graphs: Graphs, faults: Message[]) {
  const unpacked = sound(instances, (packed) => unpackBackedUp(packed, graphs), faults);
  return new Map(unpacked.map((each) => [each.parcel.record.state.id, each]));
}
