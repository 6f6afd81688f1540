// Snapshots as text, written and read at once, for tests that run no worker.
import { readJsonFile } from '../../src/snapshot/json-file.js';
import { LAST_PART, PartReader, PartWriter, snapshotParts, unpackSnapshot } from '../../src/snapshot/parts.js';
import { checkShape } from '../../src/snapshot/schema/basics.js';
import { snapshotPartSchema } from '../../src/snapshot/schema/files.js';

/** The text of a file with these parts, and with checksums that fit. */
export function textOfParts(parts) {
  const writer = new PartWriter();
  return JSON.stringify(parts.flatMap((part) => [...writer.write(part)]));
}

export function partsIn(text) {
  const reader = new PartReader();
  const parts = readJsonFile(new TextEncoder().encode(text)).flatMap((item) => reader.read(item) ?? []);
  reader.end();
  return parts;
}

export function writeSnapshot(parcels, attachments, now) {
  return textOfParts([...snapshotParts(parcels, now), { attachments }, LAST_PART]);
}

export function read(text, graphs = new Map()) {
  const parts = partsIn(text);
  for (const part of parts) checkShape(snapshotPartSchema, part);
  return { parcels: unpackSnapshot(parts, graphs) };
}

/** The lists that these parts hold between them. */
export function listsIn(parts) {
  const all = (member) => parts.flatMap((part) => part[member] ?? []);
  return { workflows: all('workflows'), instances: all('instances'), attachments: all('attachments') };
}
