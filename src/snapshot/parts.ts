// A snapshot or a backup is a JSON list of parts, so that it is written and read one part at a time.
import type { Json, JsonObject } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Graph } from '../workflow/graph/graph.js';
import { checkSeal, seal } from './envelope.js';
import { FileError, truncated } from './file-error.js';
import { type Graphs, graphsOf, type Parcel, packInstance, unpackInstance, unpackWorkflow } from './pack.js';
import { PieceJoiner, piecesOf } from './pieces.js';
import { type BACKUP, FORMAT_VERSION, SNAPSHOT, type SnapshotPart } from './schema/files.js';

/** For whoever opens the file as text. No screen shows it. */
const NOTICE = 'This file shows every answer so far, and who gave it, to anyone who can open it.';

export const LAST_PART = { last: true } as const;

export function firstPart(format: typeof SNAPSHOT | typeof BACKUP, now: number) {
  return { format, version: FORMAT_VERSION, notice: NOTICE, exportedOn: new Date(now).toISOString() };
}

/** A part for each definition that the file does not have yet. `written` has the hashes of those that it has. */
export function* workflowParts(graphs: readonly Pick<Graph, 'hash' | 'workflow'>[], written: Set<string>) {
  for (const { hash, workflow } of graphs) {
    if (!written.has(hash)) yield { workflows: [workflow] };
    written.add(hash);
  }
}

/** All of a snapshot that comes before its attachments. */
export function* snapshotParts(parcels: readonly Parcel[], now: number): Generator<object> {
  const graphs = graphsOf(parcels);
  yield firstPart(SNAPSHOT, now);
  yield* workflowParts(graphs, new Set());
  yield { instances: parcels.map((parcel) => packInstance(parcel, now)) };
}

/** Throws a `FileError` unless every workflow and instance of a snapshot is sound. */
export function unpackSnapshot(parts: readonly Pick<SnapshotPart, 'workflows' | 'instances'>[], graphs: Graphs) {
  const instances = parts.flatMap((part) => part.instances ?? []);
  if (instances.length === 0) throw new FileError('DAMAGED', fact('file.noInstance'));
  if (new Set(instances.map(({ state }) => state.id)).size < instances.length) {
    throw new FileError('DAMAGED', fact('file.repeatedInstance'));
  }
  for (const workflow of parts.flatMap((part) => part.workflows ?? [])) unpackWorkflow(workflow, graphs);
  return instances.map((instance) => unpackInstance(instance, graphs));
}

/** Turns the parts of one file into the items of its list. */
export class PartWriter {
  #checksum = '';

  /** It covers all that has been written. */
  get checksum(): string {
    return this.#checksum;
  }

  *write(part: object): Generator<object> {
    for (const piece of piecesOf(part)) {
      const item = seal(piece, this.#checksum);
      this.#checksum = item.checksum;
      yield item;
    }
  }
}

/** Turns the items of one file's list into its parts. It throws a `FileError` at the first that was changed. */
export class PartReader {
  readonly #joiner = new PieceJoiner();
  #checksum = '';
  #ended = false;

  /** It covers all that has been read. */
  get checksum(): string {
    return this.#checksum;
  }

  /** Gives the part that this item completes, if it does. */
  read(item: Json): JsonObject | undefined {
    this.#checksum = checkSeal(item, this.#checksum);
    const part = this.#joiner.add(item);
    this.#ended = part?.last === true;
    return part;
  }

  /** Throws unless the last part has come. */
  end(): void {
    if (!this.#ended) throw truncated();
  }
}
