import type { Json } from '../expression/json.js';
import { seal, unseal } from './envelope.js';
import { FileError } from './file-error.js';
import { type Graphs, type Parcel, packInstance, SHOWS_EVERYTHING, unpackInstance, unpackWorkflow } from './pack.js';
import { FORMAT_VERSION, type PackedAttachment, SNAPSHOT, snapshotSchema } from './schema/files.js';

export function workflowsOf(parcels: readonly Parcel[]) {
  return [...new Map(parcels.map(({ graph }) => [graph.hash, graph.workflow])).values()];
}

export function writeSnapshot(
  parcels: readonly Parcel[],
  attachments: readonly PackedAttachment[],
  now: number,
): string {
  return JSON.stringify(
    seal({
      format: SNAPSHOT,
      version: FORMAT_VERSION,
      notice: SHOWS_EVERYTHING,
      exportedOn: new Date(now).toISOString(),
      workflows: workflowsOf(parcels),
      instances: parcels.map((parcel) => packInstance(parcel, now)),
      attachments,
    }),
  );
}

/** Throws a `FileError` unless the whole file is sound. The attachments' bytes are the caller's to check. */
export function readSnapshot(
  content: Json,
  graphs: Graphs = new Map(),
): { readonly parcels: Parcel[]; readonly attachments: readonly PackedAttachment[] } {
  const { workflows, instances, attachments } = unseal(snapshotSchema, content);
  if (new Set(instances.map(({ state }) => state.id)).size < instances.length) {
    throw new FileError('DAMAGED', 'The file holds one instance twice. Have it exported again.');
  }
  for (const workflow of workflows) unpackWorkflow(workflow, graphs);
  return { parcels: instances.map((instance) => unpackInstance(instance, graphs)), attachments };
}
